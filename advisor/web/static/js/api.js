// Requests to the server.

const PATIENCE = 60_000; // milliseconds; the tutor and "think longer" wait for the search

export class Refusal extends Error {
  /** @param {string} message @param {number} status 0 if the server was not reached */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

export class Api {
  /** @param {string} root */
  constructor(root) {
    this.root = `/api${root}`;
  }

  /** @param {string} path @param {Record<string, string>} [query] */
  get(path, query) {
    return request(this.root + path + (query ? `?${new URLSearchParams(query)}` : ""), {});
  }

  /** @param {string} path @param {object} body */
  post(path, body) {
    const headers = { "content-type": "application/json" };
    return request(this.root + path, { method: "POST", headers, body: JSON.stringify(body) });
  }
}

/** @param {string} url @param {RequestInit} options @returns {Promise<any>} */
async function request(url, options) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE);
  let response, text;
  try {
    // After Back, a browser takes whatever its cache holds, even an answer that is marked "no-cache".
    response = await fetch(url, { ...options, cache: "no-store", signal: patience.signal });
    text = await response.text();
  } catch {
    throw new Refusal("The advisor did not answer. When it is back, the log shows what was entered.", 0);
  } finally {
    clearTimeout(timer);
  }
  const data = response.headers.get("content-type")?.includes("json") ? JSON.parse(text) : { error: text };
  if (!response.ok) throw new Refusal(data.error, response.status);
  return data;
}
