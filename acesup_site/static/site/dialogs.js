// A button with data-opens="ID" opens that dialog, and a tap outside any dialog closes it.

const DOUBLE_TAP_MS = 350;
const SAME_SPOT_PX = 24;

/** @type {{ click: MouseEvent, open: Element | null } | null} */
let previous = null;

const openDialog = () => document.querySelector("dialog[open]");

/**
 * When a tap opens or closes a dialog, the second half of a double tap would land on
 * something that the player never aimed at.
 * @param {MouseEvent} event
 */
function swallowBounce(event) {
  const { click, open } = previous ?? {};
  const soon = click && event.timeStamp - click.timeStamp < DOUBLE_TAP_MS;
  const near =
    soon && Math.hypot(event.clientX - click.clientX, event.clientY - click.clientY) < SAME_SPOT_PX;
  if (near && open !== openDialog()) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (event.type === "click")
    previous = event.detail ? { click: event, open: openDialog() } : null;
}

addEventListener("pointerdown", swallowBounce, true);
addEventListener("click", swallowBounce, true);

addEventListener("click", (event) => {
  const target = /** @type {Element} */ (event.target);
  const dialog = document.getElementById(
    target.closest("[data-opens]")?.getAttribute("data-opens") ?? "",
  );
  if (dialog instanceof HTMLDialogElement) dialog.showModal();

  if (!(target instanceof HTMLDialogElement)) return;
  const box = target.getBoundingClientRect();
  const [x, y] = [event.clientX, event.clientY];
  if (x < box.left || x > box.right || y < box.top || y > box.bottom) target.close();
});

export {};
