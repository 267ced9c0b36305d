// Stores content that is too large for shared/memory.js, such as an uploaded file, in IndexedDB.
// The server gives each piece of content its name. The store "content" holds the text under that name, and the
// store "used" holds the time at which a tab last used it.
import { warn } from "../shared/dom.js";

const STORE_NAMES = ["content", "used"];
const KEPT_DAYS = 30;
const DAY_MS = 24 * 60 * 60 * 1000;

/** The content that the browser refused to store. It lasts until a reload. @type {Map<string, string>} */
const refused = new Map();
/** @type {Promise<IDBDatabase> | undefined} */
let database;

/**
 * Open the database, and create its stores if it is new.
 * @returns {Promise<IDBDatabase>}
 */
function openDatabase() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("cclust-viz", 1);
    request.onupgradeneeded = () => {
      for (const name of STORE_NAMES) request.result.createObjectStore(name);
    };
    request.onsuccess = () => resolve(request.result);
    request.onerror = reject;
  });
}

/**
 * Run `makeRequest` on the two stores in one transaction. Resolve with the request's result once all is on disk.
 * @param {(content: IDBObjectStore, used: IDBObjectStore) => IDBRequest} makeRequest
 */
async function inTransaction(makeRequest) {
  database ??= openDatabase();
  const transaction = (await database).transaction(STORE_NAMES, "readwrite");
  const request = makeRequest(transaction.objectStore("content"), transaction.objectStore("used"));
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = reject;
  });
  return request.result;
}

/**
 * Store a text under a name. Until that is done, the browser asks before it leaves the page.
 * @param {string} name
 * @param {string} text
 */
async function store(name, text) {
  const askBeforeLeaving = (/** @type {Event} */ event) => event.preventDefault();
  addEventListener("beforeunload", askBeforeLeaving);
  try {
    await inTransaction((content, used) => {
      used.put(Date.now(), name);
      return content.put(text, name);
    });
  } catch {
    refused.set(name, text);
    warn("This browser has no room to keep your file or graph, so a reload will lose it. Save a copy on “Your graph”.");
  }
  removeEventListener("beforeunload", askBeforeLeaving);
}

/**
 * Return the text that is stored under a name, or a promise of it. The promise gives no text if none can be read.
 * @param {string} name
 */
function load(name) {
  return refused.get(name) ?? inTransaction((content) => content.get(name)).catch(() => null);
}

/**
 * Store the texts that the server gives, look up the one that it wants, and then reply.
 * @param {HTMLElement} _
 * @param {{give: Record<string, string>, want: string | null}} request
 * @param {import("../shared/dom.js").Host} host
 */
export function mount(_, { give, want }, host) {
  const storing = Object.entries(give).map(([name, text]) => store(name, text));
  const loading = want ? load(want) : null;
  Promise.all([loading, ...storing]).then(([text]) => {
    const found = want ? { [want]: text ?? null } : {};
    host.send?.({ taken: Object.keys(give), found });
  });
}

/**
 * Remove the content that no tab has used for a long time, and mark what this tab uses. A failure is ignored.
 * @param {string} work This tab's work, as text. It holds the name of all content that the tab uses.
 */
export function removeOldContent(work) {
  return inTransaction((content, used) => {
    const request = used.openCursor();
    request.onsuccess = () => {
      const cursor = request.result;
      if (!cursor) return;
      if (work.includes(String(cursor.key))) {
        cursor.update(Date.now());
      } else if (Date.now() - cursor.value > KEPT_DAYS * DAY_MS) {
        content.delete(cursor.key);
        used.delete(cursor.key);
      }
      cursor.continue();
    };
    return request;
  }).catch(() => {});
}
