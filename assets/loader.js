// The one Streamlit component: it loads a module from assets/ and keeps it mounted across reruns.
// A module exports mount(root, data, host), which may return update(data) and destroy().

/** @typedef {import("./dom.js").Host} Host */
/** @typedef {{update?: (data: any) => void, destroy?: () => void}} Mounted */
/** @typedef {{root: HTMLElement, host: Host, mounted?: Mounted, shown?: string, turn: number}} Slot */

/** @type {WeakMap<HTMLElement, Slot>} */
const slots = new WeakMap();
/** @type {Map<string, Promise<any>>} */
const loading = new Map();

/**
 * @param {string} url
 * @param {() => Promise<any>} load
 */
function once(url, load) {
  if (!loading.has(url)) loading.set(url, load());
  return /** @type {Promise<any>} */ (loading.get(url));
}

/**
 * @param {string} tag
 * @param {object} properties
 */
function addToHead(tag, properties) {
  return new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement(tag), properties, { onload, onerror }));
  });
}

/** @param {string} href */
const stylesheet = (href) => once(href, () => addToHead("link", { rel: "stylesheet", href }));

/** @param {string} src */
const plotly = (src) => once(src, () => addToHead("script", { src }).then(() => Reflect.get(window, "Plotly")));

/** @param {HTMLElement} element */
function themeOf(element) {
  const [red, green, blue] = (getComputedStyle(element).color.match(/\d+/g) ?? []).map(Number);
  return red + green + blue > 384 ? "dark" : "light";
}

/** @param {{data: any, parentElement: HTMLElement, setTriggerValue: (name: string, value: any) => void}} component */
export default function ({ data: { module, urls, key, data }, parentElement, setTriggerValue }) {
  const send = (/** @type {any} */ message) => setTriggerValue("message", message);
  /** @type {Slot} */
  const slot = slots.get(parentElement) ?? {
    root: parentElement.appendChild(Object.assign(document.createElement("div"), { className: "cc" })),
    host: { key, urls, send, plotly: () => plotly(urls.plotly) },
    turn: 0,
  };
  slots.set(parentElement, slot);
  slot.host.send = send;
  const turn = ++slot.turn;
  // Plotly is the longest wait of a first visit, so it loads beside the module and not after it.
  if (["player", "chart", "grouping"].includes(module)) slot.host.plotly();

  Promise.all([
    import(new URL(`${urls.assets}/${module}.js`, location.href).href),
    stylesheet(`${urls.assets}/theme.css`),
    stylesheet(`${urls.assets}/${module}.css`),
  ]).then(([{ mount }]) => {
    const theme = themeOf(parentElement);
    const shown = theme + JSON.stringify(data);
    if (turn !== slot.turn || shown === slot.shown) return;
    slot.shown = shown;
    slot.root.dataset.theme = theme;
    if (slot.mounted?.update) return slot.mounted.update(data);
    slot.mounted?.destroy?.();
    slot.root.replaceChildren();
    slot.mounted = mount(slot.root, data, slot.host);
  });

  // Streamlit may call this between reruns too, so look whether the element has really gone.
  return () =>
    setTimeout(() => {
      if (parentElement.isConnected || !slots.delete(parentElement)) return;
      slot.turn++;
      slot.mounted?.destroy?.();
    });
}
