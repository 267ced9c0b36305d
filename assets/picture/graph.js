// Draws the graph picture: the residual graph, the queries of one step, and the clusters that are finished.
// The residual graph is made of the nodes that are not in a cluster yet.
import { grouped } from "../shared/values.js";
import { arrange, magnification } from "./arrangement.js";
import { dotsTrace, headingTrace, linesTrace, textTrace } from "./drawing.js";
import { highlightedNodes, highlightLegend, highlightTraces } from "./highlights.js";
import { isMistake, linesOf, MOST_TO_BEND } from "./lines.js";
import { nameTraces } from "./names.js";
import { INK_ON_GOLD, MISTAKE_LABELS, pens } from "./pens.js";
import { HEADING, regions } from "./placement.js";
import { drawAnswers } from "./questions.js";
import { arc, STRAIGHT } from "./routes.js";
import { clustersOf, keysOf, MISTAKES, pivotOf } from "./scene.js";

/** @import {Disc, Drawing, Point} from "./drawing.js" */
/** @import {Placement} from "./placement.js" */
/** @import {Bend} from "./routes.js" */
/** @import {Packed} from "./scene.js" */
/** @import {View} from "./step.js" */

/** With more nodes than this, the − answers and the nodes that take no part in the step are drawn as background. */
const MOST_ACTIVE = 100;
/** The shares of a line's length at which a caption may stand, the best first. */
const CAPTION_SPOTS = [0.5, 0.4, 0.6, 0.3, 0.7];
/** The rough size of a heading's letters, in pixels. It serves to keep names away from the headings. */
const LETTER_WIDTH = 8;
const HALF_LETTER_HEIGHT = 9;

/**
 * Return the pairs that are drawn in the background. Each pen has a flat list: u, v, u, v, and so on.
 * No pair is in two lists.
 * @param {View} view
 */
function restingPairs({ scene: { n, edges }, lane, index, step, labels, askedOnly }) {
  /** @type {Record<string, number[]>} */
  const kinds = { askedMinus: [], edge: [], cut: [], joined: [] };
  const isListed = new Uint8Array(n * n);
  /** @type {(kind: string, pairs: Packed | undefined, wanted?: (u: number, v: number) => boolean) => void} */
  const add = (kind, pairs, wanted) => {
    for (const key of keysOf(pairs)) {
      const u = Math.floor(key / n);
      const v = key % n;
      const cell = u < v ? key : v * n + u;
      if (isListed[cell] || (wanted && !wanted(u, v))) continue;
      isListed[cell] = 1;
      kinds[kind].push(u, v);
    }
  };
  if (!askedOnly || step.picture === "clusters") {
    for (const kind of MISTAKES) add(kind, step.pairs[kind]);
  }
  if (askedOnly) {
    for (const { pairs } of lane.steps.slice(0, index + 1)) {
      add("edge", pairs.plus);
      add("askedMinus", pairs.minus);
    }
  } else {
    // An edge leaves the picture with the first of its ends, unless both are in one cluster.
    const gone = new Set(step.nodes.gone);
    add("edge", edges, (u, v) => {
      if (gone.has(u) || gone.has(v)) return false;
      return labels[u] === labels[v] || Math.min(labels[u], labels[v]) >= step.placed;
    });
  }
  return kinds;
}

/**
 * Give each node its look. A singleton is a hollow square, a member of a cluster is blue, and the pivot is gold.
 * A node is `active` if it takes part in this step.
 * @param {View} view
 * @param {Disc[]} places
 * @param {Map<number, Disc>} discs The disc of each finished cluster, by label.
 */
