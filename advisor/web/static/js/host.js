// How the page reaches the advisor: here, a server. The app has a file of its own in this one's place.

import { capital } from "./dom.js";

/** @import { Answer, Request, State } from "./types.js" */

const PATIENCE = 60_000; // milliseconds; the tutor and "think longer" wait for the search
const SILENCE = 4000; // milliseconds; the server sends a pulse every second
const ANSWER_EVERY = 2000; // milliseconds; a device that is silent for several of these counts as away
const LOST = "No connection to the advisor. This table may be out of date. Trying again…";
const UNANSWERED = "The advisor did not answer. When it is back, the log shows what was entered.";

export const isApp = /** @type {boolean} */ (false);

/** Where drafts are kept. Each tab may be another player's. */
export const drafting = sessionStorage;

/** The path of the screen that the address names. */
export const here = () => location.pathname;

/** The key stays in the address, since a scanner's "Open in Safari" takes no cookie along. @param {string} path */
export const addressOf = (path) => path + location.search;

/** @param {Request} asked @returns {Promise<Answer>} */
export async function request({ method, path, query, body }) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE);
  const url = `/api${path}?${new URLSearchParams(query)}`.replace(/\?$/, "");
  const sent = body && { body, headers: { "content-type": "application/json" } };
  try {
    // After Back, a browser takes whatever its cache holds, even an answer that is marked "no-cache".
    const response = await fetch(url, { method, ...sent, cache: "no-store", signal: patience.signal });
    const [text, isJson] = [await response.text(), response.headers.get("content-type")?.includes("json")];
    return { status: response.status, data: isJson ? JSON.parse(text) : { error: text } };
  } catch {
    return { status: 0, data: { error: UNANSWERED } };
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Keeps a page in step with its game, through sleep, a lost network and a restart of the server.
 * @param {string} path of the game
 * @param {AbortSignal} signal ends it
 * @param {(state: State, first: boolean) => void} onState `first` of its connection
 * @param {(trouble: string, status?: number) => void} onTrouble with no text once it is over
 */
export function watch(path, signal, onState, onTrouble) {
  /** @type {EventSource | undefined} */
  let source;
  let timer = 0;
  let answered = 0;

  function expect() {
    clearTimeout(timer);
    timer = setTimeout(() => {
      onTrouble(LOST);
      connect();
    }, SILENCE);
  }

  function heard() {
    expect();
    onTrouble("");
    if (performance.now() - answered < ANSWER_EVERY) return;
    answered = performance.now();
    request({ method: "POST", path: `${path}/pulse`, query: {}, body: "{}" });
  }

  async function diagnose() {
    const { status, data } = await request({ method: "GET", path, query: {}, body: "" });
    if (status !== 200 && !signal.aborted) onTrouble(status ? capital(data.error) : LOST, status);
  }

  function connect() {
    source?.close();
    clearTimeout(timer);
    if (document.hidden || signal.aborted) return;
    let first = true;
    source = new EventSource(`/api${path}/stream`);
    source.onmessage = (message) => {
      heard();
      onState(JSON.parse(message.data), first);
      first = false;
    };
    source.addEventListener("pulse", heard);
    source.onerror = () => {
      first = true;
      diagnose();
    };
    expect();
  }

  signal.addEventListener("abort", connect);
  document.addEventListener("visibilitychange", connect, { signal });
  addEventListener("pageshow", ({ persisted }) => persisted && connect(), { signal });
  addEventListener("pagehide", () => source?.close(), { signal });
  addEventListener("online", connect, { signal });
  addEventListener("offline", () => onTrouble(LOST), { signal });
  connect();
}
