// Keeps a lecture's place in the address, so that a reload or a copied link opens the same picture.
import { WRITE_GAP_MS } from "../shared/address.js";
import { warn } from "../shared/dom.js";
import { keep, recall } from "../shared/memory.js";
import { readAddress } from "../site/frame.js";

/** @import {Show} from "./show.js" */

const LAST_PLACE = "lecture-place";

let timer = 0;
let lastWriteTime = -Infinity;

/**
 * Return the position that the address names, and the player's place if it names a step.
 * @param {number} stopCount
 */
export function linkedPosition(stopCount) {
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  // The address may lag a little behind the last press.
  const beforeReload = navigation?.type === "reload" ? recall(LAST_PLACE) : null;
  /** @type {Record<string, string>} */
  const address = beforeReload?.lecture === readAddress().lecture ? beforeReload : readAddress();
  const { stop = "1", screen = "1", change = "", ...place } = address;
  const isStop = /^\d+$/.test(stop) && Number(stop) >= 1 && Number(stop) <= stopCount;
  if (!isStop) {
    warn(`In the address: stop must be a whole number from 1 to ${stopCount}. The first stop is shown instead.`);
    return { position: { stop: 0, screen: 0, change: "" } };
  }
  const position = { stop: Number(stop) - 1, screen: Math.max(0, parseInt(screen) - 1 || 0), change };
  return { position, place: /^\d+$/.test(place.step) ? place : undefined };
}

/**
 * Save where the lecture stands, in the tab and in the address.
 * @param {Show} show
 * @param {string} lecture The lecture's name in the address.
 */
export function keepPosition({ position, place }, lecture) {
  const query = new URLSearchParams({ lecture, stop: `${position.stop + 1}`, ...place });
  if (position.screen > 0) query.set("screen", `${position.screen + 1}`);
  if (position.change) query.set("change", position.change);
  keep(LAST_PLACE, Object.fromEntries(query));

  function write() {
    lastWriteTime = performance.now();
    history.replaceState(null, "", `?${query}`);
  }
  clearTimeout(timer);
  timer = setTimeout(write, lastWriteTime + WRITE_GAP_MS - performance.now());
}
