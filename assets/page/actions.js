// Makes every button and key act on the settings that the visitor sees.
//
// A changed setting takes a trip to the server before the page shows it, and typed text does not even set out
// until its box is left. An action in that time would work on the previous run. So it is held back: we leave
// the box, ask the server for a receipt, and repeat the action on the page that comes with the receipt.
import {
  BUTTONS,
  CHOICES,
  hasCrashed,
  isConnected,
  isInApp,
  isRunning,
  keyAround,
  PAGE_LINKS,
  showsProgress,
  SLIDERS,
} from "./streamlit.js";
import { awaitsPlayer } from "./tab.js";

/**
 * @typedef {object} HeldAction
 * @property {() => Element | null | undefined} find Looks for what it acts on, which the new page may have replaced.
 * @property {(target: Element) => void} repeat
 * @property {() => boolean} [isEarly] Returns whether what it acts on is still to come.
 * @property {number} [deadline] When to repeat it even though the page is still behind.
 */

const ACTIONS = `.cc button:not(dialog *, [data-needs-no-run]), ${BUTTONS}, ${PAGE_LINKS}`;
const TEXT_BOXES = "textarea, input:is([type=number], [type=text]):not([role=combobox])";
/** A component of ours sets this attribute while it holds a change that the server has not answered. */
const UNSENT = "[data-unsent]";
const TAP_PIXELS = 10;
const CHECK_INTERVAL_MS = 25;
/** A page that takes long to build must not keep its visitor from leaving. */
const LINK_PATIENCE_MS = 3000;

/** The visitor's changes are counted. The other numbers say how far along that count each stage has come. */
const count = { changed: 0, asked: 0, answered: 0, shown: 0 };
/** @type {HeldAction[]} */
const held = [];
/** The box whose text has not been sent yet. @type {HTMLElement | undefined} */
let typedIn;
let timer = 0;

/**
 * Return whether the page has yet to show a change. A component looks after its own boxes and buttons.
 * @param {Element} target What the visitor acts on.
 */
function isBehind(target) {
  const isElsewhere = (/** @type {Element | null | undefined} */ source) =>
    source?.isConnected === true && !source.closest(".cc")?.contains(target);
  const behind = count.shown < count.changed || isElsewhere(typedIn) || isElsewhere(document.querySelector(UNSENT));
  return behind && isConnected();
}

/** @param {HeldAction} action */
function hold(action) {
  typedIn?.blur();
  held.push(action);
  count.changed++;
  checkHeldActionsSoon();
}

function checkHeldActionsSoon() {
  document.documentElement.toggleAttribute("data-moving", held.length > 0);
  timer ||= setTimeout(checkHeldActions, CHECK_INTERVAL_MS);
}

/** Take the next step toward repeating the held actions. */
function checkHeldActions() {
  timer = 0;
  if (hasCrashed()) held.length = 0;
  const mayWait = isConnected() && !held.some(({ deadline = Infinity }) => deadline < performance.now());
  if (mayWait && count.answered < count.changed) {
    if (held.length && count.asked < count.changed) {
      count.asked = count.changed;
      Reflect.get(window, "cclustVizTell")("receipt", count.asked);
    }
  } else if (mayWait && (isRunning() || document.querySelector(`.cc[data-mounting], ${UNSENT}`))) {
    return checkHeldActionsSoon();
  } else {
    count.shown = count.changed;
    repeatHeldActions();
  }
  if (held.length) checkHeldActionsSoon();
  else document.documentElement.removeAttribute("data-moving");
}

/** Repeat the held actions in order, until one is itself a change, or needs something that is not ready yet. */
function repeatHeldActions() {
  while (held.length && count.shown === count.changed) {
    const target = held[0].find();
    const isEarly = held[0].isEarly?.() ?? (!target && showsProgress());
    if (isEarly && !held.some(({ deadline }) => deadline) && isConnected()) return;
    const action = held.shift();
    if (target) action?.repeat(target);
  }
}

/**
 * Return the action of clicking this button, or the button of the same name that takes its place.
 * @param {HTMLElement} button
 * @returns {HeldAction}
 */
