// Tells a form that schedules an event which time zone its times are in: the browser's.

import { byId, setText } from "../play/elements.js";

const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();
/** @type {HTMLInputElement} */ (byId("time-zone")).value = timeZone;
setText(byId("zone-name"), timeZone.replaceAll("_", " "));
