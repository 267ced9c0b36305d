// Takes a race's results over many seeds from the page, and holds them for the player. It shows nothing itself.
// They are ready later than the player, and may change while it runs, so they are no part of its scene.

/** @import {Host} from "../shared/dom.js" */
/** @typedef {{value: number, text: string}} Amount The length of a bar, and how that is written. */
/** @typedef {{queries: Amount[], cost: Amount[]}} Amounts The queries and the cost of each lane. */
/** @typedef {{sentence: string, means?: Amounts, figure?: string}} LaterStep It shows bars or a chart. */
/**
 * @typedef {object} Data
 * @property {string} scene The key of the scene that the results belong to.
 * @property {LaterStep[]} steps
 * @property {boolean} clickable Whether a click on a run in a chart is sent to the server.
 */

/** The name of the window's event that tells of new results. */
export const MANY_SEEDS_CHANGED = "cc-many-seeds";

/** @type {(Data & {host: Host}) | undefined} */
let held;

/**
 * Return the results for the scene with this key, if they are ready.
 * @param {string} key
 */
export const manySeedsOf = (key) => (held?.scene === key ? held : undefined);

/** @param {(Data & {host: Host}) | undefined} results */
function hold(results) {
  held = results;
  dispatchEvent(new Event(MANY_SEEDS_CHANGED));
}

/**
 * Hold these results for as long as the page has them.
 * @param {HTMLElement} root
 * @param {Data} data
 * @param {Host} host
 */
export function mount(root, data, host) {
  root.append(document.createElement("span"));
  const results = { ...data, host };
  hold(results);
  return {
    destroy() {
      if (held === results) hold(undefined);
    },
  };
}
