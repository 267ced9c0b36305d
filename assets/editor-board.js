// The drawing as nodes and lines. Elements are reused, so a redraw in the middle of a click does not lose it.
import { el } from "./dom.js";
import { short } from "./editor-drawing.js";

/** @typedef {import("./editor-drawing.js").Point} Point */

const DRAG_PIXELS = 10;
const ARROW_STEPS = new Map([
  ["ArrowRight", 1],
  ["ArrowDown", 1],
  ["ArrowLeft", -1],
  ["ArrowUp", -1],
]);

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 */
function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/**
 * @param {object} actions
 * @param {(node: number) => void} actions.choose
 * @param {(point: Point) => void} actions.clickSpace
 * @param {(node: number, point: Point, first: boolean) => void} actions.drag
 */
export function createBoard({ choose, clickSpace, drag }) {
  const [fill, lines, sides, gap] = ["fill", "lines", "sides", "gap"].map((part) =>
    shape("path", { class: `cc-editor-${part}` }),
  );
  const picture = shape("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": "true" });
  picture.append(fill, lines, sides, gap);
  const area = el("div", { class: "cc-editor-area" }, picture);
  const root = el("div", { class: "cc-editor-board", role: "group", "aria-label": "Nodes", tabindex: "-1" }, area);
  /** @type {HTMLButtonElement[]} */
  const nodes = [];
  let tabStop = 0;
  let pressedSpace = false;

  /** @type {(event: MouseEvent) => Point} */
  function pointOf({ clientX, clientY }) {
    const box = area.getBoundingClientRect();
    const within = (/** @type {number} */ share) => Math.min(1, Math.max(0, share));
    return [within((clientX - box.left) / box.width), within((clientY - box.top) / box.height)];
  }
  root.addEventListener("pointerdown", ({ target }) => (pressedSpace = !(target instanceof HTMLButtonElement)));
  root.onclick = (event) => pressedSpace && !(event.target instanceof HTMLButtonElement) && clickSpace(pointOf(event));

  /** @param {number} index */
  function createNode(index) {
    const node = el("button", { type: "button", "data-node": index });
    /** @type {PointerEvent | undefined} */
    let press;
    let dragged = false;
    node.onpointerdown = (event) => {
      [press, dragged] = [event, false];
      node.setPointerCapture(event.pointerId);
    };
    node.onlostpointercapture = () => (press = undefined);
    node.onpointermove = (event) => {
      if (!press || (!dragged && Math.hypot(event.x - press.x, event.y - press.y) < DRAG_PIXELS)) return;
      drag(index, pointOf(event), !dragged);
      dragged = true;
    };
    // A click made by a key has a detail of 0, and is never the end of a drag.
    node.onclick = ({ detail }) => (!dragged || detail === 0) && choose(index);
    node.onfocus = () => setTabStop(index);
    node.onkeydown = (event) => {
      const step = ARROW_STEPS.get(event.key);
      if (!step) return;
      event.preventDefault();
      nodes.at((index + step) % nodes.length)?.focus();
    };
    return area.appendChild(node);
  }

  /** @param {number} index */
  function setTabStop(index) {
    tabStop = Math.max(0, Math.min(index, nodes.length - 1));
    nodes.forEach((node, i) => (node.tabIndex = i === tabStop ? 0 : -1));
  }

  return {
    root,
    focus: (index = tabStop) => (nodes[index] ?? root).focus(),
    /**
     * @param {import("./editor-drawing.js").Drawing} drawing
     * @param {number | null} chosen
     * @param {number[] | undefined} triangle
     */
    draw({ names, pairs, points }, chosen, triangle) {
      const hadFocus = root.contains(document.activeElement);
      while (nodes.length > names.length) nodes.pop()?.remove();
      while (nodes.length < names.length) nodes.push(createNode(nodes.length));
      root.dataset.size = names.length <= 20 ? "few" : names.length <= 40 ? "some" : "many";
      for (const [i, node] of nodes.entries()) {
        const label = short(names[i], names.length <= 20 ? 12 : 4);
        if (node.textContent !== label) node.textContent = label;
        node.title = node.ariaLabel = names[i];
        node.ariaPressed = String(i === chosen);
        Object.assign(node.style, { left: `${100 * points[i][0]}%`, top: `${100 * points[i][1]}%` });
      }
      setTabStop(tabStop);
      if (hadFocus && !root.contains(document.activeElement)) this.focus();

      const through = (/** @type {number[]} */ route) => `M${route.map((node) => points[node]).join("L")}`;
      lines.setAttribute("d", pairs.map(through).join(""));
      fill.setAttribute("d", triangle ? through(triangle) : "");
      sides.setAttribute("d", triangle ? through([triangle[1], triangle[0], triangle[2]]) : "");
      gap.setAttribute("d", triangle ? through(triangle.slice(1)) : "");
    },
  };
}
