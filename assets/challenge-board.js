// The nodes on a ring, as buttons, with lines between them. The ring says nothing about the hidden graph.
import { groupsOf } from "./challenge-groups.js";
import { button, el } from "./dom.js";

/** @typedef {"similar" | "different" | "waiting" | "kept" | "split" | "joined"} Kind Styled in challenge.css. */
/** @typedef {{pair: [number, number], kind: Kind}} Line */

const RADIUS = 42; // In hundredths of the board's side.
const HUES = ["blue", "orange", "green", "purple"];

/** @param {number} group */
export const groupStyle = (group) => `--group: var(--cc-${HUES[group % HUES.length]})`;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function svg(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/** @param {[Kind, string][]} entries */
export function legend(entries) {
  const items = entries.map(([kind, text]) => {
    const sample = svg("svg", { width: 34, height: 10, "aria-hidden": "true" });
    sample.append(svg("line", { x1: 0, x2: 34, y1: 5, y2: 5, class: `cc-line-${kind}` }));
    return el("span", {}, sample, text);
  });
  return el("p", { class: "cc-board-legend" }, ...items);
}

/**
 * @param {string[]} names
 * @param {(node: number) => void} onTap
 */
export function createBoard(names, onTap) {
  const count = names.length;
  const canvas = svg("svg", { viewBox: "0 0 100 100", "aria-hidden": "true" });
  // The buttons are never replaced: a tap that began on one must end on it.
  const nodes = names.map((name, node) =>
    button(name, () => onTap(node), { class: "cc-node", "data-node": name, tabindex: node ? -1 : 0 }),
  );
  const size = `--node: ${Math.min(14, 260 / count)}cqw`;
  const element = el("div", { class: "cc-board", role: "group", "aria-label": "Nodes", style: size }, canvas, ...nodes);
  let order = [...names.keys()];

  element.addEventListener("focusin", ({ target }) =>
    nodes.forEach((node) => (node.tabIndex = node === target ? 0 : -1)),
  );
  element.addEventListener("keydown", (event) => {
    const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const place = order.findIndex((node) => nodes[node] === event.target);
    nodes[order[(place + step + count) % count]].focus();
  });

  /** @param {number} node */
  function point(node) {
    const angle = (2 * Math.PI * order.indexOf(node)) / count;
    return [50 + RADIUS * Math.sin(angle), 50 - RADIUS * Math.cos(angle)];
  }

  /**
   * Lines bow inwards, so that those between near nodes do not hide behind the nodes in between.
   * @param {Line} line
   * @param {number | null} chosen
   */
  function curve({ pair, kind }, chosen) {
    const [[x1, y1], [x2, y2]] = pair.map(point);
    const bend = [x1 + x2, y1 + y2].map((sum) => 50 + (sum / 2 - 50) * 0.55);
    const faded = chosen !== null && !pair.includes(chosen) ? " cc-faded" : "";
    return svg("path", { d: `M${x1},${y1} Q${bend} ${x2},${y2}`, class: `cc-line-${kind}${faded}` });
  }

  /**
   * @param {number[]} members Side by side on the ring.
   * @param {number} group
   */
  function band(members, group) {
    const long = Number(members.length - 1 > count / 2);
    const d = `M${point(members[0])} A${RADIUS},${RADIUS} 0 ${long} 1 ${point(members[members.length - 1])}`;
    return svg("path", { d, class: "cc-band", style: groupStyle(group) });
  }

  return {
    element,
    focus: (/** @type {number} */ node) => nodes[node].focus({ preventScroll: true }),
    /**
     * With `gathered`, each group's nodes move side by side.
     * @param {{labels: number[], lines: Line[], chosen: number | null, gathered?: boolean}} picture
     * @param {Partial<Record<Kind, string>>} spoken How a screen reader names each kind of line.
     */
    draw({ labels, lines, chosen, gathered }, spoken) {
      const groups = groupsOf(labels);
      order = [...new Set([...(gathered ? groups.flat() : []), ...names.keys()])];
      canvas.replaceChildren(...(gathered ? groups.map(band) : []), ...lines.map((line) => curve(line, chosen)));
      nodes.forEach((face, node) => {
        const [x, y] = point(node);
        const group = groups.findIndex((members) => members.includes(node));
        face.style.cssText = `left: ${x}%; top: ${y}%; ${group < 0 ? "" : groupStyle(group)}`;
        if (group < 0) delete face.dataset.group;
        else face.dataset.group = String(group + 1);
        face.ariaPressed = String(node === chosen);
        const known = lines
          .filter(({ pair, kind }) => pair.includes(node) && spoken[kind])
          .map(({ pair: [u, v], kind }) => `${spoken[kind]} ${names[u + v - node]}`);
        face.ariaLabel = [names[node], group < 0 ? "alone" : `group ${group + 1}`, ...known].join(", ");
      });
    },
  };
}
