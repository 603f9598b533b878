// Requests to the advisor, wherever it runs.

import { request } from "./host.js";
import { leaving } from "./navigation.js";

export class Refusal extends Error {
  /** @param {string} message @param {number} status 0 if the advisor was not reached */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

export class Api {
  /** @param {string} root */
  constructor(root) {
    this.root = root;
  }

  /** @param {string} path @param {Record<string, string>} [query] */
  get(path, query = {}) {
    return answered({ method: "GET", path: this.root + path, query, body: "" });
  }

  /** @param {string} path @param {object} body */
  post(path, body) {
    return answered({ method: "POST", path: this.root + path, query: {}, body: JSON.stringify(body) });
  }
}

/** A screen that has been left gets no answer. @param {import("./types.js").Request} asked @returns {Promise<any>} */
async function answered(asked) {
  const screen = leaving;
  const { status, data } = await request(asked);
  if (screen.aborted) return new Promise(() => {});
  if (status !== 200) throw new Refusal(data.error, status);
  return data;
}