function styledNodes(view, places, discs) {
  const { step, labels, progress, palette, mistake } = view;
  const colours = highlightedNodes(view);
  const gone = new Set(step.nodes.gone);
  const pivot = pivotOf(step);
  const similar = new Set(step.nodes.similar);
  const leftAlone = new Set(step.nodes.alone);
  return places.map((place, node) => {
    const finished = step.picture === "clusters" || labels[node] < step.placed;
    const isSingleton = finished ? clustersOf(labels)[labels[node]].length === 1 : leftAlone.has(node);
    const look = { ...place, fill: palette.panel, ink: palette.ink, rim: palette.ink, symbol: "circle" };
    if (isSingleton) {
      Object.assign(look, { fill: palette.paper, rim: palette.muted, symbol: "square" });
    } else if (finished || (progress === 1 && similar.has(node))) {
      Object.assign(look, { fill: palette.blue, ink: palette.paper, rim: palette.blue });
    }
    if (colours.has(node)) Object.assign(look, { fill: colours.get(node), ink: palette.paper, rim: colours.get(node) });
    if (gone.has(node)) Object.assign(look, { fill: palette.paper, ink: palette.edge, rim: palette.faint });
    if (node === pivot) {
      const radius = finished ? place.radius : Math.max(7, place.radius * 1.3);
      Object.assign(look, { fill: palette.gold, ink: INK_ON_GOLD, rim: palette.ink, radius });
    }
    const highlighted = node === pivot || Boolean(mistake?.pair.includes(node));
    const rimWidth = Math.min(look.radius / 3, highlighted ? 3.5 : 1.5);
    return {
      ...look,
      rimWidth,
      cluster: discs.get(labels[node]),
      active: highlighted || similar.has(node) || colours.has(node),
    };
  });
}

/**
 * Return the traces that highlight the chosen mistake. The `glow` goes beneath the nodes. The `triangle` goes over
 * them: first the other two sides of the mistake's bad triangle, and then the mistake itself.
 * @param {View} view
 * @param {(u: number, v: number) => number[]} segmentsOf Returns the segments of a pair's line.
 */
function chosenMistakeTraces({ step, mistake, palette }, segmentsOf) {
  if (!mistake) return { glow: [], triangle: [] };
  const pen = pens(palette, 1.5);
  const { pair } = mistake;
  const pivot = Number(pivotOf(step));
  const glow = linesTrace(segmentsOf(...pair), { colour: palette.gold, width: 14, opacity: 0.7 });
  const sides = mistake.sides.map((answer, i) => linesTrace(segmentsOf(pivot, pair[i]), pen[answer]));
  return { glow: [glow], triangle: [...sides, linesTrace(segmentsOf(...pair), pen[mistake.kind])] };
}

/**
 * Return the points at which the caption of a line could stand, the best first.
 * @param {Disc} from
 * @param {Disc} to
 * @param {Bend} bend
 * @param {number} fontSize
 */
function captionSpots(from, to, bend, fontSize) {
  const left = from.x <= to.x ? from : to;
  const right = from.x <= to.x ? to : from;
  const length = Math.hypot(right.x - left.x, right.y - left.y);
  const wouldHideLine = length - 2 * left.radius < 3.5 * fontSize;
  if (!wouldHideLine) return CAPTION_SPOTS.map(arc(from, to, bend));
  // The caption stands to one side of so short a line, where the middle of an arc would be.
  const swing = (3.4 * fontSize) / length;
  return [swing, -swing].map((side) => arc(left, right, [side, side])(0.5));
}

/**
 * Return the trace of the step's captions, which are round labels on pairs. They appear when the glide has ended.
 * @param {View} view
 * @param {Disc[]} nodes
 * @param {(u: number, v: number) => Bend} bendOf
 */
function captionTrace(view, nodes, bendOf) {
  const { step, palette, progress } = view;
  const size = Math.max(13, 24 * magnification(view));
  const radius = 1.35 * size;
  const obstacles = [...nodes];
  /**
   * Return the free distance around a point. More room than a caption needs counts as no better.
   * @param {Point} point
   */
  const roomAt = ({ x, y }) =>
    Math.min(radius, ...obstacles.map((disc) => Math.hypot(disc.x - x, disc.y - y) - disc.radius));
  const items = [];
  if (progress >= 1) {
    for (const [u, v, text] of step.captions ?? []) {
      const spots = captionSpots(nodes[u], nodes[v], bendOf(u, v), size);
      const spot = spots.reduce((best, other) => (roomAt(other) > roomAt(best) ? other : best));
      obstacles.push({ ...spot, radius });
      items.push({ ...spot, text });
    }
  }
  const marker = { size: 2 * radius, color: palette.lit, line: { color: palette.ink, width: 1 } };
  return { ...textTrace(items, { size, weight: 700 }), mode: "markers+text", marker };
}

