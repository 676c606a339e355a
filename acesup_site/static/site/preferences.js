// The player's settings, kept in this browser. They become attributes of <html>, for styles and
// scripts to read. This is no module, because it must run before the first paint.

{
  const KEY = "acesup-settings";
  const DEFAULTS = {
    theme: "auto",
    fourColour: "off",
    highlight: "off",
    quickTap: "off",
    sound: "off",
    hideClock: "off",
    noShortcuts: "off",
  };
  const root = document.documentElement.dataset;
  const darkness = matchMedia("(prefers-color-scheme: dark)");

  /** @type {Record<string, string>} */
  let settings = DEFAULTS;

  const load = () => {
    try {
      settings = { ...DEFAULTS, ...JSON.parse(localStorage.getItem(KEY) ?? "{}") };
    } catch {
      // Storage is blocked or garbled. Settings then last as long as the page.
    }
    apply();
  };

  const apply = () => {
    for (const name of Object.keys(DEFAULTS)) root[name] = settings[name];
    const dark = settings.theme === "dark" || (settings.theme !== "light" && darkness.matches);
    root.scheme = dark ? "dark" : "light";
    document
      .querySelector("[name=theme-color]:not([data-fixed])")
      ?.setAttribute("content", dark ? "#33231a" : "#6a4027");
    for (const input of document.querySelectorAll("#settings input")) {
      if (input instanceof HTMLInputElement) input.checked = input.value === settings[input.name];
    }
  };

  addEventListener("change", ({ target }) => {
    if (!(target instanceof HTMLInputElement && target.closest("#settings"))) return;
    settings = { ...settings, [target.name]: target.checked ? target.value : "off" };
    try {
      localStorage.setItem(KEY, JSON.stringify(settings));
    } catch {
      // As above.
    }
    apply();
  });
  addEventListener("storage", load);
  addEventListener("pageshow", load);
  addEventListener("DOMContentLoaded", apply);
  darkness.addEventListener("change", apply);
  load();
}
