// Small helpers for the document. Text goes in as text, never as HTML.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function find(id, type) {
  const element = document.getElementById(id);
  if (element instanceof type) return element;
  throw new Error(`the page has no ${type.name} #${id}`);
}

/** @param {string} id */
export const element = (id) => find(id, HTMLElement);

/** @param {string} id */
export const button = (id) => find(id, HTMLButtonElement);

/** @param {string} id */
export const input = (id) => find(id, HTMLInputElement);

/** @param {string} id */
export const select = (id) => find(id, HTMLSelectElement);

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]>} properties
 * @param {(Node | string)[]} children
 */
export function create(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * Leaves equal text alone, or a screen reader would announce it again.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  const target = element(id);
  if (target.textContent !== text) target.textContent = text;
}

/**
 * Dims a button without disabling it, which would drop the keyboard's focus.
 * @param {string} id
 * @param {boolean} available
 */
export function setAvailable(id, available) {
  button(id).ariaDisabled = String(!available);
}

/**
 * Makes a list so long, keeping the items that it has: one that was replaced would lose the focus, or a click under way.
 * @param {HTMLElement} list
 * @param {number} length
 * @param {() => HTMLElement} make
 */
export function itemsOf(list, length, make) {
  while (list.children.length > length) list.lastElementChild?.remove();
  while (list.children.length < length) list.append(make());
  return /** @type {HTMLElement[]} */ ([...list.children]);
}

/** @param {string} group */
export const buttonsIn = (group) => element(group).querySelectorAll("button");

/**
 * Marks the button of a group that has a value as the one that is on.
 * @type {(group: string, value: string) => void}
 */
export function press(group, value) {
  for (const choice of buttonsIn(group)) choice.ariaPressed = String(choice.value === value);
}
