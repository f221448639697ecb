// The browser's own storage, for the latest boards that are too big for a link.
// It is a second copy, so where the browser refuses it the page goes on without.

/** @import {Position} from "./position.js" */

const mostKept = 20;

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: () => reject(request.error) }));

/** @type {<T>(use: (boards: IDBObjectStore) => Promise<T>) => Promise<T | undefined>} */
async function withBoards(use) {
  try {
    const opening = indexedDB.open("muster");
    opening.onupgradeneeded = () => opening.result.createObjectStore("boards").createIndex("time", "time");
    const database = await resultOf(opening);
    return await use(database.transaction("boards", "readwrite").objectStore("boards")).finally(() => database.close());
  } catch {
    return undefined;
  }
}

/** @type {(key: string, position: Position) => Promise<unknown>} */
export const store = (key, position) =>
  withBoards(async (boards) => {
    boards.put({ position, time: Date.now() }, key);
    const oldestFirst = await resultOf(boards.index("time").getAllKeys());
    for (const old of oldestFirst.slice(0, -mostKept)) boards.delete(old);
    await new Promise((done) => Object.assign(boards.transaction, { oncomplete: done, onabort: done }));
  });

/** @type {(key: string) => Promise<Position | undefined>} */
export const load = (key) => withBoards(async (boards) => (await resultOf(boards.get(key)))?.position);
