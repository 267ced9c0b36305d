// Keeps a student's answers in the browser, with one entry for each instance. No server ever gets them.
import { warnNotKept } from "../shared/memory.js";

const PREFIX = "cclust-viz:1:practice:";

/**
 * @typedef {object} Saved The entry `cclust-viz:1:practice:KIND:SEED`. Its texts are listed by the letter of their part.
 * @property {string} question The fingerprint of the question. The answers to another question are not shown.
 * @property {Record<string, string>} typed What each box holds.
 * @property {Record<string, string>} checked What each box held when Check was last pressed.
 * @property {boolean} solved Whether Check has ever found all parts right.
 */

/** The entries that the browser refused to store, as JSON. They last until the next reload. @type {Map<string, string>} */
const refused = new Map();

/**
 * Return the entry under a key, or null if there is none or it cannot be used.
 * @param {string} key
 * @returns {Saved | null}
 */
function read(key) {
  try {
    const saved = JSON.parse(refused.get(key) ?? localStorage.getItem(key) ?? "");
    const texts = [...Object.values(saved.typed), ...Object.values(saved.checked)];
    return texts.every((text) => typeof text === "string") ? saved : null;
  } catch {
    return null;
  }
}

/**
 * Return the functions that read and change the progress on one instance.
 * Each reads the storage again, so that two tabs on one instance do not undo each other's answers.
 * @param {{kind: string, seed: number, fingerprint: string}} instance
 */
export function progressOn({ kind, seed, fingerprint }) {
  const key = `${PREFIX}${kind}:${seed}`;

  /** @returns {Saved} */
  function load() {
    const saved = read(key);
    return saved?.question === fingerprint ? saved : { question: fingerprint, typed: {}, checked: {}, solved: false };
  }

  /** @param {Partial<Saved>} change */
  function save(change) {
    const text = JSON.stringify({ ...load(), ...change });
    try {
      localStorage.setItem(key, text);
      refused.delete(key);
    } catch {
      refused.set(key, text);
      warnNotKept();
    }
  }
  return { load, save };
}

/**
 * Return the seeds of one kind that the student has solved, in order.
 * @param {string} kind
 */
export function solvedSeeds(kind) {
  const keys = new Set(refused.keys());
  try {
    for (const key of Object.keys(localStorage)) keys.add(key);
  } catch {
    // The storage is switched off.
  }
  const start = `${PREFIX}${kind}:`;
  const solved = [...keys].filter((key) => key.startsWith(start) && read(key)?.solved);
  return solved.map((key) => Number(key.slice(start.length))).sort((a, b) => a - b);
}
