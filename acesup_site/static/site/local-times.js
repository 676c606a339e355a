// Writes each <time data-local> in the visitor's own time zone.

const format = new Intl.DateTimeFormat(document.documentElement.lang, {
  weekday: "long",
  day: "numeric",
  month: "long",
  hour: "numeric",
  minute: "2-digit",
  timeZoneName: "short",
});

export function showLocalTimes() {
  for (const time of document.querySelectorAll("time[data-local]"))
    time.textContent = format.format(new Date(time.getAttribute("datetime") ?? ""));
}

showLocalTimes();