/**
 * Return the headings of the residual graph and the shelf, and the segment of the line that divides the two.
 * @param {View} view
 * @param {Placement} placement
 */
function headingsOf({ scene, step, labels, width, height, zoom, mistake }, { singletonsTop = 0 }) {
  if (step.picture !== "residual" || zoom.scale > 1) return { headings: [], divider: [] };
  const { shelf } = regions(width, height);
  const finished = clustersOf(labels).slice(0, step.placed);
  const singletons = finished.filter((members) => members.length === 1).length;
  const x = shelf.x + 10;
  const y = HEADING / 2;
  const headings = [];
  // While a mistake is chosen, the menu of mistakes stands in the first heading's place.
  if (!mistake) {
    const nodesLeft = scene.n - finished.flat().length;
    headings.push({ x: 6, y, text: `Residual graph Vᵣ: ${grouped(nodesLeft)} left` });
  }
  if (singletons) headings.push({ x, y: singletonsTop + y, text: `Singletons: ${singletons}` });
  if (!singletons || singletonsTop > shelf.y) {
    headings.push({ x, y: shelf.y + y, text: `Clusters: ${finished.length - singletons}` });
  }
  const shelfIsAtRight = shelf.x > 0;
  const divider = shelfIsAtRight ? [shelf.x, 6, shelf.x, height - 6] : [6, shelf.y, width - 6, shelf.y];
  return { headings, divider };
}

/**
 * Return the pens for this picture. Their lines get thinner as the graph gets more nodes and edges.
 * @param {View} view
 */
function pensFor(view) {
  const { n, m } = view.scene;
  const isSparse = m < 2 * n;
  const leastWeight = isSparse ? 0.5 : 0.2;
  const weight = Math.max(leastWeight, Math.min(1, 11 / Math.sqrt(m + n)));
  const pen = pens(view.palette, weight * Math.max(1, magnification(view)));
  // In a proof's small picture, the many edges of a dense graph would hide what is marked.
  if (view.scene.proof && !isSparse) pen.edge = { ...pen.edge, width: Math.min(1, pen.edge.width), opacity: 0.7 };
  return pen;
}

/**
 * Return the legend. An entry is `false` when the picture has nothing of its kind.
 * @param {View} view
 * @param {Record<string, number[]>} kinds The pairs in the background, by pen.
 * @param {boolean} hasAnswers Whether the step shows answers to queries.
 * @param {boolean} thinned Whether some lines are left out.
 */
function graphLegend(view, kinds, hasAnswers, thinned) {
  const { scene, step, lane, palette, askedOnly } = view;
  // The proofs do not use the poster's symbol σ.
  const [plus, minus] = scene.proof ? ["asked", "asked"] : ["σ = +1", "σ = −1"];
  const hasAnswerOf = (/** @type {boolean} */ similar) =>
    scene.proof ? scene.answers(step).some((answer) => answer.similar === similar) : hasAnswers;
  const pen = pens(palette, 1);
  return [
    "pivot" in step.nodes && { label: lane.first_line ? "asked about" : "pivot", fill: palette.gold },
    ...highlightLegend(view),
    kinds.edge.length > 0 && { label: askedOnly ? "asked: similar" : "similar", pen: pen.edge },
    kinds.askedMinus.length > 0 && !hasAnswers && { label: "asked: not similar", pen: pen.askedMinus },
    hasAnswerOf(true) && { label: `${plus}: similar`, pen: pen.plus },
    hasAnswerOf(false) && { label: `${minus}: not similar`, pen: pen.minus },
    ...MISTAKES.map((kind) => kinds[kind].length > 0 && { label: MISTAKE_LABELS[kind], pen: pen[kind] }),
    thinned && { label: "some lines are left out; the matrix has all" },
  ];
}

