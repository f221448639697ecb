// Plays the example game in Chromium, served by Vite with no configuration: .ci/npm runs this
// in a folder that has the installed package and the examples.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, rmSync } from "node:fs";
import process from "node:process";
import { createInterface } from "node:readline";
import { test } from "node:test";

// This runs in the page. It waits for the rally, takes both bridges away, paves a ford, and sends the squad over.
async function play() {
  const [canvas, status] = ["canvas", "[role=status]"].map((selector) => document.querySelector(selector));
  const messages = [];
  new MutationObserver((changes) => messages.push(...changes.map(({ addedNodes }) => addedNodes[0].data))).observe(status, { childList: true });
  const until = async (find) => find() || new Promise((resolve) => setTimeout(() => resolve(until(find)), 20));
  const click = (x, y, shiftKey) => {
    const { left, top } = canvas.getBoundingClientRect();
    messages.length = 0;
    canvas.dispatchEvent(new MouseEvent("click", { clientX: left + 32 * x + 16, clientY: top + 32 * y + 16, shiftKey }));
    return until(() => messages.find((text) => !text.startsWith("Arrived")));
  };
  const arrival = () => until(() => status.textContent.startsWith("Arrived") && status.textContent);
  const said = [await arrival()];
  await click(2, 2, false);
  said.push(await arrival());
  for (const [x, y] of [[7, 4], [8, 4], [6, 9], [7, 9]]) await click(x, y, true);
  said.push(await click(13, 6, false));
  for (const x of [7, 8]) await click(x, 2, true);
  said.push(await arrival());
  console.log(`played ${said.join("|")} end`);
}
appendFileSync("examples/game/index.html", `<script type="module">(${play})()</script>`);

async function checkGame(t, server) {
  t.after(() => server.close());
  const flags = ["--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking", "--enable-logging=stderr", "--remote-debugging-pipe", "--user-data-dir=profile"];
  // With the pipe, Chromium stays until it is told to close.
  const browser = spawn("chromium", [...flags, `${server.resolvedUrls.local[0]}game/`], { stdio: ["ignore", "ignore", "pipe", "pipe", "pipe"] });
  const closed = once(browser, "exit");
  t.after(() => (browser.stdio[3].write('{"id": 1, "method": "Browser.close"}\0'), closed));
  for await (const line of createInterface(browser.stderr)) {
    assert.doesNotMatch(line, /Uncaught/);
    const [rally, west, cutOff, east] = /played (.*) end/.exec(line)?.[1].split("|") ?? [];
    if (!rally) continue;
    for (const arrival of [rally, west, east]) assert.equal(new Set(arrival.match(/\d+,\d+/g)).size, 6, arrival);
    assert.match(west, / on 2,2\b/);
    assert.match(cutOff, /cannot reach/);
    assert.match(east, / on 13,6\b/);
    return;
  }
  assert.fail("Chromium stopped");
}

const config = { root: "examples", configFile: false, logLevel: "error", server: { host: "127.0.0.1" }, preview: { host: "127.0.0.1" } };

for (const name of ["vite6", "vite7"]) {
  test(`the game plays on the dev server of ${name}`, { timeout: 120_000 }, async (t) => {
    rmSync("node_modules/.vite", { recursive: true, force: true });
    await checkGame(t, await (await (await import(name)).createServer(config)).listen());
  });
}

test("the game plays as Vite builds it", { timeout: 120_000 }, async (t) => {
  const vite = await import("vite7");
  process.env.NODE_ENV = "production"; // which the dev servers have set
  await vite.build({ ...config, build: { rollupOptions: { input: "examples/game/index.html" } } });
  await checkGame(t, await vite.preview(config));
});