function clickOn(button) {
  const nameOf = (/** @type {Element} */ each) => `${keyAround(each)} ${each.ariaLabel ?? each.textContent}`;
  const name = nameOf(button);
  const namesakes = () => [...document.querySelectorAll(ACTIONS)].filter((each) => nameOf(each) === name);
  const position = namesakes().indexOf(button);
  return {
    // Streamlit keeps a button's element when its label changes. Our boards reuse theirs for other nodes.
    find: () => namesakes()[position] ?? (button.isConnected && button.matches(BUTTONS) ? button : null),
    repeat: (target) => /** @type {HTMLElement} */ (target).click(),
    deadline: button.matches(PAGE_LINKS) ? performance.now() + LINK_PATIENCE_MS : undefined,
  };
}

/**
 * Hold a key back if the page is behind or its player is not ready, and say whether it was.
 * @param {KeyboardEvent} event
 */
export function holdKey({ key, isTrusted }) {
  const mustWait = held.length > 0 || isBehind(document.body) || (awaitsPlayer() && isConnected());
  if (!isTrusted || !mustWait) return false;
  const press = new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true });
  hold({ find: () => document.body, repeat: (body) => body.dispatchEvent(press), isEarly: awaitsPlayer });
  return true;
}

/** Note that a component has sent a change to the server, so that later actions wait for the page that it brings. */
export function noteSentChange() {
  if (isInApp()) count.changed++;
}

/**
 * Take in a finished run of the server.
 * @param {number | null} receipt The last one that it had been asked for.
 */
export function noteRun(receipt) {
  // With nothing held, a receipt is not worth a second run: the first run after a change is its answer.
  count.answered = held.length ? Math.max(count.answered, receipt ?? 0) : count.changed;
  checkHeldActionsSoon();
}

/** @param {Event} event */
function noteChange({ isTrusted }) {
  // What still waits for a long job was meant for the settings that the visitor is now leaving.
  if (isTrusted && count.shown === count.changed) held.length = 0;
  count.changed++;
}

/**
 * @param {Event} event
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
const closest = ({ target }, selector) => (target instanceof Element ? target.closest(selector) : null);

/**
 * @template {keyof WindowEventMap} Type
 * @param {Type} type
 * @param {(event: WindowEventMap[Type]) => void} listener
 */
const listenFirst = (type, listener) => addEventListener(type, listener, { capture: true });

function watchChanges() {
  const noteIfOn = (/** @type {string} */ selector) => (/** @type {Event} */ event) => {
    if (closest(event, selector)) noteChange(event);
  };
  listenFirst("input", (event) => {
    const box = closest(event, TEXT_BOXES);
    if (box) typedIn = box;
    else if (!closest(event, ".cc")) noteChange(event);
  });
  listenFirst("focusout", (event) => {
    if (event.target !== typedIn) return;
    typedIn = undefined;
    if (!closest(event, ".cc")) noteChange(event);
  });
  listenFirst("click", noteIfOn(`${CHOICES}, ${BUTTONS}`));
  listenFirst("pointerup", noteIfOn(`${SLIDERS}, [role=option]`));
}

/**
 * Return the button or link that a plain click is on. A click with a key held is ignored, since it may open a tab.
 * @param {MouseEvent} event
 */
const actionOf = (event) =>
  event.isTrusted && event.button === 0 && !event.ctrlKey && !event.metaKey ? closest(event, ACTIONS) : null;

/**
 * Hold clicks back while the page is behind.
 * A press counts by itself, since the click is lost if the page replaces the button before it is released.
 */
function holdClicks() {
  /** @type {{x: number, y: number, action: HeldAction} | undefined} */
  let press;
  let clickIsHeld = false;
  listenFirst("pointerdown", (event) => {
    const button = actionOf(event);
    press = button && isBehind(button) ? { x: event.x, y: event.y, action: clickOn(button) } : undefined;
    clickIsHeld = false;
  });
  listenFirst("pointerup", ({ x, y }) => {
    clickIsHeld = press !== undefined && Math.hypot(x - press.x, y - press.y) < TAP_PIXELS;
    if (press && clickIsHeld) hold(press.action);
    press = undefined;
  });
  listenFirst("click", (event) => {
    const button = actionOf(event);
    if (!button) return;
    const wasHeld = clickIsHeld && event.detail > 0;
    if (!wasHeld && !isBehind(button)) return;
    if (!wasHeld) hold(clickOn(button));
    event.preventDefault();
    event.stopImmediatePropagation();
  });
}

/** Start to watch the visitor's changes and actions. */
export function holdEarlyActions() {
  holdClicks();
  watchChanges();
}
