// Pure helpers for numbers, names and caching.

/** @param {number} value */
export const grouped = (value) => value.toLocaleString("en-US");

/**
 * @param {string} name
 * @param {number} limit
 */
export function short(name, limit) {
  const letters = [...name];
  return letters.length <= limit ? name : `${letters.slice(0, limit - 1).join("")}…`;
}

/**
 * At most so many of the items, evenly spaced and with the last among them.
 * @template Item
 * @param {Item[]} items
 * @param {number} most
 */
export const thinned = (items, most) =>
  items.filter((_, i) => (items.length - 1 - i) % Math.ceil(items.length / most) === 0);

/** @param {string} base64 */
export function bytesOf(base64) {
  const text = atob(base64);
  return new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
}

/**
 * A function of one object, computed once for each.
 * @template {object} Owner
 * @template Value
 * @param {(owner: Owner) => Value} compute
 * @returns {(owner: Owner) => Value}
 */
export function memo(compute) {
  const store = new WeakMap();
  return (owner) => (store.has(owner) ? store : store.set(owner, compute(owner))).get(owner);
}

/** @param {string} text Gzipped, in base 64. */
export const unpacked = (text) =>
  new Response(new Blob([bytesOf(text)]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
