// Asking the server for advice, and waiting for the answer.

import { inLanguage } from "../site/addresses.js";
import { gettext } from "../site/i18n.js";
import { csrfToken } from "../site/csrf.js";
import { deadline } from "../site/deadline.js";
import { byId } from "./elements.js";

const LONGEST_PAUSE_MS = 800;

/** No advice is coming. The message is for the player. */
export class NoAdvice extends Error {}

/**
 * @param {{ kind: string, version: number, bot?: string }} question
 * @param {AbortSignal} signal
 * @returns {Promise<any>} The answer.
 */
export async function ask(question, signal) {
  const url = byId("game").dataset.advice ?? "";
  let reply = await post(url, question);
  for (let pause = 60; reply.status === "waiting" && !signal.aborted; pause *= 1.5) {
    await new Promise((resume) => setTimeout(resume, Math.min(pause, LONGEST_PAUSE_MS)));
    reply = await request(`${url}/${reply.id}`, { cache: "no-store" });
  }
  if (!reply.answer) throw new NoAdvice(reply.message);
  return reply.answer;
}

/**
 * @param {string} url
 * @param {object} question
 */
export function post(url, question) {
  const headers = { "Content-Type": "application/json", "X-CSRFToken": csrfToken() };
  return request(url, { method: "POST", headers, body: JSON.stringify(question) });
}

/**
 * @param {string} url
 * @param {RequestInit} options
 */
async function request(url, options) {
  let response, body;
  try {
    response = await fetch(inLanguage(url), { ...options, signal: deadline() });
    body = await response.json();
  } catch {
    throw new NoAdvice(gettext("The server didn’t answer. Your game goes on."));
  }
  if (!response.ok) throw new NoAdvice(body.detail);
  return body;
}
