// Keeping a page in step with its game, through sleep, a lost network and a restart of the server.

import { Refusal } from "./api.js";
import { capital } from "./dom.js";

const SILENCE = 4000; // milliseconds; the server sends a pulse every second
const ANSWER_EVERY = 2000; // milliseconds; a device that is silent for several of these counts as away
const LOST = "No connection to the advisor. This table may be out of date. Trying again…";

/**
 * @param {import("./api.js").Api} api
 * @param {(state: import("./types.js").State, first: boolean) => void} onState `first` of its connection
 * @param {(trouble: string, status?: number) => void} onTrouble with no text once it is over
 */
export function watch(api, onState, onTrouble) {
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
    api.post("/pulse", {}).catch(() => {}); // the stream's own silence reports a lost connection
  }

  async function diagnose() {
    try {
      await api.get("");
    } catch (error) {
      if (error instanceof Refusal && error.status) onTrouble(capital(error.message), error.status);
      else onTrouble(LOST);
    }
  }

  function connect() {
    source?.close();
    clearTimeout(timer);
    if (document.hidden) return;
    navigator.wakeLock?.request().catch(() => {}); // a browser has it only on this computer, or under HTTPS
    let first = true;
    source = new EventSource(`${api.root}/stream`);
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

  document.addEventListener("visibilitychange", connect);
  addEventListener("pageshow", ({ persisted }) => persisted && connect());
  addEventListener("pagehide", () => source?.close());
  addEventListener("online", connect);
  addEventListener("offline", () => onTrouble(LOST));
  connect();
}
