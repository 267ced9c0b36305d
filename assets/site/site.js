// A page of the course site: it shows the prepared view that the address names, with the app's own components.
import { showResultsOfActions } from "../page/results.js";
import { copyLink, textToCopy, WRITE_GAP_MS } from "../shared/address.js";
import { button, el, presentButton, warn } from "../shared/dom.js";
import { keepingFocus, linkToFiles, playerParts, prepareComponent } from "./components.js";
import { loadParts, loadPlotly, pageData, prefersDark, readAddress, useTheme, warnAndStop } from "./frame.js";
import { elementsOf } from "./parts.js";
import { chapterOf, choicesOf, isPlace, viewAfter, viewAt } from "./views.js";

/** @import {PageIndex, Values, View} from "./views.js" */

/** Our header and controls take this many pixels less height than Streamlit's. */
const HEIGHT_SAVED = 30;
/** The pixels of the frame's height that an embedded player leaves free. */
const EMBEDDED_RESERVED_HEIGHT = 16;

/** @type {PageIndex & {pages: string[], opening: Values}} */
const index = pageData();
const { views, pages, opening } = index;
const main = /** @type {HTMLElement} */ (document.querySelector("main"));
/** Whether this page is a frame inside another page, and so shows only its player. */
const embedded = readAddress().embed === "on";

/** The view that is shown. */
let currentView = views[0];
/** The number of the latest call of `show`. The work of an earlier call is dropped. */
let latestShow = 0;
let addressTimer = 0;
/** The player's place, as the address holds it. @type {Values} */
let place = {};
/** The components on the page. @type {{destroy: () => void}[]} */
let mounted = [];
/** The keys that wait for the next view. @type {string[]} */
const heldKeys = [];

/** Return the link to the current view and the player's place, with any further values. */
function currentLink(moreValues = {}) {
  const query = new URLSearchParams({ ...currentView.values, ...place, ...moreValues });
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
 * Go to a view that the visitor chose. Only a change of chapter makes a new entry in the browser's history.
 * @param {View} view
 */
function chooseView(view) {
  if (view === currentView) return;
  writeAddress();
  if (chapterOf(view) !== chapterOf(currentView)) history.pushState(null, "", location.href);
  show(view, null);
}

/**
 * Return what the components of a view get from the site, in place of a server.
 * @param {number} thisShow The number of the call of `show` that they belong to.
 */
function hostFor(thisShow) {
  return {
    plotly: loadPlotly,
    // The pager sends the values of the view to turn to. Within a section, the other settings stay.
    send(/** @type {Values} */ values) {
      const [name, value] = Object.entries(values).find(([other]) => other !== "section") ?? [];
      const isSameSection = values.section === currentView.values.section;
      const target = isSameSection && name && value && viewAfter(views, currentView, name, value);
      chooseView(target || viewAt(views, values).view);
    },
    stand(/** @type {Values} */ newPlace) {
      if (thisShow !== latestShow) return;
      place = newPlace;
      if (!addressTimer) addressTimer = setTimeout(writeAddress, WRITE_GAP_MS);
    },
  };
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
  const allParts = await loadParts(view).catch(warnAndStop);
  const player = playerParts(allParts);
  const parts = embedded && player.length > 0 ? player : allParts;
  const host = hostFor(thisShow);
  /** @type {ReturnType<typeof prepareComponent>[]} */
  const components = [];
  /** @type {import("./parts.js").Surroundings} */
  const surroundings = {
    values: view.values,
    choices: (name) => choicesOf(index, view, name),
    choose: ({ view: target }) => target && chooseView(target),
    open: openNearestView,
    isOpen: (values) => viewAt(views, values).view === view,
    pages,
    mount(part, root) {
      if (embedded && part.module === "page/pager") return;
      const reserved = embedded ? EMBEDDED_RESERVED_HEIGHT : part.data.reserved - HEIGHT_SAVED;
      components.push(prepareComponent(part, root, host, { link: linkedPlace, reserved }));
    },
  };
  const elements = parts.flatMap((part) => elementsOf(part, surroundings));
  const mountFunctions = await Promise.all(components);
  if (thisShow !== latestShow) return;
  keepingFocus(() => {
    for (const component of mounted) component.destroy();
    main.replaceChildren(...elements);
    mounted = mountFunctions.map((mount) => mount());
  });
  linkToFiles(main);
  main.toggleAttribute("data-moving", false);
  for (const key of heldKeys.splice(0)) {
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true }));
  }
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

/**
 * Keep the keys of a clicker that come while the next view loads, and press them again when it is shown.
 * @param {KeyboardEvent} event
 */
function holdClicker(event) {
  if (!event.key.startsWith("Page") || !main.hasAttribute("data-moving")) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  if (!event.repeat) heldKeys.push(event.key);
}

useTheme();
document.body.classList.toggle("cc-embedded", embedded);
prefersDark.onchange = () => {
  useTheme();
  show(currentView, place);
};
const copyButton = button("Copy link", share, { class: "cc-copy-link" });
document.querySelector("header")?.append(el("div", { class: "cc-row" }, presentButton(), copyButton));
showResultsOfActions();
addEventListener("keydown", holdClicker, { capture: true });
addEventListener("popstate", followAddress);
addEventListener("pagehide", writeAddress);
followAddress();
