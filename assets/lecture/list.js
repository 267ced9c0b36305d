// The list of the lectures, on the app's page.
import { withOwnHtml } from "../shared/dom.js";

/**
 * Show the list.
 * @param {HTMLElement} root
 * @param {string} html It comes from topics/lectures/catalogue.py, which has escaped the lecturers' text.
 */
export function mount(root, html) {
  root.append(withOwnHtml("div", {}, html));
}
