// The data folder, in the browser's IndexedDB.
//
// Each tab works on a copy of its own. Every write counts up a revision, and a tab whose copy is of an earlier one
// writes nothing. So two tabs cannot damage a game.

/** @typedef {{content: Uint8Array, time: number}} Stored a file, and when it was last changed */
/** @typedef {Map<string, Stored | null>} Changes by path, with null for a file that is gone */

const LISTING = `listing ${document.body.dataset.built}`;

/** @template T @param {IDBRequest<T>} asked @returns {Promise<T>} */
const resultOf = (asked) =>
  new Promise((done, failed) => {
    asked.onsuccess = () => done(asked.result);
    asked.onerror = () => failed(asked.error);
  });

/**
 * All of it happens, or none. The connection is made anew each time, since Safari drops those of a page that sleeps.
 * @template T @param {IDBTransactionMode} mode @param {(files: IDBObjectStore, facts: IDBObjectStore) => Promise<T>} work
 */
async function transaction(mode, work) {
  const opening = indexedDB.open("advisor", 1);
  opening.onupgradeneeded = () => ["files", "facts"].forEach((name) => opening.result.createObjectStore(name));
  const database = await resultOf(opening);
  const begun = database.transaction(["files", "facts"], mode, { durability: "strict" });
  database.close();
  const ended = new Promise((done, failed) => {
    begun.oncomplete = done;
    begun.onabort = () => failed(begun.error);
  });
  const worked = work(begun.objectStore("files"), begun.objectStore("facts")).catch((error) => {
    if (!begun.error) begun.abort();
    throw error;
  });
  return (await Promise.all([worked, ended]))[0];
}

/** @returns {Promise<{revision: number, paths: IDBValidKey[], files: Stored[]}>} */
export function readAll() {
  return transaction("readonly", async (stored, facts) => {
    const [revision = 0, paths, files] = await Promise.all(
      [facts.get("revision"), stored.getAllKeys(), stored.getAll()].map((asked) => resultOf(asked)),
    );
    return { revision, paths, files };
  });
}

/** The home screen's list, if it is still true. With it that screen need not wait for Python. @returns {Promise<string | undefined>} */
export function readListing() {
  return transaction("readonly", (_, facts) => resultOf(facts.get(LISTING)));
}

/**
 * The revision after it, or null if another tab has written since the given one.
 * @param {number} revision @param {Changes} changes @param {string} [listing]
 */
export function write(revision, changes, listing) {
  return transaction(changes.size || listing ? "readwrite" : "readonly", async (files, facts) => {
    if (((await resultOf(facts.get("revision"))) ?? 0) !== revision) return null;
    for (const [path, file] of changes) void (file ? files.put(file, path) : files.delete(path));
    if (listing || [...changes.keys()].some((path) => path.startsWith("games/")))
      facts.delete(IDBKeyRange.bound("listing", "listing~"));
    if (listing) facts.put(listing, LISTING);
    if (!changes.size) return revision;
    facts.put(revision + 1, "revision");
    return revision + 1;
  });
}
