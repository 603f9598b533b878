// Files and links that leave the page.

import { Api } from "./api.js";
import { addressOf } from "./host.js";
import { say } from "./notices.js";

const KEPT = 60_000; // milliseconds in which a browser may still be asking where to save

/** @param {string} path of the request that makes the file */
export async function download(path) {
  const { name, content } = await new Api(path).get("");
  const bytes = Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT);
  say(`Your browser was handed ${name}. Look for it among your downloads.`);
}

/** All that it holds is in its fragment, which a browser sends to no server. @param {string} packed */
export function sharedLink(packed) {
  return new URL(addressOf(`/open/${packed}`), location.href).href;
}
