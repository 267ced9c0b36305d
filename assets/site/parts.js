// Turns the parts of a view into elements. A part is one thing on a page of the app, as host/course/views.py
// wrote it down: a control, a link, a button, some text, a component, or a box that holds other parts.
import { button, el, withOwnHtml } from "../shared/dom.js";
import { ignoreScrolling } from "../shared/slider.js";

/** @import {Choice, Values} from "./views.js" */
/** @typedef {{control: string, name: string, label: string, quiet?: boolean}} ControlPart */
/**
 * @typedef {object} Surroundings What the parts need from the page around them.
 * @property {Values} values The settings of the view that is shown.
 * @property {(name: string) => Choice[]} choices Returns the choices that a control can offer.
 * @property {(choice: Choice) => void} choose Shows the view that a choice leads to.
 * @property {(values: Values) => void} open Shows the view that agrees best with these settings.
 * @property {(values: Values) => boolean} isOpen Returns whether these settings lead to the view that is shown.
 * @property {string[]} pages The pages that the site holds.
 * @property {(part: any, root: HTMLElement) => void} mount Asks for a component to be mounted in `root`.
 */

/**
 * Build a control as a row of buttons, one for each choice.
 * @param {ControlPart} part
 * @param {Choice[]} choices
 * @param {Surroundings} surroundings
 */
function buttonsControl({ name, label, quiet }, choices, { values, choose }) {
  const caption = el("span", { hidden: quiet }, label);
  const buttons = choices.map((choice) =>
    button(choice.label, () => choose(choice), {
      "aria-pressed": `${choice.value === values[name]}`,
      "data-control": name + choice.value,
    }),
  );
  return el("div", { class: "cc-control", role: "group", "aria-label": label }, caption, el("div", {}, ...buttons));
}

/**
 * Set an input to the current choice, and make a change show another view. Its value is an index into `choices`.
 * @param {HTMLInputElement | HTMLSelectElement} input
 * @param {string} name
 * @param {Choice[]} choices
 * @param {Surroundings} surroundings
 */
function connectInput(input, name, choices, { values, choose }) {
  input.dataset.control = name;
  input.value = `${choices.findIndex(({ value }) => value === values[name])}`;
  input.onchange = () => choose(choices[Number(input.value)]);
}

/**
 * Build a control as a slider, with a stop for each choice.
 * @param {ControlPart} part
 * @param {Choice[]} choices
 * @param {Surroundings} surroundings
 */
function sliderControl({ name, label, quiet }, choices, surroundings) {
  const stops = choices.toSorted((a, b) => Number(a.value) - Number(b.value));
  const caption = el("span", { hidden: quiet });
  const slider = el("input", { type: "range", max: stops.length - 1, "aria-valuetext": surroundings.values[name] });
  ignoreScrolling(slider);
  connectInput(slider, name, stops, surroundings);

  function updateCaption() {
    caption.textContent = `${label}: ${stops[Number(slider.value)].label}`;
  }
  slider.oninput = updateCaption;
  updateCaption();
  return el("label", { class: "cc-control" }, caption, slider);
}

/**
 * Build a control as a menu.
 * @param {ControlPart} part
 * @param {Choice[]} choices
 * @param {Surroundings} surroundings
 */
function menuControl({ name, label, quiet }, choices, surroundings) {
  const menu = el("select", {}, ...choices.map((choice, i) => new Option(choice.label, `${i}`)));
  connectInput(menu, name, choices, surroundings);
  return el("label", { class: "cc-control" }, el("span", { hidden: quiet }, label), menu);
}

/**
 * Return the elements of a control. If only one setting was prepared there is no control, but a graph is still named.
 * @param {ControlPart} part
 * @param {Surroundings} surroundings
 */
function controlElements(part, surroundings) {
  const choices = surroundings.choices(part.name);
  if (choices.length < 2) {
    return part.name === "graph" ? [el("p", { class: "cc-fixed" }, `Graph: ${choices[0].label}`)] : [];
  }
  if (part.control === "buttons") return [buttonsControl(part, choices, surroundings)];
  if (part.control === "slider") return [sliderControl(part, choices, surroundings)];
  return [menuControl(part, choices, surroundings)];
}

/**
 * Build a button that opens the view with the settings `part.lead`.
 * @param {{label: string, lead: Values, primary?: boolean}} part
 * @param {Surroundings} surroundings
 */
function viewButton({ label, lead, primary }, surroundings) {
  return button(label, () => surroundings.open(lead), {
    class: primary ? "cc-primary" : undefined,
    "aria-pressed": surroundings.isOpen(lead) ? "true" : undefined,
    "data-control": label,
  });
}

/**
 * Return a box with the elements of the parts inside it. An empty box is left out, unless it is meant as a space.
 * @param {{parts: any[], across?: boolean, border?: boolean, weight?: number, key?: string}} part
 * @param {Surroundings} surroundings
 */
function boxElements({ parts, across, border, weight, key }, surroundings) {
  const children = parts.flatMap((child) => elementsOf(child, surroundings));
  if (children.length === 0 && key !== "space") return [];
  const classes = [across ? "cc-across" : "cc-down"];
  if (border) classes.push("cc-bordered");
  if (weight) classes.push("cc-column");
  return [el("div", { class: classes.join(" "), "data-key": key, style: `--weight: ${weight}` }, ...children)];
}

/**
 * Return the elements that show a part. There are none for a part that is of no use on the site.
 * @param {any} part
 * @param {Surroundings} surroundings
 * @returns {Node[]}
 */
export function elementsOf(part, surroundings) {
  if (part.control) return controlElements(part, surroundings);
  if (part.href) {
    const [page] = part.href.split("?");
    return surroundings.pages.includes(page) ? [el("a", { href: part.href }, part.label)] : [];
  }
  if (part.lead) return [viewButton(part, surroundings)];
  if (part.html) return [withOwnHtml("div", { class: "cc-words" }, part.html)];
  if (part.module) {
    const root = el("div", { "data-module": part.module });
    surroundings.mount(part, root);
    return [root];
  }
  return boxElements(part, surroundings);
}
