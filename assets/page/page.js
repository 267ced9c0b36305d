// On every page: passes each run of the server on to the tab, and copies the link.
import { copyLink } from "../shared/address.js";
import { button, el, presentButton } from "../shared/dom.js";
import { restoreDraft } from "./drafts.js";
import { forStudents } from "./link.js";
import { sweep } from "./stowage.js";
import { currentLink, follow } from "./tab.js";

/** @typedef {import("./tab.js").Shown & {classAddress: string | null}} Data */

let swept = false;

// A number box would keep the focus, and with it the next keys, though nobody is typing in it any more.
function leaveNumberBox() {
  const focused = document.activeElement;
  if (focused instanceof HTMLInputElement && focused.type === "number") setTimeout(() => focused.blur());
}
addEventListener("keydown", ({ key }) => /^(Enter|Page)/.test(key) && leaveNumberBox(), { capture: true });
addEventListener("click", ({ target }) => /** @type {Element} */ (target).closest("button") && leaveNumberBox());

/**
 * @param {HTMLElement} root
 * @param {Data} data
 * @param {import("../shared/dom.js").Host} host
 */
function share(root, data, host) {
  const { link, reach } = forStudents(currentLink(), data.classAddress, host);
  const partial = link.searchParams.get("own")?.startsWith("not-carried");
  copyLink(root, link, ...(partial ? [el("p", {}, "It does not carry your graph, which is too large.")] : []), reach);
}

/**
 * @param {HTMLElement} root
 * @param {Data} data
 * @param {import("../shared/dom.js").Host} host
 */
export function mount(root, data, host) {
  const fold = () => (settings.ariaExpanded = `${document.body.classList.toggle("cc-unfolded")}`);
  const settings = button("Settings", fold, { class: "cc-fold" });
  settings.ariaExpanded = `${document.body.classList.contains("cc-unfolded")}`;
  const copy = button("Copy link", () => share(root, data, host), { class: "cc-copy-link" });
  root.append(el("div", { class: "cc-row cc-page-buttons" }, settings, presentButton(), copy));
  const update = (/** @type {Data} */ next) => {
    data = next;
    if (!follow(data)) return;
    if (data.values) restoreDraft();
    if (!swept) sweep(JSON.stringify(data.work));
    swept = true;
  };
  update(data);
  return { update };
}
