// Keeps the browser's address in step with the page, and copies it.
import { button, el, openDialog } from "./dom.js";

/** @typedef {{values: Record<string, string>, page: string, classHost: string | null}} Data */

/** @type {Record<string, string>} */
let fromServer = {};
/** @type {Map<string, Record<string, string>>} */
const fromComponents = new Map();
let path = location.pathname;
let pending = 0;
let lastWrite = -Infinity;

function currentLink() {
  const link = new URL(location.href);
  link.search = new URLSearchParams(Object.assign({}, fromServer, ...fromComponents.values())).toString();
  return link;
}

function write() {
  clearTimeout(pending);
  // Browsers refuse more than a few changes of address a second.
  const wait = lastWrite + 350 - performance.now();
  if (wait > 0) pending = setTimeout(write, wait);
  else if (location.pathname === path && currentLink().href !== location.href) {
    lastWrite = performance.now();
    history.replaceState(history.state, "", currentLink());
  }
}

/**
 * Put a component's own state, such as the player's step, in the address without a rerun.
 * @param {string} owner
 * @param {Record<string, string>} values
 */
export function keepInAddress(owner, values) {
  fromComponents.set(owner, values);
  write();
}

/** @param {string} host */
const isLoopback = (host) => /^(localhost|127\.[\d.]+|\[::1\])$/.test(host);

/**
 * @param {HTMLElement} root
 * @param {Data} data
 * @param {import("./dom.js").Host} host
 */
function share(root, data, host) {
  const link = currentLink();
  if (data.classHost && isLoopback(link.hostname)) {
    link.hostname = data.classHost.includes(":") ? `[${data.classHost}]` : data.classHost;
  }
  const box = el("input", { type: "text", readonly: true, value: link.href, "aria-label": "Link" });
  const status = el("p", { role: "status" });
  const reach = isLoopback(link.hostname)
    ? el("p", {}, "It opens on a computer that runs this app. To serve a class, start the app with --host 0.0.0.0.")
    : el("img", {
        class: "cc-qr",
        alt: "QR code of the link",
        src: `${host.urls?.qr}?link=${encodeURIComponent(link.href)}`,
      });
  openDialog(root, "Link to this picture", box, status, reach);
  box.select();
  // The clipboard API is withheld from plain http, which is how a classroom is served.
  const copied = document.execCommand("copy") ? "Copied." : "Press Ctrl+C to copy it.";
  const partial = data.values.own?.startsWith("not-carried")
    ? " It does not carry your graph, which is too large."
    : "";
  status.textContent = copied + partial;
}

/**
 * @param {HTMLElement} root
 * @param {Data} data
 * @param {import("./dom.js").Host} host
 */
export function mount(root, data, host) {
  root.append(button("Copy link", () => share(root, data, host), { class: "cc-copy-link" }));
  const update = (/** @type {Data} */ next) => {
    data = next;
    fromServer = data.values;
    path = location.pathname;
    write();
  };
  update(data);
  return { update };
}
