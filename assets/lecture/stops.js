// Loads what the stops of a lecture show, from the app or from the site's files, and says how a stop can be changed.
import { componentsIn, dataOf } from "../site/components.js";
import { loadParts } from "../site/frame.js";
import { choicesOf, viewAt } from "../site/views.js";

/** @import {Choice, PageIndex, Values} from "../site/views.js" */
/**
 * @typedef {object} Stop
 * @property {string} title
 * @property {string} slide The HTML of a title slide.
 * @property {string} [link] In the app, the page that it shows.
 * @property {string} steps The list of steps, as the lecture's file gives it.
 * @property {any[]} [screens] On the site, where the parts of its screens are.
 */
/** @typedef {{kind: string, label: string, options: Values, resets: string[]}} Widget */
/**
 * @typedef {object} Screen One thing on the projector. Without a `page`, it is a title slide.
 * @property {string} [page]
 * @property {Values} [values]
 * @property {any[] | null} [parts] A page without parts needs the running app.
 * @property {Record<string, Widget>} [widgets] Only the app sends these.
 * @property {number[] | null} [steps]
 * @property {Values} [place]
 * @property {string} [error] Why the stop cannot be shown.
 */
/** @typedef {{name: string, label: string, choices: Choice[] | null}} Control A number box has no choices. */
/**
 * @typedef {object} Source
 * @property {(stop: Stop, change: string) => Promise<Screen[]>} load `change` is a link with other settings, or "".
 * @property {(screen: Screen) => Control[]} controls
 * @property {(screen: Screen, choice: Choice) => Values} valuesAfter Returns the settings that a choice leads to.
 * @property {(page: string) => string} addressOf
 */

const STILL_WORKING = 202;

/**
 * Return the source that asks the app for each stop, with any settings.
 * @param {string} route
 * @returns {Source}
 */
export function appSource(route) {
  /** @type {Source["load"]} */
  async function load(stop, change) {
    const query = new URLSearchParams({ link: change || `${stop.link}`, steps: change ? "" : stop.steps });
    const reply = await fetch(`${route}?${query}`).catch(() => undefined);
    if (!reply) throw new Error("The app cannot be reached. Start it again, and then try again.");
    if (reply.status === STILL_WORKING) return load(stop, change);
    if (!reply.ok) throw new Error(await reply.text());
    return reply.json();
  }
  return {
    load,
    controls: ({ widgets = {} }) =>
      Object.entries(widgets).map(([name, { kind, label, options }]) => {
        const choices = Object.entries(options).map(([value, text]) => ({ name, value, label: text }));
        return { name, label, choices: kind === "number" ? null : choices };
      }),
    valuesAfter({ values = {}, widgets = {} }, { name, value }) {
      const kept = Object.entries(values).filter(([other]) => other !== name && !widgets[name].resets.includes(other));
      return Object.fromEntries(value ? [...kept, [name, value]] : kept);
    },
    addressOf: (page) => (page === "lesson" ? "./" : page),
  };
}

/**
 * Return the source that reads the course site's files. It offers only the settings that the site holds.
 * @param {Record<string, PageIndex>} prepared
 * @returns {Source}
 */
export function siteSource(prepared) {
  /** @param {string} link */
  function screenAt(link) {
    const [page, query] = link.split("?");
    const { view } = viewAt(prepared[page].views, Object.fromEntries(new URLSearchParams(query)));
    return { page, ...view };
  }
  return {
    load(stop, change) {
      const screens = change ? [screenAt(change)] : (stop.screens ?? []);
      return Promise.all(screens.map(async (each) => (each.file ? { ...each, parts: await loadParts(each) } : each)));
    },
    controls(/** @type {any} */ screen) {
      const index = prepared[screen.page];
      const controls = Object.entries(index?.controls ?? {}).filter(([name]) => name in (screen.values ?? {}));
      return controls
        .map(([name, { label }]) => ({ name, label, choices: choicesOf(index, screen, name) }))
        .filter(({ choices }) => choices.length > 1);
    },
    valuesAfter: (_, { view }) => view?.values ?? {},
    addressOf: (page) => (page === "lesson" ? "index.html" : `${page}.html`),
  };
}

/**
 * Return a function that gives the screens of a stop, and loads each stop only once.
 * It never fails. A stop that cannot be loaded gets a screen with the `error`, and is tried again the next time.
 * @param {Source} source
 * @param {Stop[]} stops
 */
export function stopLoader(source, stops) {
  /** @type {Map<string, Promise<Screen[]>>} */
  const loads = new Map();

  /** @type {(stop: Stop, change: string) => Promise<Screen[]>} */
  async function load(stop, change) {
    if (!stop.link && !stop.screens) return [{}];
    const screens = await source.load(stop, change);
    await Promise.all(screens.flatMap(({ parts }) => componentsIn(parts ?? []).map(dataOf)));
    return screens;
  }

  /** @type {(stopIndex: number, change?: string) => Promise<Screen[]>} */
  return (stopIndex, change = "") => {
    const key = `${stopIndex} ${change}`;
    const loading =
      loads.get(key) ??
      load(stops[stopIndex], change).catch((error) => {
        loads.delete(key);
        return [{ error: error.message }];
      });
    loads.set(key, loading);
    return loading;
  };
}