/**
 * Describe the node that lies under the pointer or, if there is none, the mistake that does.
 * @param {View} view
 * @param {Disc[]} nodes
 * @param {ReturnType<typeof linesOf>} lines
 * @param {Point} pointer
 */
function underPointer({ scene }, nodes, lines, { x, y }) {
  const node = nodes.findIndex((disc) => Math.hypot(disc.x - x, disc.y - y) <= Math.max(4, disc.radius));
  if (node >= 0) {
    const record = scene.records ? `: ${scene.records.texts[node]}` : "";
    return { tip: scene.names[node] + record };
  }
  const mistake = lines.mistakeAt({ x, y });
  return { mistake, tip: mistake?.map((end) => scene.names[end]).join(" and ") };
}

/**
 * Draw a step as a graph of nodes and lines.
 * @param {View} view
 * @returns {Drawing}
 */
export function drawGraph(view) {
  const { scene, step, palette, mistake } = view;
  const { places, discs, finalDiscs, target } = arrange(view);
  const nodes = styledNodes(view, places, finalDiscs);
  const answers = scene.answers(step);
  const hasAnswers = answers.length > 0;
  const crowded = scene.n > MOST_ACTIVE;
  const pen = pensFor(view);

  const kinds = restingPairs(view);
  const lines = linesOf(kinds, nodes, target.nodes, view, crowded);
  // The background fades behind the step's answers, and much more behind a chosen mistake.
  let fade = 1;
  if (mistake) fade = 0.25;
  else if (hasAnswers) fade = 0.8;
  const strokes = Object.keys(kinds).map((kind) => {
    const opacity = Number(pen[kind].opacity) * fade;
    return { segments: lines.segmentsOf(kind), pen: { ...pen[kind], opacity }, onTop: lines.onTop && isMistake(kind) };
  });

  const answerBendOf = answers.length <= MOST_TO_BEND ? lines.bendOf : () => STRAIGHT;
  const [minus, plus] = drawAnswers(view, nodes, answerBendOf);
  const captionBendOf = hasAnswers ? lines.bendOf : lines.carefulBendOf;
  const pairLabels = step.captions ? [captionTrace(view, nodes, captionBendOf)] : [minus.badges, plus.badges];
  const chosen = chosenMistakeTraces(view, (u, v) => lines.overNodes(u, v, lines.carefulBendOf(u, v)));

  const isMistakeAt = (/** @type {number} */ u, /** @type {number} */ v) =>
    MISTAKES.some((kind) => scene.findPair(step.pairs[kind], [u, v]));

  const { headings, divider } = headingsOf(view, target);
  const headingSize = Math.max(14, Math.min(22, view.width / 50));
  const headingBounds = headings.map(({ x, y, text }) => {
    return [x, y - HALF_LETTER_HEIGHT, x + LETTER_WIDTH * text.length, y + HALF_LETTER_HEIGHT];
  });
  return {
    discs: discs.map((disc) => ({ ...disc, fill: `${palette.blue}1c`, rim: palette.blue, rimWidth: 1.5 })),
    strokes: [
      { segments: divider, pen: { colour: palette.faint, width: 1.5 } },
      ...strokes.filter(({ onTop }) => !onTop),
      { segments: crowded ? minus.segments : [], pen: pen.minus },
    ],
    dots: nodes.filter((node) => crowded && !node.active),
    // Each trace is drawn over the ones before it.
    traces: [
      ...highlightTraces(view, nodes, lines.bendOf, isMistakeAt),
      linesTrace(crowded ? [] : minus.segments, pen.minus),
      linesTrace(plus.segments, pen.plus),
      ...chosen.glow,
      dotsTrace(nodes.filter((node) => !crowded || node.active)),
      ...strokes.filter(({ onTop }) => onTop).map(({ segments, pen }) => linesTrace(segments, pen)),
      ...chosen.triangle,
      ...nameTraces(view, nodes, headingBounds),
      ...pairLabels,
      headingTrace(headings, headingSize, palette.muted),
    ],
    legend: graphLegend(view, kinds, hasAnswers, lines.thinned),
    at: (x, y) => underPointer(view, nodes, lines, { x, y }),
  };
}
