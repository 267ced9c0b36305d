// Mounts the app's own components on a page that has no Streamlit: a page of the course site, or a lecture.
import { mount as chart } from "../chart/chart.js";
import { mount as grouping } from "../lesson/grouping.js";
import { mount as notes } from "../notes/notes.js";
import { mount as pager } from "../page/pager.js";
import { mount as manySeeds } from "../player/many-seeds.js";
import { mount as player } from "../player/player.js";
import { mount as practice } from "../practice/practice.js";
import { memo, unpacked } from "../shared/values.js";

/** @import {Host} from "../shared/dom.js" */
/** @typedef {{module: string, data: any, packed: Record<string, string> | null}} ComponentPart */
/** @typedef {{destroy: () => void, playback?: import("../player/playback.js").Playback}} Mounted */

/**
 * The `mount` function of each component that can be shown without Streamlit.
 * @type {Record<string, (root: HTMLElement, data: any, host: any) => Mounted>}
 */
const MODULES = {
  "chart/chart": chart,
  "lesson/grouping": grouping,
  "notes/notes": notes,
  "page/pager": pager,
  "player/many-seeds": manySeeds,
  "player/player": player,
  "practice/practice": practice,
};

/** Return a promise of a component's data, with its packed texts unpacked and whatever needs a server switched off. */
export const dataOf = memo(async (/** @type {ComponentPart} */ { data, packed }) => {
  if (typeof data !== "object") return data;
  const texts = Object.entries(packed ?? {}).map(async ([name, text]) => [name, await unpacked(text)]);
  return { ...data, ...Object.fromEntries(await Promise.all(texts)), clickable: false, steerable: false };
});

/**
 * Get a component's data ready, and return a function that mounts it.
 * @param {ComponentPart} part
 * @param {HTMLElement} root
 * @param {Host} host
 * @param {object} playerOptions If the component is a player or holds one, these replace some of its data.
 */
export async function prepareComponent(part, root, host, playerOptions) {
  const data = await dataOf(part);
  const hasPlayer = ["player/player", "practice/practice"].includes(part.module);
  return () => MODULES[part.module](root, hasPlayer ? { ...data, ...playerOptions } : data, host);
}

/**
 * Return all the components among some parts.
 * @param {any[]} parts
 * @returns {ComponentPart[]}
 */
export const componentsIn = (parts) => parts.flatMap((part) => (part.module ? [part] : componentsIn(part.parts ?? [])));

/**
 * Return the parts that make up a view's player, without all that stands around it. There are none without a player.
 * @param {any[]} parts
 */
export const playerParts = (parts) => componentsIn(parts).filter(({ module }) => module.startsWith("player/"));

/**
 * Call `replace`, and then give the keyboard's focus back to the control of the same name that had it.
 * @param {() => void} replace
 */
export function keepingFocus(replace) {
  const focused = document.activeElement;
  const name = focused?.matches(":focus-visible") ? focused.getAttribute("data-control") : null;
  replace();
  const control = name && document.querySelector(`[data-control="${CSS.escape(name)}"]:not([inert] *)`);
  if (control instanceof HTMLElement) control.focus();
}

/**
 * Mend the links in the app's own text, which name pages. On the site each page is a file.
 * @param {Element} root
 */
export function linkToFiles(root) {
  for (const link of root.querySelectorAll('a[href^="why?"], a[href^="notes#"]')) {
    link.setAttribute("href", `${link.getAttribute("href")}`.replace(/^\w+/, "$&.html"));
  }
}
