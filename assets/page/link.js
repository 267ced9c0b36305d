// A link as students can open it.
import { el } from "../shared/dom.js";

/** @param {URL} link */
const isLoopback = ({ hostname }) => /^(localhost|127\.[\d.]+|\[::1\])$/.test(hostname);

/**
 * The link, and its QR code or why it has none.
 * @param {URL} own
 * @param {string | null} classAddress
 * @param {import("../shared/dom.js").Host} host
 */
export function forStudents(own, classAddress, host) {
  const link =
    classAddress && isLoopback(own) ? new URL(`${classAddress}/${own.pathname.split("/").pop()}${own.search}`) : own;
  const src = `${host.urls?.qr}?link=${encodeURIComponent(link.href)}`;
  const reach = isLoopback(link)
    ? el("p", {}, "This link opens only where the app runs. To serve a class, start the app with --host 0.0.0.0.")
    : el("img", { class: "cc-qr", alt: "QR code of the link", src });
  return { link, reach };
}
