// The keyboard and a clicker drive the player from anywhere on the page.
import { holdKey } from "../page/actions.js";

/** The command for `Playback.run` that each key gives. @type {Record<string, string>} */
const COMMANDS = {
  ArrowRight: "forward",
  PageDown: "forward",
  ArrowLeft: "back",
  PageUp: "back",
  " ": "play",
  Home: "first",
  End: "last",
  n: "round",
  N: "round",
  1: "answer 0",
  2: "answer 1",
  3: "answer 2",
};
const TEXT_FIELDS = `textarea, [contenteditable="true"],
  input:not([type="range"], [type="checkbox"], [type="radio"], [type="file"], [inputmode="none"])`;
const USES_ARROWS = 'input, select, [role="slider"], [role="radio"], [role="tab"]';
const USES_SPACE = "button, summary, input, select";

// Someone who tabs to a control wants its keys. After the mouse was used on it, they want the player's keys.
// This variable outlives a player, since using a control replaces the player.
let focusedByTab = false;

/**
 * Return the player's command for a key, or undefined if the key has none or belongs to something else.
 * @param {KeyboardEvent} event
 */
export function commandOf(event) {
  const target = /** @type {Element} */ (event.target);
  const command = COMMANDS[event.key];
  if (!command || event.ctrlKey || event.metaKey || event.altKey) return undefined;
  if (document.querySelector('dialog:modal, [role="listbox"]')) return undefined;
  // A clicker sends PageUp and PageDown, which must work wherever the focus is.
  if (event.key.startsWith("Page")) return command;
  if (target.matches(TEXT_FIELDS)) return undefined;
  const controlsThatUseKey = event.key === " " ? USES_SPACE : USES_ARROWS;
  if (focusedByTab && target.matches(controlsThatUseKey)) return undefined;
  return command;
}

/**
 * Call `run` with the command of each key that is meant for the player, until `signal` is aborted.
 * @param {(command: string, event: KeyboardEvent) => void} run
 * @param {AbortSignal} signal
 */
export function listenForKeys(run, signal) {
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const command = commandOf(event);
    if (command) {
      // The key-up event is stopped too, since it would click a focused button.
      event.preventDefault();
      event.stopImmediatePropagation();
    }
    if (event.type !== "keydown") return;
    if (command && !holdKey(event)) run(command, event);
    if (event.key === "Tab") focusedByTab = true;
  }

  function onPointerDown() {
    focusedByTab = false;
  }

  const options = { capture: true, signal };
  addEventListener("keydown", onKey, options);
  addEventListener("keyup", onKey, options);
  addEventListener("pointerdown", onPointerDown, options);
}
