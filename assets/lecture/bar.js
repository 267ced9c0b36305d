// The bar above a lecture: where the lecture stands, and the buttons that a clicker lacks.
import { button, el, openDialog, presentButton } from "../shared/dom.js";

/** @import {Show} from "./show.js" */
/** @typedef {{label: string, key: string, run: () => void}} Action What a button does. `key` does the same. */

/** In Present, the bar hides again this many milliseconds after the pointer has come to rest. */
const VISIBLE_MS = 2500;

/**
 * Open the list of all stops, each of which can be jumped to. If the list is open, close it.
 * @param {Show} show
 * @param {string} title The lecture's title.
 */
export function toggleOutline(show, title) {
  const openOutline = document.querySelector("dialog.cc-outline");
  if (openOutline instanceof HTMLDialogElement) return openOutline.close();
  const items = show.stops.map((stop, index) => {
    function jump() {
      dialog.close();
      show.goTo({ stop: index, screen: 0, change: "" });
    }
    const isCurrent = index === show.position.stop;
    return el("li", {}, button(stop.title, jump, { "aria-current": isCurrent && "step", autofocus: isCurrent }));
  });
  const dialog = openDialog(document.body, title, el("ol", {}, ...items));
  dialog.classList.add("cc-outline");
}

/**
 * Build the bar. Call the returned `update` after each move of the lecture.
 * @param {Show} show
 * @param {Action[]} actions
 */
export function lectureBar(show, actions) {
  const count = el("span", { class: "cc-stop-count", "data-testid": "stop" });
  const title = el("b");
  const buttons = actions.map(({ label, key, run }) =>
    button(label, run, { title: `${label} (${key})`, "aria-keyshortcuts": key }),
  );
  const element = el(
    "header",
    { class: "cc-lecture-bar" },
    el("a", { href: show.source.addressOf("lectures") }, "Lectures"),
    el("p", { role: "status" }, count, " ", title),
    el(
      "div",
      { class: "cc-row" },
      ...buttons,
      presentButton(),
      button("Previous", () => show.press(-1), { title: "Previous (PageUp)" }),
      button("Next", () => show.press(1), { class: "cc-primary", title: "Next (PageDown)" }),
    ),
  );

  const hide = () => element.classList.remove("cc-wanted");
  let hideTimer = 0;
  function showForAMoment() {
    element.classList.add("cc-wanted");
    clearTimeout(hideTimer);
    hideTimer = setTimeout(hide, VISIBLE_MS);
  }
  // A pointer that points at the picture must not bring the bar over the sentence.
  addEventListener("pointermove", ({ y }) => y < element.offsetHeight && showForAMoment());
  addEventListener("pointerdown", ({ pointerType }) => pointerType === "touch" && showForAMoment());

  function update() {
    const { stop, change } = show.position;
    const text = show.stops[stop].title + (change ? " (with other settings)" : "");
    const number = `${stop + 1} / ${show.stops.length}`;
    // A screen reader would repeat words that are written again.
    if (title.textContent !== text) title.textContent = text;
    if (count.textContent !== number) count.textContent = number;
  }
  return { element, update, hide };
}
