// Lets a clicker go through a page's sections and their views with PageDown and PageUp.
// A player gets these keys first, until it has nowhere left to step.
import { holdKey, noteSentChange } from "./actions.js";

/** @typedef {Record<string, string> | null} Neighbour The values that open a view, or null at an end of the page. */

/**
 * Listen for the two keys, and send the values of the view to turn to.
 * @param {HTMLElement} root
 * @param {{previous: Neighbour, next: Neighbour}} data
 * @param {import("../shared/dom.js").Host} host
 */
export function mount(root, data, host) {
  root.append(document.createElement("span"));
  const controller = new AbortController();
  /** @type {Record<string, Neighbour>} */
  const neighbourByKey = { PageUp: data.previous, PageDown: data.next };

  /** @param {KeyboardEvent} event */
  function turnSection(event) {
    if (!(event.key in neighbourByKey) || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    const neighbour = neighbourByKey[event.key];
    const isHeld = holdKey(event);
    if (!isHeld && !neighbour) return;
    event.preventDefault();
    event.stopPropagation();
    if (isHeld) return;
    noteSentChange();
    host.send?.(neighbour);
  }

  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    const keysAreTaken = document.querySelector(".cc-player, dialog[open]") !== null;
    if (!keysAreTaken) turnSection(event);
  }

  const options = { capture: true, signal: controller.signal };
  addEventListener("keydown", onKeyDown, options);
  // A player passes a key on in this event when the key would step past the start or the end of its run.
  addEventListener("cc-beyond", (event) => turnSection(/** @type {CustomEvent} */ (event).detail), options);
  return { destroy: () => controller.abort() };
}
