// The keys of a lecture, which work in the projector's window and in the speaker's.
import { commandOf } from "../player/keys.js";

/** @type {Record<string, import("./steps.js").Direction>} */
const DIRECTIONS = { forward: 1, back: -1 };

/**
 * If a key moves the lecture, take it from everything else, and return its direction.
 * @param {KeyboardEvent} event
 */
export function takeDirection(event) {
  const direction = DIRECTIONS[commandOf(event) ?? ""];
  if (!direction) return undefined;
  event.preventDefault();
  event.stopImmediatePropagation();
  return direction;
}

/**
 * If a key asks for the first or the last step, and the screen lists its steps, take the key and return that step.
 * @param {KeyboardEvent} event
 * @param {number[] | null | undefined} steps
 */
export function takeEndStep(event, steps) {
  const command = commandOf(event);
  if (!steps || (command !== "first" && command !== "last")) return undefined;
  event.preventDefault();
  event.stopImmediatePropagation();
  return steps.at(command === "first" ? 0 : -1);
}

/**
 * Return a key as a capital letter, or "" if it is typed into a box or held with another key.
 * @param {KeyboardEvent} event
 */
export function letterOf({ key, target, ctrlKey, metaKey, altKey }) {
  const isTyped = /** @type {Element} */ (target).matches("input[type=text], input[type=number], textarea, select");
  return isTyped || ctrlKey || metaKey || altKey ? "" : key.toUpperCase();
}
