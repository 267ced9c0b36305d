// The question's graph. Where a part asks for sets of nodes, a tap on a node writes it into that part's box.
import { createBoard } from "../picture/board.js";
import { linesTrace, through } from "../picture/drawing.js";
import { HUES, pens } from "../picture/pens.js";
import { button, el, withOwnHtml } from "../shared/dom.js";
import { afterTap, continuesLastSet } from "./marks.js";
import { typedSets } from "./typed.js";

/** @import {MarkingTable} from "./check.js" */
/** @typedef {{names: string[], edges: number[][], places: [number, number][], neighbours: string}} Graph */
/**
 * @typedef {object} Target A part whose answer can be marked.
 * @property {string} letter
 * @property {MarkingTable["noun"]} noun
 * @property {HTMLInputElement} box
 */

const INSTRUCTIONS = {
  cluster: "Tap the nodes of one cluster, and then press Next cluster.",
  triangle: "Tap the three corners of each triangle.",
  clique: "Tap the nodes of the new clique.",
};
/** This is added to a colour in hexadecimal, to let the graph show through a shaded triangle. */
const SHADE = "40";

/**
 * Return the function that draws the edges, over the triangles that are marked.
 * @param {Graph} graph
 * @param {string[]} triangles
 * @returns {import("../picture/board.js").Lines}
 */
function linesOf({ names, edges, places }, triangles) {
  return ({ palette }, toPixels) => {
    const points = places.map(toPixels);
    const areas = triangles.map((corners) => {
      const outline = through(...[...corners, corners[0]].map((name) => points[names.indexOf(name)]));
      const trace = linesTrace(outline, { colour: palette.orange, width: 0 });
      return { ...trace, fill: "toself", fillcolor: palette.orange + SHADE };
    });
    const segments = edges.flatMap(([u, v]) => through(points[u], points[v]));
    return { traces: [...areas, linesTrace(segments, pens(palette, 1).edge)], legend: [] };
  };
}

/**
 * Return how each node looks and sounds.
 * @param {Graph} graph
 * @param {string[]} groups The marked clusters. Each gets a colour and a number.
 * @param {string} current The nodes of the set that is being marked.
 */
function facesOf({ names, edges, places }, groups, current) {
  return names.map((name, node) => {
    const neighbours = edges.filter((edge) => edge.includes(node)).map(([u, v]) => names[u === node ? v : u]);
    const group = groups.findIndex((members) => members.includes(name));
    const phrases = [name, neighbours.length > 0 ? `similar to ${neighbours.join(" ")}` : "no neighbour"];
    const styles = [];
    if (group >= 0) {
      phrases.push(`in set ${group + 1}`);
      styles.push(`--group: var(--cc-${HUES[group % HUES.length]}); --number: "${group + 1}"; color: var(--cc-paper)`);
    }
    if (current.includes(name)) {
      phrases.push("being marked");
      styles.push("--halo: var(--cc-gold)");
    }
    return { name, text: name, spoken: phrases.join(", "), place: places[node], style: styles.join("; ") };
  });
}

/**
 * Build the picture, with the buttons for marking it if there are any `targets`. Call `draw` after a box has changed.
 * @param {Graph} graph
 * @param {Target[]} targets
 * @param {import("../shared/dom.js").Host} host
 */
export function questionPicture(graph, targets, host) {
  let [target] = targets;
  let isOpen = false;
  const board = createBoard(host, (node) => write(afterTap(target.noun, marksOf(target), graph.names[node])));
  const element = el("div", { class: "cc-question-picture" }, el("div", { class: "cc-board-frame" }, board.element));
  const instruction = el("p", { class: "cc-quiet" });
  const modes = targets.map((each) => button(`Mark (${each.letter})`, () => aimAt(each)));
  const nextCluster = button("Next cluster", () => write({ ...marksOf(target), isOpen: false }));
  const removeLast = button("Remove last", () => write({ sets: marksOf(target).sets.slice(0, -1), isOpen: false }));
  if (target) {
    element.append(el("div", { class: "cc-row" }, ...(modes.length > 1 ? modes : []), nextCluster, removeLast));
    element.append(instruction);
  } else {
    board.element.inert = true;
  }
  if (graph.neighbours) element.append(withOwnHtml("div", { class: "cc-neighbours" }, graph.neighbours));
  for (const each of targets) each.box.addEventListener("focus", () => aimAt(each));

  /**
   * Return the sets in a part's box, without the letters that name no node.
   * @param {Target} part
   */
  function marksOf({ box, noun }) {
    const known = (/** @type {string} */ word) => [...word].filter((name) => graph.names.includes(name)).join("");
    return {
      sets: typedSets(box.value, noun === "clique")
        .map(known)
        .filter(Boolean),
      isOpen,
    };
  }

  /**
   * Put marks into the box, as if they had been typed.
   * @param {import("./marks.js").Marks} marks
   */
  function write(marks) {
    isOpen = marks.isOpen;
    target.box.value = marks.sets.join(" ");
    // After an input event, page/actions.js would wait for the visitor to leave the box.
    target.box.dispatchEvent(new Event("change"));
  }

  /** @param {Target} part */
  function aimAt(part) {
    target = part;
    isOpen = false;
    draw();
  }

  function draw() {
    const setsOf = (/** @type {string[]} */ ...nouns) =>
      targets.filter(({ noun }) => nouns.includes(noun)).flatMap((part) => marksOf(part).sets);
    const triangles = setsOf("triangle").filter((corners) => corners.length === 3);
    let current = "";
    if (target) {
      const marks = marksOf(target);
      if (continuesLastSet(target.noun, marks)) current = marks.sets.at(-1) ?? "";
      instruction.textContent = `${INSTRUCTIONS[target.noun]} Or type in box\u00a0(${target.letter}).`;
      nextCluster.hidden = target.noun !== "cluster";
      removeLast.textContent = target.noun === "clique" ? "Clear" : `Remove last ${target.noun}`;
      modes.forEach((mode, position) => mode.setAttribute("aria-pressed", `${targets[position] === target}`));
    }
    const groups = setsOf("cluster", "clique").filter((members) => members.length > 1 || members === current);
    board.draw(facesOf(graph, groups, current), null, linesOf(graph, triangles));
  }
  return { element, draw, destroy: () => board.stage.destroy() };
}
