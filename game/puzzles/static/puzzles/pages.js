// The puzzles' front page, the lessons, and the page that offers a puzzle.

import "../play/pictures.js";
import { share } from "../play/share.js";

const button = document.getElementById("share-puzzles");
button?.addEventListener("click", () => share(Promise.resolve(button.dataset.text ?? "")));
