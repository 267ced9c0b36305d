// A picture whose nodes are buttons. They are reused, so a redraw in the middle of a click does not lose it.
import { el } from "../shared/dom.js";
import { plotlyAfterPaint } from "../shared/plot.js";
import { Stage } from "./stage.js";

/** @import {Drawing, Frame, Point} from "./drawing.js" */
/** @typedef {[number, number]} Place Within the unit square. */
/** @typedef {{name: string, text: string, spoken: string, place: Place, style?: string}} Face */
/** @typedef {(frame: Frame, at: (place: number[]) => Point) => Drawing} Lines */

const DRAG_PIXELS = 10;
const OVERHANG = 8; // Of the stage, so that a line along the board's side is whole.

/**
 * @param {import("../shared/dom.js").Host} host
 * @param {(node: number) => void} tap
 * @param {{tapSpace?: (place: Place) => void, drag?: (node: number, place: Place, first: boolean) => void}} [more]
 */
export function createBoard(host, tap, { tapSpace, drag } = {}) {
  let drawLines = () => {};
  const stage = new Stage(() => drawLines());
  Object.assign(stage.element, { inert: true, style: `position: absolute; inset: -${OVERHANG}px` });
  const area = el("div", { "data-moving": true }, stage.element);
  const element = el("div", { class: "cc-board", role: "group", "aria-label": "Nodes", tabindex: -1 }, area);
  plotlyAfterPaint(host).then(() => {
    area.removeAttribute("data-moving");
    drawLines();
  });
  /** @type {HTMLButtonElement[]} */
  const nodes = [];
  let [tabStop, pressedSpace, order] = [0, false, [0]];

  /** @type {(event: MouseEvent) => Place} */
  function placeOf({ clientX, clientY }) {
    const box = area.getBoundingClientRect();
    const within = (/** @type {number} */ share) => Math.min(1, Math.max(0, share));
    return [within((clientX - box.left) / box.width), within((clientY - box.top) / box.height)];
  }
  const onSpace = (/** @type {Event} */ { target }) => !(target instanceof HTMLButtonElement);
  element.addEventListener("pointerdown", (event) => (pressedSpace = onSpace(event)));
  element.onclick = (event) => pressedSpace && onSpace(event) && tapSpace?.(placeOf(event));

  /** @param {number} index */
  function createNode(index) {
    const node = el("button", { type: "button" });
    /** @type {PointerEvent | undefined} */
    let press;
    let dragged = false;
    node.onpointerdown = (event) => {
      [press, dragged] = [event, false];
      node.setPointerCapture(event.pointerId);
    };
    node.onlostpointercapture = () => (press = undefined);
    node.onpointermove = (event) => {
      if (!drag || !press || (!dragged && Math.hypot(event.x - press.x, event.y - press.y) < DRAG_PIXELS)) return;
      drag(index, placeOf(event), !dragged);
      dragged = true;
    };
    // A click made by a key has a detail of 0, and is never the end of a drag.
    node.onclick = ({ detail }) => (!dragged || detail === 0) && tap(index);
    node.onfocus = () => setTabStop(index);
    node.onkeydown = (event) => {
      const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
      if (!step) return;
      event.preventDefault();
      focus(order.at((order.indexOf(index) + step) % nodes.length));
    };
    return area.appendChild(node);
  }

  /** @param {number} index */
  function setTabStop(index) {
    tabStop = Math.max(0, Math.min(index, nodes.length - 1));
    nodes.forEach((node, i) => (node.tabIndex = i === tabStop ? 0 : -1));
  }
  const focus = (index = tabStop) => (nodes[index] ?? element).focus({ preventScroll: true });

  /**
   * @param {Face[]} faces
   * @param {number | null} chosen
   * @param {Lines} lines
   */
  function draw(faces, chosen, lines, arrowOrder = [...faces.keys()]) {
    const hadFocus = element.contains(document.activeElement);
    while (nodes.length > faces.length) nodes.pop()?.remove();
    while (nodes.length < faces.length) nodes.push(createNode(nodes.length));
    faces.forEach(({ name, text, spoken, place: [x, y], style = "" }, i) => {
      if (nodes[i].textContent !== text) nodes[i].textContent = text;
      nodes[i].dataset.node = name;
      Object.assign(nodes[i], { title: name, ariaLabel: spoken, ariaPressed: `${i === chosen}` });
      nodes[i].style.cssText = `left: ${100 * x}%; top: ${100 * y}%; ${style}`;
    });
    setTabStop(tabStop);
    if (hadFocus && !element.contains(document.activeElement)) focus();
    order = arrowOrder;
    const pixels = (/** @type {number} */ share, /** @type {number} */ size) =>
      OVERHANG + share * (size - 2 * OVERHANG);
    drawLines = () =>
      stage.draw("", (frame) => lines(frame, ([x, y]) => ({ x: pixels(x, frame.width), y: pixels(y, frame.height) })));
    drawLines();
  }
  return { element, stage, focus, draw };
}
