// The speaker's window: the notes of the current stop, and a clock. The projector's window never gets the notes.
// This window keeps asking the one that opened it where the lecture stands, so either of them may be reloaded.
import { button, el, withOwnHtml } from "../shared/dom.js";
import { keep, recall } from "../shared/memory.js";
import { takeDirection } from "./keys.js";

/** @import {Show} from "./show.js" */
/** @typedef {{stop: number, step?: number, lastStep?: number}} Report Where the projector stands. */

const TICK_MS = 500;
/** After so long without a report, the projector's window counts as gone. */
const SILENCE_MS = 3000;

/**
 * Return a time as minutes and seconds, such as 7:05.
 * @param {number} seconds
 */
const clockText = (seconds) => `${Math.floor(seconds / 60)}:${`${Math.floor(seconds % 60)}`.padStart(2, "0")}`;

/**
 * In the projector's window, obey the speaker's window. Return a function that tells it where the lecture stands.
 * @param {Show} show
 * @param {string} name The lecture's name in the address.
 */
export function answerSpeaker(show, name) {
  /** @type {Window | undefined} */
  let speaker;

  function report() {
    const { position, screen, playback } = show;
    const lastStep = screen.steps?.at(-1) ?? playback?.lastStep;
    speaker?.postMessage({ stop: position.stop, step: playback?.step, lastStep }, location.origin);
  }

  addEventListener("message", ({ origin, source, data }) => {
    if (origin !== location.origin || data?.lecture !== name) return;
    speaker = /** @type {Window} */ (source);
    if (data.direction) show.press(data.direction, data.isHeld);
    if (show.stops[data.stop]) show.goTo({ stop: data.stop, screen: 0, change: "" });
    report();
  });
  return report;
}

/**
 * Build the clock. It shows the time since the lecture first moved, beside the planned time.
 * @param {string} name The lecture's name in the address.
 */
function lectureClock(name) {
  const key = `lecture-clock:${name}`;
  const elapsed = el("b", { "data-testid": "clock" });
  const plan = el("span");
  const timeOfDay = el("span");
  const restart = button("Restart the clock", () => keep(key, Date.now()));

  /** @param {number} plannedEnd The minute at which the current stop should end, or 0 without a plan. */
  function update(plannedEnd) {
    const seconds = (Date.now() - (recall(key) ?? Date.now())) / 1000;
    elapsed.textContent = clockText(Math.max(0, seconds));
    elapsed.classList.toggle("cc-late", plannedEnd > 0 && seconds > plannedEnd * 60);
    plan.textContent = plannedEnd ? `This stop should end at ${clockText(plannedEnd * 60)}.` : "";
    timeOfDay.textContent = `It is ${new Date().toLocaleTimeString([], { timeStyle: "short" })}.`;
  }
  const element = el("div", { class: "cc-clock" }, elapsed, el("p", {}, plan, " ", timeOfDay), restart);
  return { element, update, start: () => keep(key, recall(key) ?? Date.now()) };
}

/**
 * Fill the speaker's window.
 * @param {HTMLElement} main
 * @param {string} name The lecture's name in the address.
 * @param {{title: string}[]} stops
 * @param {{html: string, minutes: number}[]} notes
 */
export function showSpeakerWindow(main, name, stops, notes) {
  const tell = (message = {}) => opener?.postMessage({ lecture: name, ...message }, location.origin);
  const clock = lectureClock(name);
  const menu = el("select", { "aria-label": "Stop" });
  menu.append(...stops.map(({ title }, index) => new Option(`${index + 1}. ${title}`)));
  const step = el("span");
  const words = el("div", { class: "cc-speaker-notes" });
  const next = el("p");
  const lost = el("p", { class: "cc-say cc-say-error", role: "alert", hidden: true });
  lost.append("This window has lost the lecture. Open the lecture, and press “Speaker’s notes” there.");
  /** @type {Report | undefined} */
  let shown;
  let heardAt = performance.now();

  /** @param {number} stop */
  function showNotes(stop) {
    menu.selectedIndex = stop;
    words.replaceChildren(withOwnHtml("div", {}, notes[stop].html || "<p>This stop has no notes.</p>"));
    next.textContent = stops[stop + 1] ? `Next: ${stops[stop + 1].title}` : "This is the last stop.";
  }

  function tick() {
    const soFar = notes.slice(0, (shown?.stop ?? 0) + 1);
    clock.update(soFar.reduce((sum, { minutes }) => sum + minutes, 0));
    lost.hidden = performance.now() - heardAt < SILENCE_MS;
    tell();
  }

  addEventListener("message", ({ origin, data }) => {
    if (origin !== location.origin || !notes[data?.stop]) return;
    if (shown && (shown.stop !== data.stop || shown.step !== data.step)) clock.start();
    if (shown?.stop !== data.stop) showNotes(data.stop);
    step.textContent = data.step === undefined ? "" : `Step ${data.step}. The last is ${data.lastStep}.`;
    shown = data;
    heardAt = performance.now();
  });
  addEventListener("keydown", (event) => {
    const direction = takeDirection(event);
    if (direction) tell({ direction, isHeld: event.repeat });
  });
  menu.onchange = () => tell({ stop: menu.selectedIndex });

  const previousButton = button("Previous", () => tell({ direction: -1 }));
  const nextButton = button("Next", () => tell({ direction: 1 }), { class: "cc-primary" });
  const row = el("div", { class: "cc-row" }, menu, previousButton, nextButton, step);
  main.className = "cc-speaker";
  main.replaceChildren(clock.element, lost, row, words, next);
  showNotes(0);
  setInterval(tick, TICK_MS);
  tick();
}
