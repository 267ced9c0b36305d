// What the app and the course site do alike with their address.
import { el, openDialog } from "./dom.js";

// Browsers refuse more than a few changes of address a second.
export const WRITE_GAP_MS = 350;

/**
 * @param {string} label
 * @param {string} value
 */
export const textToCopy = (label, value) =>
  el("label", {}, label, el("input", { type: "text", readonly: true, value }));

/**
 * Copy a link, and show it above anything `more`.
 * @param {HTMLElement} root
 * @param {URL} link
 * @param {...Node} more
 */
export function copyLink(root, link, ...more) {
  const [box, status] = [textToCopy("Link", link.href), el("p", { role: "status" })];
  openDialog(root, "Link to this picture", box, status, ...more);
  box.querySelector("input")?.select();
  // The clipboard API is withheld from plain http, which is how a classroom is served.
  status.textContent = document.execCommand("copy") ? "Copied." : "Press Ctrl+C to copy it.";
}
