// Runs in a page. Gives the words that a person could read or hear, and the text that doesn't fit.
// biome-ignore lint/correctness/noUnusedVariables: the test calls it
function readPage() {
  const NOT_OURS = "script, style, noscript, code, kbd, textarea, svg text, [translate=no]";
  const isOurs = (element) =>
    !element.closest(NOT_OURS) && element.closest("[lang]") === document.documentElement;
  const [texts, spills] = [[], []];
  for (const element of document.querySelectorAll("title, meta[property*=':'], body *")) {
    if (!isOurs(element)) continue;
    for (const name of ["aria-label", "aria-valuetext", "title", "alt", "placeholder"])
      texts.push(element.getAttribute(name));
    if (/title|description|alt/.test(element.getAttribute("property"))) texts.push(element.content);
    const own = [...element.childNodes].filter((node) => node.nodeType === 3 && node.data.trim());
    texts.push(...own.map((node) => node.data));
    if (element.checkVisibility({ visibilityProperty: true }) && !element.closest(".unseen"))
      spills.push(...own.filter(spillsOut).map((node) => node.data.trim()));
  }
  return [texts.filter(Boolean), spills];

  /** Whether it passes the sides of the screen or of its box, unless that scrolls or ends in "…". */
  function spillsOut(node) {
    const range = new Range();
    range.selectNodeContents(node);
    const text = range.getBoundingClientRect();
    const passes = (box) => text.left < box.left - 2 || text.right > box.right + 2;
    for (let box = node.parentElement; box && text.width; box = box.parentElement) {
      const style = getComputedStyle(box);
      if (style.textOverflow === "ellipsis" || style.clipPath !== "none") return false;
      if (style.overflowX === "auto" && !box.matches("dialog")) return false;
      const isBox = !/^(inline|contents)$/.test(style.display);
      if (isBox && passes(box.getBoundingClientRect())) return true;
      if (style.position === "absolute") break;
    }
    return text.width > 0 && passes({ left: 0, right: innerWidth });
  }
}
