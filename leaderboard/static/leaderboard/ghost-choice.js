// Which ghost the player has chosen on the home page, kept in this browser.

const KEY = "acesup-ghost";

export function chosenGhost() {
  try {
    return localStorage.getItem(KEY) ?? "";
  } catch {
    return ""; // storage is blocked, so there is no ghost
  }
}

/** @param {string} who */
function choose(who) {
  try {
    localStorage.setItem(KEY, who);
  } catch {
    // As above.
  }
}

const chooser = document.getElementById("ghost-choice");
if (chooser instanceof HTMLSelectElement) {
  chooser.value = chosenGhost();
  // A league mate may have left.
  chooser.selectedIndex = Math.max(0, chooser.selectedIndex);
  choose(chooser.value);
  chooser.addEventListener("change", () => choose(chooser.value));
}
