// Builds the elements of one screen of a lecture. They lie in a layer, which can be drawn before it is shown.
import { button, el, fitText, withOwnHtml } from "../shared/dom.js";
import { linkToFiles, playerParts, prepareComponent } from "../site/components.js";
import { loadPlotly } from "../site/frame.js";
import { elementsOf } from "../site/parts.js";

/** @import {Mounted} from "../site/components.js" */
/** @import {Choice, Values} from "../site/views.js" */
/** @import {Screen, Source, Stop} from "./stops.js" */
/**
 * @typedef {object} Context What a layer needs from the lecture.
 * @property {Source} source
 * @property {boolean} onSite
 * @property {(values: Values) => void} change Shows the current stop with these settings.
 * @property {(place: Values) => void} stand Is called with the player's place after each step.
 * @property {(event: KeyboardEvent) => void} onKey Takes the keys that are pressed inside a frame.
 * @property {() => void} retry
 */
/** @typedef {{element: HTMLElement, mount: () => Mounted[]}} Layer Call `mount` once the element is on the page. */

/** The pixels of the window's height that a player leaves to the lecture's bar. */
const RESERVED_HEIGHT = 62;
const RETRY_MS = 1000;
/** A lecture leaves out the parts with these keys: a page's tabs, and its row of settings. */
const LEFT_OUT = ["cc-tabs", "cc-lesson-tabs", "cc-settings"];

/**
 * Return the parts without those that lead to other sections or that the lecture's own settings replace.
 * @param {any[]} parts
 * @returns {any[]}
 */
const withoutTabs = (parts) =>
  parts
    .filter(({ key }) => !LEFT_OUT.includes(key))
    .map((part) => (part.parts ? { ...part, parts: withoutTabs(part.parts) } : part));

/** @param {Screen} screen */
export const hasPlayer = ({ parts }) => playerParts(parts ?? []).length > 0;

/**
 * Keep an element's type as large as fits the window. Its style sheet gives the largest size.
 * @param {HTMLElement} element
 * @returns {Mounted}
 */
function keepFitted(element) {
  const resizes = new ResizeObserver(() => fitText(element));
  resizes.observe(element);
  fitText(element);
  return { destroy: () => resizes.disconnect() };
}

/**
 * Build a slide: a heading, and what stands below it.
 * @param {string} title
 * @param {...Node} content
 * @returns {Layer}
 */
function slide(title, ...content) {
  const element = el("div", { class: "cc-title-slide" }, el("div", {}, el("h1", {}, title), ...content));
  return { element, mount: () => [keepFitted(element)] };
}

/**
 * Build a frame with the app's own page, for a page that needs its server all the time.
 * @param {string} title
 * @param {Screen} screen
 * @param {Context} context
 * @returns {Layer}
 */
function livePage(title, { page = "", values, place }, { source, onKey }) {
  const query = new URLSearchParams({ ...values, ...place });
  const frame = el("iframe", { title, src: `${source.addressOf(page)}?${query}` });
  frame.onload = () => {
    frame.contentDocument?.documentElement.setAttribute("data-in-lecture", "");
    frame.contentWindow?.addEventListener("keydown", onKey, { capture: true });
  };
  const element = el("div");

  // A frame that fails to load would stay empty for good. So it is added only once the server answers.
  async function addFrame() {
    const reply = await fetch(frame.src).catch(() => undefined);
    if (reply?.ok) return element.replaceChildren(frame);
    const message = "The app cannot be reached. Start it again, and this stop will appear.";
    element.replaceChildren(el("p", { class: "cc-say cc-say-lead", role: "alert" }, message));
    if (element.isConnected) setTimeout(addFrame, RETRY_MS);
  }
  function mount() {
    addFrame();
    return [];
  }
  return { element, mount };
}

/**
 * Build a view of one of the app's pages. If it has a player, only the player is shown.
 * @param {Screen} screen
 * @param {Values} place Where the player opens.
 * @param {Context} context
 * @returns {Promise<Layer>}
 */
async function recordedPage(screen, place, { source, onSite, change, stand }) {
  const values = screen.values ?? {};
  const parts = hasPlayer(screen) ? playerParts(screen.parts ?? []) : withoutTabs(screen.parts ?? []);
  // The lecture's switches, such as Predict, must not carry over to the page that it links to.
  const playerOptions = { link: place, reserved: RESERVED_HEIGHT, page: "lecture" };
  /** @type {ReturnType<typeof prepareComponent>[]} */
  const components = [];
  /** @type {import("../site/parts.js").Surroundings} */
  const surroundings = {
    values,
    choices: (name) => source.controls(screen).find((control) => control.name === name)?.choices ?? [],
    choose: (/** @type {Choice} */ choice) => change(source.valuesAfter(screen, choice)),
    open: (more) => change({ ...values, ...more }),
    isOpen: (more) => Object.entries(more).every(([name, value]) => values[name] === value),
    pages: [],
    mount(part, root) {
      root.style.setProperty("--chart-height", part.data.height ?? "");
      components.push(prepareComponent(part, root, { plotly: loadPlotly, stand }, playerOptions));
    },
  };
  // In a form of its own, a layer's radio buttons are not grouped with those of another layer.
  const element = el("form", { class: "cc-down" }, ...parts.flatMap((part) => elementsOf(part, surroundings)));
  element.classList.toggle("cc-magnified", !hasPlayer(screen));
  element.onsubmit = () => false;
  const mountFunctions = await Promise.all(components);

  function mount() {
    // The type gets its size first, so that each chart is drawn only once.
    const fitting = hasPlayer(screen) ? [] : [keepFitted(element)];
    const mounted = mountFunctions.map((mountComponent) => mountComponent());
    if (onSite) linkToFiles(element);
    return [...fitting, ...mounted];
  }
  return { element, mount };
}

/**
 * Build what a screen shows.
 * @param {Stop} stop
 * @param {Screen} screen
 * @param {Values} place Where a player opens.
 * @param {Context} context
 * @returns {Promise<Layer>}
 */
export async function buildLayer({ title, slide: html }, screen, place, context) {
  if (screen.error) {
    return slide(title, el("p", { role: "alert" }, screen.error), button("Try again", context.retry));
  }
  if (screen.parts) return recordedPage(screen, place, context);
  if (!screen.page) return slide(title, withOwnHtml("div", {}, html));
  if (!context.onSite) return livePage(title, screen, context);
  return slide(title, el("p", {}, "This stop needs the running app, so the course site leaves it out."));
}
