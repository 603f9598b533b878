// Keeps one whole build of the app on the device, and serves the page from that alone.
//
// A newer build is fetched in the background. It takes over only when no page is open, or as the only one starts.

/* global FILES -- the build puts it above: for each file, the name, size and SHA-256 of what the host serves */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const ROOT = worker.registration.scope;
const CACHE = `${ROOT} ${FILES["index.html"].digest}`;
const RESTING = 2000; // milliseconds after which a thread whose page is silent is told to ask again
/** A host may not know them, and a browser runs nothing that has the wrong one. @type {Record<string, string>} */
const TYPES = {
  css: "text/css",
  html: "text/html; charset=utf-8",
  js: "text/javascript",
  mjs: "text/javascript",
  png: "image/png",
  svg: "image/svg+xml",
  txt: "text/plain; charset=utf-8",
  wasm: "application/wasm",
};

/** The threads that wait for their page, by their queries. @type {Map<string, (requests: string) => void>} */
const asking = new Map();

const pages = async () =>
  (await worker.clients.matchAll({ includeUncontrolled: true })).filter(({ url }) => url.startsWith(ROOT));

/** It fails unless every file is of this build. @param {string[]} names */
async function keep(names) {
  const [cache, watchers] = [await caches.open(CACHE), await pages()];
  const whole = names.reduce((sum, name) => sum + FILES[name].size, 0);
  let come = 0;
  const kept = names.map(async (name) => {
    const { served } = FILES[name];
    const response = await fetch(name === "index.html" ? "." : served, { cache: "no-cache" });
    const [reader, parts] = [response.body?.getReader(), /** @type {BlobPart[]} */ ([])];
    for (let part; (part = (await reader?.read())?.value); parts.push(part)) {
      come += part.length;
      watchers.forEach((page) => page.postMessage({ progress: come / whole }));
    }
    const content = await new Blob(parts).arrayBuffer();
    const digest = [...new Uint8Array(await crypto.subtle.digest("SHA-256", content))];
    const isRight = digest.map((byte) => byte.toString(16).padStart(2, "0")).join("") === FILES[name].digest;
    if (!response.ok || !(isRight || name === "index.html")) throw new Error(name); // some hosts add to every page
    const headers = { "content-type": TYPES[name.split(".").pop() ?? ""] ?? "application/octet-stream" };
    const body = served === name ? content : new Blob(parts).stream().pipeThrough(new DecompressionStream("deflate"));
    await cache.put(name, new Response(await new Response(body).blob(), { headers }));
  });
  await Promise.all(kept);
}

/** A browser may have cleared it. @param {string} name */
async function file(name) {
  const found = () => caches.match(name, { cacheName: CACHE });
  return (await found()) ?? (await keep([name]).then(found, () => undefined)) ?? fetch(name);
}

/** A thread that is thinking cannot be sent a message, but it can ask for this. @param {string} query */
async function inbox(query) {
  const open = await pages();
  const answer = await new Promise((done) => {
    asking.set(query, done);
    setTimeout(done, RESTING, "");
    open.forEach((page) => page.postMessage({ inbox: query }));
  });
  asking.delete(query);
  return new Response(answer);
}

worker.addEventListener("install", (event) => event.waitUntil(keep(Object.keys(FILES))));

worker.addEventListener("activate", (event) => {
  const clear = async () => {
    const earlier = (await caches.keys()).filter((name) => name.startsWith(`${ROOT} `) && name !== CACHE);
    await Promise.all(earlier.map((name) => caches.delete(name)));
    await worker.clients.claim();
  };
  event.waitUntil(clear());
});

/** A page answers its thread; or it is starting, and asks the build that waits to take over. */
worker.addEventListener("message", (event) => {
  if (event.data.inbox) return asking.get(event.data.inbox)?.(event.data.requests);
  const consider = async () => {
    const isAlone = (await pages()).length === 1;
    event.ports[0].postMessage(isAlone);
    if (isAlone) await worker.skipWaiting();
  };
  event.waitUntil(consider());
});

worker.addEventListener("fetch", (event) => {
  const [address, query] = event.request.url.split("#")[0].split("?");
  const name = address.slice(ROOT.length) || "index.html";
  if (name === "inbox") event.respondWith(inbox(query));
  else if (address.startsWith(ROOT) && name in FILES) event.respondWith(file(name));
});
