// A page of the course site: it shows the prepared view that the address names, with the app's own components.
import { showResultsOfActions } from "../page/results.js";
import { copyLink, textToCopy, WRITE_GAP_MS } from "../shared/address.js";
import { button, el, presentButton, warn } from "../shared/dom.js";
import { plotly } from "../shared/plot.js";
import { unpacked } from "../shared/values.js";
import { elementsOf, MODULES } from "./parts.js";
import { isPlace, viewAfter, viewAt } from "./views.js";

/** @import {Values, View} from "./views.js" */

/** Our header and controls take this many pixels less height than Streamlit's. */
const HEIGHT_SAVED = 30;
/** The pixels of the frame's height that an embedded player leaves free. */
const EMBEDDED_RESERVED_HEIGHT = 16;

/** @type {{views: View[], labels: Record<string, Values>, pages: string[], opening: Values}} */
const { views, labels, pages, opening } = JSON.parse(document.getElementById("index")?.textContent ?? "");
const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const readAddress = () => Object.fromEntries(new URLSearchParams(location.search));
/** Whether this page is a frame inside another page, and so shows only its player. */
const embedded = readAddress().embed === "on";
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

/** The view that is shown. It is undefined on a page that has no views. */
let currentView = views[0];
/** The number of the latest call of `show`. The work of an earlier call is dropped. */
let latestShow = 0;
let addressTimer = 0;
/** The player's place, as the address holds it. @type {Values} */
let place = {};
/** The components on the page. @type {{destroy: () => void}[]} */
let mounted = [];
/** Every script that has been asked for, by its address. @type {Map<string, Promise<any>>} */
const scripts = new Map();

/**
 * Load a script once, and resolve with its element.
 * If it fails, warn the visitor. That promise never resolves, but the next call tries again.
 * @param {string} src
 */
function loadScript(src) {
  const loading = new Promise((resolve) => {
    if (scripts.has(src)) {
      resolve(scripts.get(src));
      return;
    }
    const element = el("script", { src, onload: () => resolve(element) });
    element.onerror = () => {
      scripts.delete(src);
      warn("Part of this page did not load. Check the connection, and reload.");
    };
    document.head.append(element);
  });
  scripts.set(src, loading);
  return loading;
}

function loadPlotly() {
  const src = document.querySelector("[data-plotly]")?.getAttribute("data-plotly");
  return loadScript(`${src}`).then(plotly);
}

/** Return the link to the current view and the player's place, with any further values. */
function currentLink(moreValues = {}) {
  const query = new URLSearchParams({ ...currentView?.values, ...place, ...moreValues });
  const link = new URL(location.href);
  link.search = `${query}`;
  return link;
}

/** Put the current link in the address now, in place of any write that was planned. */
function writeAddress() {
  clearTimeout(addressTimer);
  addressTimer = 0;
  history.replaceState(null, "", currentLink(embedded ? { embed: "on" } : {}));
}

/**
 * Go to the view that agrees best with these settings.
 * @param {Values} values
 */
const openNearestView = (values) => chooseView(viewAt(views, values).view);

/**
 * Go to a view that the visitor chose. Only a change of section makes a new entry in the browser's history.
 * @param {View} view
 */
function chooseView(view) {
  if (view === currentView) return;
  writeAddress();
  if (view.values.section !== currentView.values.section) history.pushState(null, "", location.href);
  show(view, null);
}

/**
 * Return what the components of a view get from the site, in place of a server.
 * @param {number} thisShow The number of the call of `show` that they belong to.
 */
function hostFor(thisShow) {
  return {
    plotly: loadPlotly,
    // The pager sends the section to turn to.
    send: (/** @type {string} */ section) => openNearestView({ section }),
    stand(/** @type {Values} */ newPlace) {
      if (thisShow !== latestShow) return;
      place = newPlace;
      if (!addressTimer) addressTimer = setTimeout(writeAddress, WRITE_GAP_MS);
    },
  };
}

/**
 * Get a component's data ready, and return a function that mounts it. Whatever needs a server is switched off.
 * @param {any} part
 * @param {HTMLElement} root
 * @param {ReturnType<typeof hostFor>} host
 * @param {Values | null} linkedPlace
 */
async function prepareComponent({ module, data, packed }, root, host, linkedPlace) {
  if (module === "player/player") {
    const scene = await unpacked(packed.scene);
    const reserved = embedded ? EMBEDDED_RESERVED_HEIGHT : data.reserved - HEIGHT_SAVED;
    data = { ...data, scene, link: linkedPlace, steerable: false, reserved };
  } else if (module === "chart/chart" || module === "player/many-seeds") {
    data = { ...data, clickable: false };
  } else if (module === "notes/notes") {
    data = { notes: await unpacked(packed.notes) };
  }
  return () => MODULES[module](root, data, host);
}

