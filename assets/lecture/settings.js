// The panel in which a lecturer changes the graph, the seed or another setting of the current stop.
import { button, el } from "../shared/dom.js";
import { keepingFocus } from "../site/components.js";

/** @import {Show} from "./show.js" */
/** @import {Control} from "./stops.js" */

/** These settings stand first, in this order. The others are folded away. */
const MAIN = ["source", "graph", "algorithm", "alpha", "seed"];

/**
 * Build one labelled control: a menu, or a box for a number.
 * @param {Show} show
 * @param {Control} control
 */
function controlElement(show, { name, label, choices }) {
  const { screen, source } = show;
  const value = screen.values?.[name] ?? "";
  const options = choices
    ?.toSorted((a, b) => Number(a.value) - Number(b.value) || 0)
    .map((choice) => new Option(choice.label, choice.value));
  // A link may hold a number between the stops of a slider.
  if (options?.every((option) => option.value !== value)) options.unshift(new Option(value));
  const input = options ? el("select", {}, ...options) : el("input", { type: "text", inputmode: "decimal" });
  input.value = value;
  input.dataset.control = `settings-${name}`;
  input.onchange = () => {
    const typed = { name, value: input.value.trim(), label };
    show.change(source.valuesAfter(screen, choices?.find((choice) => choice.value === input.value) ?? typed));
  };
  return el("label", {}, label, input);
}

/**
 * Build the panel, which is closed at first. Call the returned `update` after each move of the lecture.
 * @param {Show} show
 */
export function settingsPanel(show) {
  const element = el("dialog", { class: "cc-lecture-settings", "aria-label": "Settings" });
  const refusal = el("p", { role: "alert" });
  const more = el("details");
  /** The screen that the panel describes. @type {unknown} */
  let described;
  let describedStop = -1;

  function fill() {
    const { screen, source, position } = show;
    const controls = source.controls(screen).filter(({ name }) => name !== "section");
    const elementsOf = (/** @type {Control[]} */ some) => some.map((control) => controlElement(show, control));
    const main = MAIN.flatMap((name) => controls.filter((control) => control.name === name));
    const others = controls.filter(({ name }) => !MAIN.includes(name));
    more.replaceChildren(el("summary", {}, "More"), ...elementsOf(others));
    more.hidden = others.length === 0;
    more.open ||= main.length === 0;

    const restore = () => show.goTo({ stop: position.stop, screen: 0, change: "" });
    const query = () => new URLSearchParams({ ...screen.values, ...show.place });
    const toPage = () => open(`${source.addressOf(`${screen.page}`)}?${query()}`, "_blank", "noopener");
    refusal.textContent = "";
    element.replaceChildren(
      el("h2", {}, "Settings"),
      el("p", { hidden: controls.length > 0 }, "This stop has no settings to change."),
      ...elementsOf(main),
      more,
      refusal,
      button("Back to the lecture’s example", restore, { hidden: !position.change }),
      button("Open this page in a new tab", toPage, { hidden: !screen.values }),
      button("Close", () => element.close()),
    );
    described = screen;
    describedStop = position.stop;
  }

  function update() {
    if (show.position.stop !== describedStop) element.close();
    if (element.open && show.screen !== described) keepingFocus(fill);
  }

  function toggle() {
    if (element.open) return element.close();
    fill();
    element.show();
  }

  show.onRefusal = (reason) => {
    fill();
    refusal.textContent = reason;
    element.show();
  };
  return { element, toggle, update };
}
