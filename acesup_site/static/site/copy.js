// A button with data-copies="ID" copies that field. On plain HTTP it can only select it.
// One listener serves them all, since a live page replaces its buttons.

import { gettext } from "./i18n.js";

addEventListener("click", async ({ target }) => {
  const button = target instanceof Element ? target.closest("[data-copies]") : null;
  const field = document.getElementById(button?.getAttribute("data-copies") ?? "");
  if (!button || !(field instanceof HTMLTextAreaElement)) return;
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    button.textContent = gettext("Copied");
  } catch {
    button.textContent = gettext("Selected: now copy it");
  }
});
