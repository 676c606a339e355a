// Draws the cards that illustrate a page, from markup like <span data-picture="K hearts">.

import { cardFace } from "./card-face.js";

for (const card of document.querySelectorAll("[data-picture]")) {
  const [rank, suit] = (card.getAttribute("data-picture") ?? "").split(" ");
  card.innerHTML = `<span class="leaf">${cardFace(rank + suit[0].toUpperCase())}</span>`;
}
