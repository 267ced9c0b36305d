// Every script that reaches into Streamlit's own markup, beside streamlit.css and ui/internals/.

const CONNECTION = "data-test-connection-state";

/** Streamlit's ordinary buttons. */
export const BUTTONS = "[data-testid=stButton] button";
export const PAGE_LINKS = `a:is([data-testid=stTopNavLink], [data-testid=stTopNavDropdownLink], [data-testid=stSidebarNavLink],
  [data-testid=stPageLink-NavLink])`;
/** The parts of its controls that change a setting when they are clicked. */
export const CHOICES = `[role=option], [data-testid=stButtonGroup] button, [data-testid=stNumberInput] button,
  [data-testid=stMultiSelect] button`;
export const SLIDERS = "[data-testid=stSlider] [role=group]";

const app = () => /** @type {HTMLElement} */ (document.querySelector(`[${CONNECTION}]`));

/** The course site and a lecture use the same components without Streamlit. */
export const isInApp = () => app() !== null;

export const isConnected = () => app().getAttribute(CONNECTION) === "CONNECTED";

/** Whether the server is building the page, or has yet to replace a part of the last one. */
export const isRunning = () =>
  app().dataset.testScriptState !== "notRunning" || document.querySelector("[data-stale=true]") !== null;

export const showsProgress = () => document.querySelector("[data-testid=stProgress]") !== null;

export const hasCrashed = () => document.querySelector("[data-testid=stException]") !== null;

/**
 * A selector for the elements whose key in Python starts with this text.
 * @param {string} start
 */
export const withKey = (start) => `[class*=st-key-${start}]`;

/**
 * The key that Python gave to the nearest element around this one.
 * @param {Element} element
 */
export const keyAround = (element) => element.closest(withKey(""))?.className.match(/st-key-\S+/)?.[0];

/**
 * Call `listener` whenever the connection to the server is lost or comes back.
 * @param {(connected: boolean) => void} listener
 */
export function onConnectionChange(listener) {
  let connected = true;
  new MutationObserver(() => {
    if (connected === isConnected()) return;
    connected = !connected;
    listener(connected);
  }).observe(app(), { attributeFilter: [CONNECTION] });
}

/** Close Streamlit's dialog about a lost connection whenever it opens, since it blocks the whole page. */
export function closeConnectionDialogs() {
  new MutationObserver(() => {
    const close = document.querySelector("[data-testid=stDialog] button[aria-label=Close]");
    if (close instanceof HTMLElement && !isConnected()) close.click();
  }).observe(document.body, { childList: true });
}

/**
 * Keep a swipe that starts on a slider from moving it. Streamlit jumps to wherever a finger lands, so it is not told
 * of a landing beside the handle. A tap still reaches it, as the mouse events that the browser sends afterwards.
 */
export function ignoreSwipesOnSliders() {
  /** @param {PointerEvent | TouchEvent} event */
  function hideLanding(event) {
    const target = /** @type {Element} */ (event.target);
    const byFinger = !("pointerType" in event) || event.pointerType === "touch";
    const onHandle = target.closest("[data-rac]:has(> div > input)") !== null;
    if (byFinger && target.closest(SLIDERS) && !onHandle) event.stopPropagation();
  }
  addEventListener("pointerdown", hideLanding, { capture: true });
  addEventListener("touchstart", hideLanding, { capture: true });
}
