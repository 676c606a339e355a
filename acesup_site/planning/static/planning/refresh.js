// While a worker is busy with what the page shows, fetches the page again and updates that part.

const INTERVAL_MS = 1000;

async function refresh() {
  const part = document.querySelector("[data-live]");
  if (!part?.hasAttribute("data-busy")) return;
  try {
    const reply = await fetch(location.href);
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    const fresh = page.getElementById(part.id);
    // Each page has its own CSRF token, so the markup always differs.
    if (fresh && fresh.textContent !== part.textContent) part.replaceChildren(...fresh.childNodes);
    if (fresh) part.toggleAttribute("data-busy", fresh.hasAttribute("data-busy"));
    dispatchEvent(new Event("refreshed"));
  } catch {
    // The server is away for the moment.
  }
  setTimeout(refresh, INTERVAL_MS);
}

setTimeout(refresh, INTERVAL_MS / 2);
