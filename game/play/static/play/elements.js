/**
 * An element that the table page is known to have.
 * @param {string} id
 */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}.`);
  return element;
}

/**
 * Set text only if it differs, because screen readers repeat whatever is rewritten.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** The table's four columns. Each holds its slot, and then its cards from the bottom. */
export const columnElements = /** @type {HTMLElement[]} */ ([
  ...document.querySelectorAll(".column"),
]);

/**
 * Whether one of the site's settings is on.
 * @param {"quickTap" | "sound" | "noShortcuts"} name
 */
export function isOn(name) {
  return document.documentElement.dataset[name] === "on";
}

export const stillness = matchMedia("(prefers-reduced-motion: reduce)");
