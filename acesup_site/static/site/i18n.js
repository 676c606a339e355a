// Translation. Unless the page is in English, Django's catalogue for its language is loaded first.

/** @typedef {Record<string, string | number>} Values */

/** @type {any} */
const catalogue = /** @type {any} */ (globalThis).django;

/** The page's language, for `Intl`. */
export const LANGUAGE = document.documentElement.lang;

/**
 * @param {string} text A literal, which may have names in it like `%(card)s`.
 * @param {Values} [values]
 */
export function gettext(text, values) {
  return fill(catalogue?.gettext?.(text) ?? text, values);
}

/**
 * @param {string} context Tells translators which meaning it has.
 * @param {string} text
 * @param {Values} [values]
 */
export function pgettext(context, text, values) {
  return fill(catalogue?.pgettext?.(context, text) ?? text, values);
}

/**
 * @param {string} one
 * @param {string} many
 * @param {number} count It is also the value of `%(count)s`.
 * @param {Values} [values]
 */
export function ngettext(one, many, count, values) {
  const text = catalogue?.ngettext?.(one, many, count) ?? (count === 1 ? one : many);
  return fill(text, { count, ...values });
}

/**
 * @param {string} text
 * @param {Values} [values]
 */
function fill(text, values = {}) {
  return text.replace(/%\((\w+)\)s|%%/g, (_, name) => (name ? String(values[name]) : "%"));
}