/**
 * Return the settings of a control that lead from a view to a prepared view.
 * @param {View} view
 * @param {string} name
 */
function choicesOf(view, name) {
  return Object.entries(labels[name]).flatMap(([value, label]) => {
    const target = viewAfter(views, view, name, value);
    return target ? [{ value, label, view: target }] : [];
  });
}

/**
 * Replace the page's content, and mount the new components. The keyboard's focus stays on the same control.
 * @param {Node[]} elements
 * @param {(() => {destroy: () => void})[]} mountFunctions
 */
function replaceContent(elements, mountFunctions) {
  const focused = document.activeElement;
  const controlName = focused?.matches(":focus-visible") ? focused.getAttribute("data-control") : null;
  for (const component of mounted) component.destroy();
  const lonePlayer = embedded ? el("div", {}, ...elements).querySelector("[data-module='player/player']") : null;
  if (lonePlayer) main.replaceChildren(lonePlayer);
  else main.replaceChildren(...elements);
  mounted = mountFunctions.map((mount) => mount());
  // The app's own text links to pages by their names, and here each page is a file.
  for (const link of main.querySelectorAll('a[href^="why?"], a[href^="notes#"]')) {
    link.setAttribute("href", `${link.getAttribute("href")}`.replace(/^\w+/, "$&.html"));
  }
  if (controlName) {
    const control = main.querySelector(`[data-control="${CSS.escape(controlName)}"]`);
    if (control instanceof HTMLElement) control.focus();
  }
}

/**
 * Load a view and show it. The old view stays on the screen until the new one is ready.
 * @param {View} view
 * @param {Values | null} linkedPlace Where the address puts the player.
 */
async function show(view, linkedPlace) {
  latestShow += 1;
  const thisShow = latestShow;
  currentView = view;
  place = linkedPlace ?? {};
  writeAddress();
  main.toggleAttribute("data-moving", true);
  // The script leaves the parts of its views on its own element.
  const script = await loadScript(view.file);
  const parts = script.views[view.at];
  const host = hostFor(thisShow);
  /** @type {ReturnType<typeof prepareComponent>[]} */
  const components = [];
  /** @type {import("./parts.js").Surroundings} */
  const surroundings = {
    values: view.values,
    options: (name) => choicesOf(view, name),
    show: chooseView,
    open: openNearestView,
    isOpen: (values) => viewAt(views, values).view === view,
    pages,
    mount(part, root) {
      if (embedded && part.module === "page/pager") return;
      components.push(prepareComponent(part, root, host, linkedPlace));
    },
  };
  const elements = parts.flatMap((/** @type {any} */ part) => elementsOf(part, surroundings));
  const mountFunctions = await Promise.all(components);
  if (thisShow !== latestShow) return;
  replaceContent(elements, mountFunctions);
  main.toggleAttribute("data-moving", false);
}

/** Show the view that the address names. If the site does not hold it, show the nearest view and drop the place. */
function followAddress() {
  const address = readAddress();
  const { view, exact } = viewAt(views, location.search ? address : opening);
  // A link within the notes changes only the end of the address, and the browser follows it by itself.
  if (main.querySelector(".cc-notes")) return;
  if (!exact) warn("This site does not hold that link’s settings, so the nearest are shown. The app can show any.");
  const placeEntries = Object.entries(address).filter(([name, value]) => isPlace(name, value));
  const linkedPlace = exact && placeEntries.length > 0 ? Object.fromEntries(placeEntries) : null;
  show(view, linkedPlace);
}

/** Copy the link to this view. If the view has a player, also show the HTML that embeds it. */
function share() {
  const extras = [];
  if (main.querySelector(".cc-player")) {
    const frame = el("iframe", {
      src: currentLink({ embed: "on" }),
      title: "Player",
      allow: "fullscreen",
      style: "width: 100%; height: 620px; border: 0",
    });
    extras.push(textToCopy("To embed the player in a page", frame.outerHTML));
  }
  copyLink(document.body, currentLink(), ...extras);
}

/** Use the system's light or dark theme. */
function followTheme() {
  document.body.dataset.theme = prefersDark.matches ? "dark" : "light";
}

followTheme();
document.body.classList.toggle("cc-embedded", embedded);
prefersDark.onchange = () => {
  followTheme();
  if (currentView) show(currentView, place);
};
if (currentView) {
  const copyButton = button("Copy link", share, { class: "cc-copy-link" });
  document.querySelector("header")?.append(el("div", { class: "cc-row" }, presentButton(), copyButton));
  showResultsOfActions();
  addEventListener("popstate", followAddress);
  addEventListener("pagehide", writeAddress);
  followAddress();
}
