// What comes before the first screen: the app is put on the device, or the player is told why it cannot be.

import { h, patch } from "./dom.js";

const TAKING_OVER = 3000; // milliseconds that a newer build is given for it

/** @param {import("./dom.js").Child[]} content */
function show(...content) {
  const title = h("header.title", {}, h("img", { src: "static/icon.svg", alt: "" }), h("h1", {}, "advisor"));
  patch(document.body, h("div.page", {}, title, h("main.card.stack", {}, content)));
}

/** Nothing goes on after it. @param {string} why @returns {Promise<never>} */
export function giveUp(why) {
  show(h("p", { role: "alert" }, why), h("button.primary", { onclick: () => location.reload() }, "Try again"));
  return new Promise(() => {});
}

/** @returns {Promise<never>} */
function startAgain() {
  location.reload();
  return new Promise(() => {});
}

/** It ends once the service worker serves this page. */
export async function install() {
  const workers = navigator.serviceWorker;
  if (!isSecureContext) return giveUp("The app needs an address that starts with https.");
  if (!workers) return giveUp("This browser cannot keep the app. Open the address in Safari, Chrome or Firefox.");
  const taken = new Promise((done) => workers.addEventListener("controllerchange", () => done(true)));
  if (workers.controller) {
    const known = await workers.getRegistration();
    if (known?.waiting && (await update(known.waiting, taken))) return startAgain();
    return void known?.update().catch(() => {}); // without a network, there is nothing newer
  }
  const loading = (progress = 0) =>
    show(
      h("p", {}, "Putting the advisor on this device. After this it works without a network."),
      h("progress", { value: progress, "aria-label": "Loading" }),
    );
  const [listening, failure] = [new AbortController(), "The app could not be fetched and kept."];
  loading();
  workers.addEventListener("message", ({ data }) => loading(data.progress), { signal: listening.signal });
  workers.startMessages();
  const registration = await workers.register("service-worker.js").catch(() => {});
  if (registration?.active?.state === "activated") return startAgain(); // a forced reload has passed it by
  const coming = registration?.installing ?? registration?.waiting ?? registration?.active;
  const failed = new Promise((done) => {
    if (!coming) done(false);
    coming?.addEventListener("statechange", () => coming.state === "redundant" && done(false));
  });
  const isKept = await Promise.race([taken, failed]);
  listening.abort();
  if (!isKept) await giveUp(`${failure} Check the network, and that this device has 40 MB free.`);
}

/** Whether it has taken over. @param {ServiceWorker} waiting @param {Promise<boolean>} taken */
function update(waiting, taken) {
  const { port1, port2 } = new MessageChannel();
  waiting.postMessage("update", [port2]);
  return new Promise((done) => {
    port1.onmessage = ({ data: willTakeOver }) => done(willTakeOver && taken);
    setTimeout(() => [done(false), taken.then(startAgain)], TAKING_OVER);
  });
}
