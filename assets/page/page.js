// The component that every page has. It passes each run of the server on to tab.js, and shows the page's buttons.
import { copyLink } from "../shared/address.js";
import { bringIntoView, button, el, presentButton } from "../shared/dom.js";
import { showResultsOfActions } from "./results.js";
import { holdEarlyActions, noteRun } from "./actions.js";
import { restoreDraft } from "./drafts.js";
import { forStudents } from "./link.js";
import { explainOutages } from "./outage.js";
import { removeOldContent } from "./storage.js";
import { ignoreSwipesOnSliders, withKey } from "./streamlit.js";
import { currentLink, follow } from "./tab.js";

/**
 * @typedef {object} Extras
 * @property {string | null} classAddress The address at which the class reaches the app.
 * @property {string[]} lecturerOnly Values of the address that a link for students leaves out.
 * @property {number | null} receipt See actions.js.
 * @typedef {import("./tab.js").Shown & Extras} Data
 */

/** Whether old content has been removed from the browser's storage since the page loaded. */
let hasRemovedOldContent = false;

showResultsOfActions(); // This comes first, since a click that is held back reaches no later listener.
holdEarlyActions();
explainOutages();
ignoreSwipesOnSliders();

/** Take the focus from a number box. It would otherwise get the next keys, though nobody is typing in it any more. */
function leaveNumberBox() {
  const focused = document.activeElement;
  if (focused instanceof HTMLInputElement && focused.type === "number") setTimeout(() => focused.blur());
}
addEventListener(
  "keydown",
  ({ key }) => {
    if (/^(Enter|Page)/.test(key)) leaveNumberBox();
  },
  { capture: true },
);
addEventListener("click", ({ target }) => {
  const clickedButton = /** @type {Element} */ (target).closest("button");
  if (clickedButton) leaveNumberBox();
});

/**
 * Fold or unfold a player's settings on a phone. They stand at the top of the page, which may be far above.
 * @param {HTMLElement} toggle
 */
function toggleSettings(toggle) {
  const unfolded = document.body.classList.toggle("cc-unfolded");
  toggle.ariaExpanded = `${unfolded}`;
  if (unfolded) bringIntoView(document.querySelector(withKey("cc-settings")));
}

/**
 * Copy the link that students should open, and show it with its QR code.
 * @param {HTMLElement} root
 * @param {Data} data
 * @param {import("../shared/dom.js").Host} host
 */
function share(root, data, host) {
  const ownLink = currentLink();
  for (const name of data.lecturerOnly) ownLink.searchParams.delete(name);
  const { link, reach } = forStudents(ownLink, data.classAddress, host);
  const lacksGraph = link.searchParams.get("own")?.startsWith("not-carried");
  const notes = [];
  if (lacksGraph) notes.push(el("p", {}, "The link does not carry your graph, which is too large."));
  if (data.lecturerOnly.length) notes.push(el("p", {}, "The link opens the students’ view, not this screen."));
  copyLink(root, link, ...notes, reach);
}

/**
 * Show the buttons Settings, Present and Copy link. The returned `update` takes in each later run of the server.
 * @param {HTMLElement} root
 * @param {Data} data
 * @param {import("../shared/dom.js").Host} host
 */
export function mount(root, data, host) {
  const settings = button("Settings", () => toggleSettings(settings), { class: "cc-fold", "data-needs-no-run": true });
  settings.ariaExpanded = `${document.body.classList.contains("cc-unfolded")}`;
  const copy = button("Copy link", () => share(root, data, host), { class: "cc-copy-link" });
  root.append(el("div", { class: "cc-row cc-page-buttons" }, settings, presentButton(), copy));

  /** @param {Data} newData */
  function update(newData) {
    data = newData;
    const isUpToDate = follow(data);
    if (!isUpToDate) return;
    if (data.values) {
      noteRun(data.receipt);
      restoreDraft();
    }
    if (!hasRemovedOldContent) removeOldContent(JSON.stringify(data.work));
    hasRemovedOldContent = true;
  }
  update(data);
  return { update };
}
