// The page's end of the Web Worker in which the advisor runs. An answer is passed on only once its changes are stored.

import { readAll, write } from "./storage.js";

/** @import { Answer, Request } from "./types.js" */
/** @typedef {Request & {number: number}} Numbered */
/** @typedef {{number?: number, status: number, text: string, changes: import("./storage.js").Changes, crash?: string}} Sent */

const LISTING = 0; // as in `worker.py`
const FULL =
  "This device has no room left, so that was not saved. Free some space, and try again. A backup can still be saved.";
const REFUSED = "The browser refused to store that, so it was not saved. Try again. A backup can still be saved.";
const STOPPED = "The advisor stopped, perhaps for want of memory, and is starting again. That was not saved.";
const BROKEN = "The advisor cannot start in this browser. Update the browser, or close other tabs and try again.";

export class Thread {
  /** Until it is, the advisor is starting. */
  hasAnswered = false;
  /** The requests that await an answer, and the one that watches. @type {Map<number, {asked: Numbered, onAnswer: (answer: Answer) => void}>} */
  #open = new Map();
  #last = LISTING;
  #name = "";
  /** @type {Worker | undefined} */
  #worker;
  /** What would fetch the requests for a thread that rests. @type {(() => void) | undefined} */
  #wake;

  constructor() {
    navigator.serviceWorker.addEventListener("message", ({ data, source }) => this.#onAsked(data.inbox, source));
    navigator.serviceWorker.startMessages();
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake?.());
    this.#start();
  }

  /** @param {Request} request @param {(answer: Answer) => void} onAnswer */
  ask(request, onAnswer) {
    if (request.method === "WATCH")
      this.#open.forEach(({ asked }, at) => asked.method === "WATCH" && this.#open.delete(at));
    const asked = { ...request, number: ++this.#last };
    this.#open.set(asked.number, { asked, onAnswer });
    if (!this.#name) this.#start();
    this.#worker?.postMessage([asked]);
    this.#wake?.();
  }

  /** Between two slices of thought. While the page is hidden, no answer means rest. @param {string | undefined} query @param {MessageEventSource | null} asker */
  #onAsked(query, asker) {
    const { thread, after } = Object.fromEntries(new URLSearchParams(query));
    if (thread !== this.#name) return;
    const fresh = () => this.#asked().filter(({ number }) => number > Number(after));
    const answer = () => {
      this.#wake = undefined;
      asker?.postMessage({ inbox: query, requests: JSON.stringify(fresh()) });
    };
    if (document.hidden && !fresh().length) this.#wake = answer;
    else answer();
  }

  #asked() {
    return [...this.#open.values()].map(({ asked }) => asked);
  }

  /** From what is stored. The requests that are still open are asked again. */
  async #start() {
    this.#stop();
    const name = (this.#name = crypto.randomUUID());
    const stored = await readAll().catch(() => {});
    if (name !== this.#name) return;
    if (!stored) return this.#fail("The browser does not let the advisor read what it has stored.");
    let { revision } = stored;
    /** What only follows from the rest, such as a game's level, and could not be written yet. */
    let behind = new Map();

    const receive = async (/** @type {Sent} */ { number = -1, status, text, changes, crash }) => {
      if (name !== this.#name) return;
      if (crash) return this.#crashed(crash);
      const open = this.#open.get(number);
      behind = new Map([...behind, ...changes]);
      try {
        const after = await write(revision, behind, number === LISTING && status === 200 ? text : undefined);
        if (name !== this.#name) return;
        if (after === null) return this.#start();
        [revision, behind] = [after, new Map()];
      } catch (error) {
        if (open?.asked.method === "POST" && changes.size) {
          this.#answer(number, 507, /** @type {Error} */ (error)?.name === "QuotaExceededError" ? FULL : REFUSED);
          return this.#start();
        }
      }
      this.hasAnswered = true;
      if (open?.asked.method !== "WATCH") this.#open.delete(number);
      open?.onAnswer({ status, data: JSON.parse(text) });
    };

    let received = Promise.resolve();
    const worker = (this.#worker = new Worker("worker.js", { type: "module", name }));
    worker.onmessage = ({ data }) => (received = received.then(() => receive(data)).catch(reportError));
    worker.onerror = ({ message }) => (received = received.then(() => this.#crashed(message)));
    worker.postMessage({ ...stored, budget: localStorage.getItem("budget") ?? "{}" });
    worker.postMessage(this.#asked());
  }

  #stop() {
    this.#worker?.terminate();
    [this.#worker, this.#name, this.hasAnswered] = [undefined, "", false];
  }

  /** @param {string} cause */
  #crashed(cause) {
    console.error(cause);
    if (!this.hasAnswered) return this.#fail(BROKEN);
    for (const { number, method } of this.#asked()) if (method !== "WATCH") this.#answer(number, 500, STOPPED);
    this.#start();
  }

  /** The next request starts it again. @param {string} why */
  #fail(why) {
    this.#stop();
    for (const { number } of this.#asked()) this.#answer(number, 500, why);
  }

  /** @param {number} number @param {number} status @param {string} error */
  #answer(number, status, error) {
    this.#open.get(number)?.onAnswer({ status, data: { error } });
    this.#open.delete(number);
  }
}
