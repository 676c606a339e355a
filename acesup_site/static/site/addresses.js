// The addresses of the site's sockets and API.

/** The home page's path: "/", or "/aces/" under a prefix. */
export const ROOT = document.documentElement.dataset.root ?? "/";

/** The API and the sockets answer in English unless they are asked. @param {string} path */
export function inLanguage(path) {
  const url = new URL(path, location.href);
  url.searchParams.set("lang", document.documentElement.lang);
  return url;
}

/** @param {string} path */
export function socketUrl(path) {
  return new URL(inLanguage(path).href.replace(/^http/, "ws"));
}
