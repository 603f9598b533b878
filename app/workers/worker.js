// The Web Worker: Pyodide with the advisor in it, and a copy of the data folder. `advisor/web/worker.py` does the rest.

/** @typedef {{content: Uint8Array, time: number}} Stored */
/** @typedef {{paths: string[], files: Stored[], budget: string}} Start */

const HOME = "/data";
const PACKAGE = "/package";
const START = `
import json, sys
sys.path.insert(0, "${PACKAGE}")
from advisor.search.budget import Budget
from advisor.web.worker import Worker
lambda take, send, budget: Worker(take, send, Budget(**json.loads(budget), threads=1)).work
`;

/** @type {{number: number}[]} */
let inbox = [];
const request = new XMLHttpRequest();
let taken = 0; // the number of the last request
/** @type {(() => void) | undefined} */
let work;

/** Each request comes as a message, and also by the service worker while a job keeps messages out. @param {boolean} inJob */
function take(inJob) {
  const requests = (inJob ? fetched() : inbox).filter(({ number }) => number > taken);
  [inbox, taken] = [[], requests.at(-1)?.number ?? taken];
  return JSON.stringify(requests);
}

/** It does not return while the page is hidden and asks nothing. @returns {{number: number}[]} */
function fetched() {
  for (;;) {
    request.open("GET", `inbox?${new URLSearchParams({ thread: self.name, after: String(taken) })}`, false);
    try {
      request.send();
    } catch {
      return []; // they come as messages when the job is done
    }
    if (request.status !== 200) return [];
    if (request.responseText) return JSON.parse(request.responseText);
  }
}

/** Puts the files in the folder. What it returns tells what has changed since it was last called. @param {any} system @param {Start} stored */
function mirror(system, { paths, files }) {
  /** @param {string} folder @returns {[string, string][]} each file, with a stamp that changes when it does */
  const walk = (folder) =>
    system.readdir(`${HOME}/${folder}`).flatMap((/** @type {string} */ name) => {
      if (name.startsWith(".")) return [];
      const { mode, ino, size, mtime } = system.stat(`${HOME}/${folder}${name}`);
      return system.isDir(mode) ? walk(`${folder}${name}/`) : [[folder + name, `${ino} ${size} ${mtime.getTime()}`]];
    });
  system.mkdir(HOME);
  paths.forEach((path, at) => {
    system.mkdirTree(`${HOME}/${path}`.replace(/\/[^/]*$/, ""));
    system.writeFile(`${HOME}/${path}`, files[at].content, { canOwn: true });
    system.utime(`${HOME}/${path}`, files[at].time, files[at].time);
  });
  let stamps = new Map(walk(""));
  return () => {
    const [before, changes] = [stamps, /** @type {Map<string, Stored | null>} */ (new Map())];
    stamps = new Map(walk(""));
    for (const path of before.keys()) if (!stamps.has(path)) changes.set(path, null);
    for (const [path, stamp] of stamps) {
      if (stamp === before.get(path)) continue;
      changes.set(path, { content: system.readFile(`${HOME}/${path}`), time: Number(stamp.split(" ")[2]) });
    }
    return changes;
  };
}

async function loaded() {
  const archive = fetch("advisor.zip").then((response) => response.arrayBuffer());
  const { loadPyodide } = await import(new URL("pyodide/pyodide.mjs", import.meta.url).href);
  const python = await loadPyodide({ env: { ADVISOR_HOME: HOME, RAPIDFUZZ_IMPLEMENTATION: "python" } });
  python.unpackArchive(await archive, "zip", { extractDir: PACKAGE });
  return python;
}

/** @param {Start} stored */
async function start(stored) {
  const python = await loaded();
  Object.assign(self, { python }); // for the tests and the benchmark
  const changed = mirror(python.FS, stored);
  /** @param {number} number @param {number} status @param {string} text */
  const send = (number, status, text) => {
    const changes = changed();
    postMessage({ number, status, text, changes });
    return [...changes.keys()].some((path) => path.startsWith("games/"));
  };
  const serve = python.runPython(START)(take, send, stored.budget);
  work = () => [serve(), send(-1, 200, "null")];
  work();
}

onmessage = async ({ data }) => {
  try {
    if (!Array.isArray(data)) return await start(data);
    inbox.push(...data.filter(({ number }) => number > taken));
    if (inbox.length) work?.();
  } catch (error) {
    postMessage({ crash: String(error) });
  }
};
