// What this tab remembers across a reload. Where the browser refuses, it lasts until one, and the visitor is told.
import { warn } from "./dom.js";

const PREFIX = "cclust-viz:1:";
const MOST_RECENT = 100;

/** @type {Map<string, string>} */
const refused = new Map();
let warned = false;

/** @param {string} key */
export function recall(key) {
  try {
    return JSON.parse(refused.get(key) ?? sessionStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function keep(key, value) {
  const text = JSON.stringify(value);
  try {
    if (value === null) sessionStorage.removeItem(PREFIX + key);
    else sessionStorage.setItem(PREFIX + key, text);
    refused.delete(key);
  } catch {
    refused.set(key, text);
    warnNotKept();
  }
}

/**
 * Like `keep`, for one of many. The least recently kept of its kind make room.
 * @param {string} kind
 * @param {string} name
 * @param {unknown} value Comes back from `recall("kind:name")`.
 */
export function keepRecent(kind, name, value) {
  keep(`${kind}:${name}`, value);
  /** @type {string[]} */
  const names = recall(kind) ?? [];
  if (names[0] === name) return;
  const recent = [name, ...names.filter((other) => other !== name)];
  for (const old of recent.splice(MOST_RECENT)) keep(`${kind}:${old}`, null);
  keep(kind, recent);
}

export function warnNotKept() {
  // An offline player in a sandboxed frame has no storage, and no work to lose.
  if (warned || !Reflect.has(window, "cclustVizTell")) return;
  warned = true;
  warn("This browser’s storage is full or switched off. A reload will keep only what the address holds.");
}

export const newName = () => Math.random().toString(36).slice(2);
