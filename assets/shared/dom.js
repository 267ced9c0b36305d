// Small helpers that build and show elements, for every component.

/** How long the browser has to start a download, before its content is released. */
const DOWNLOAD_LIFETIME_MS = 60_000;
/** Text that does not fit shrinks in steps of this share of its full size, but stays above `MIN_TEXT_SCALE`. */
const TEXT_SCALE_STEP = 0.08;
const MIN_TEXT_SCALE = 0.6;

/**
 * What a component gets from its surroundings. Offline there is no server, so there is no `urls` and no `send`.
 * @typedef {object} Host
 * @property {() => Promise<any>} plotly Loads Plotly.
 * @property {Record<string, string>} [urls] The addresses of the server's routes, by name.
 * @property {(message: any) => void} [send] Sends a message to `on_message` in Python, and reruns the page.
 * @property {(place: Record<string, string>) => void} [stand] Is called with the player's place after each change.
 */

/**
 * Create an element. Children that are strings become text, never markup.
 * An attribute named `on…` becomes a listener. One that is `false` or `undefined` is left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, any>} [attributes]
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value !== undefined) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children);
  return element;
}

/**
 * Create an element that holds HTML from our own server. The server has escaped any text of a user in it.
 * @param {keyof HTMLElementTagNameMap} tag
 * @param {Record<string, any>} attributes
 * @param {string} html
 */
export function withOwnHtml(tag, attributes, html) {
  const element = el(tag, attributes);
  // eslint-disable-next-line no-restricted-properties
  element.innerHTML = html;
  return element;
}

/**
 * Create a button that calls `onclick`.
 * @param {Node | string} label
 * @param {() => void} onclick
 * @param {Record<string, any>} [attributes]
 */
export const button = (label, onclick, attributes = {}) =>
  el("button", { type: "button", onclick, ...attributes }, label);

/**
 * Scroll as little as it takes to show an element, or its top if it is taller than the screen.
 * @param {Element | null | undefined} element
 */
export function bringIntoView(element) {
  if (!element) return;
  element.scrollIntoView({ block: "nearest" });
  if (element.getBoundingClientRect().top < 0) element.scrollIntoView({ block: "start" });
}

/**
 * Shrink an element's text until it fits, so that a long text does not move the picture.
 * @param {HTMLElement} element
 */
export function fitText(element) {
  element.style.removeProperty("--fit");
  const overflows = () =>
    element.scrollHeight > element.clientHeight + 1 || element.scrollWidth > element.clientWidth + 1;
  for (let scale = 1 - TEXT_SCALE_STEP; overflows() && scale > MIN_TEXT_SCALE; scale -= TEXT_SCALE_STEP) {
    element.style.setProperty("--fit", `${scale}`);
  }
}

/** Fill the screen with the whole document, so that it stays full when one section follows another. */
function present() {
  // A touch screen has no Esc key.
  if (!document.querySelector(".cc-leave")) {
    const leave = button("Leave Present", () => document.exitFullscreen(), {
      class: "cc-leave",
      "data-needs-no-run": true,
    });
    document.body.append(leave);
  }
  document.documentElement.requestFullscreen();
}

/** Create the button that fills the screen. It is hidden if the browser does not allow that. */
export const presentButton = () =>
  button("Present", present, {
    title: "Full screen, with large type. Esc leaves it",
    hidden: !document.fullscreenEnabled,
    "data-needs-no-run": true,
  });

/**
 * Open a modal dialog that removes itself when closed.
 * @param {HTMLElement} root
 * @param {string} title
 * @param {...Node} content
 */
export function openDialog(root, title, ...content) {
  const dialog = el("dialog", { "aria-label": title, onclose: () => dialog.remove() });
  dialog.append(
    el("h2", {}, title),
    ...content,
    button("Close", () => dialog.close()),
  );
  root.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Show a warning above the page, until the visitor closes it.
 * @param {string} text
 * @returns {HTMLElement | undefined} The warning, unless the page shows these words already.
 */
export function warn(text) {
  let box = document.querySelector("div.cc-warnings");
  if (!box) {
    box = el("div", { class: "cc-warnings" });
    document.body.append(box);
  }
  if (box.textContent.includes(text)) return undefined;
  const closeButton = button("Close", () => warning.remove());
  const warning = el("p", { class: "cc-warning", role: "alert" }, el("span", {}, text), closeButton);
  box.append(warning);
  return warning;
}

/**
 * Have the browser save `content` as a file.
 * @param {string} fileName
 * @param {Blob} content
 */
export function download(fileName, content) {
  const href = URL.createObjectURL(content);
  el("a", { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_LIFETIME_MS);
}
