// On the projector: the puzzle's link and its QR code.
import { forStudents } from "../page/link.js";
import { el } from "../shared/dom.js";

/**
 * @param {HTMLElement} root
 * @param {{values: Record<string, string>, classAddress: string | null, small: boolean}} data
 * @param {import("../shared/dom.js").Host} host
 */
export function mount(root, { values, classAddress, small }, host) {
  const { link, reach } = forStudents(new URL(`?${new URLSearchParams(values)}`, location.href), classAddress, host);
  root.append(el("div", { class: `cc-invitation ${small ? "cc-small" : ""}` }, reach, el("p", {}, link.href)));
  return {};
}
