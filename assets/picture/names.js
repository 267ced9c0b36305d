// Writes the node names in the graph picture: inside the node if they fit, and otherwise where they hide nothing.
import { memo } from "../shared/values.js";
import { textTrace, textWidth } from "./drawing.js";

/** @import {Disc, Point} from "./drawing.js" */
/** @import {Scene} from "./scene.js" */
/** @import {View} from "./step.js" */
/** @typedef {number[]} Bounds The left, top, right and bottom of a rectangle. */
/** @typedef {Disc & {ink: string, cluster?: Disc}} NamedNode A node with its text colour and its cluster's disc. */

/** With more nodes than this in view, only the pivot and a chosen mistake get names beside them. */
const MOST_NAMED = 250;
/** So few nodes can be large enough to hold a word. */
const HANDFUL = 6;

/**
 * Say whether every name is short enough to be written inside its node.
 * @type {(scene: Scene) => boolean}
 */
export const hasShortNames = memo(({ names, n }) => {
  let mostLetters = 2;
  if (n <= HANDFUL) mostLetters = 5;
  else if (n > 99) mostLetters = 4; // The numbers of so many nodes have three or four digits.
  return names.every((name) => name.length <= mostLetters);
});

/** Return the neighbours of each node. */
const neighboursOf = memo((/** @type {Scene} */ scene) => {
  /** @type {number[][]} */
  const neighbours = scene.names.map(() => []);
  for (const [u, v] of scene.pairs(scene.edges)) {
    neighbours[u].push(v);
    neighbours[v].push(u);
  }
  return neighbours;
});

/**
 * Return the largest radius of a node, in pixels at a magnification of 1.
 * @param {Scene} scene
 */
export function nodeRadius(scene) {
  if (!hasShortNames(scene)) return 11;
  const holdsWords = scene.n <= HANDFUL && scene.names.some((name) => name.length > 2);
  return holdsWords ? 38 : 20;
}

/**
 * Say whether a rectangle overlaps none of the others.
 * @param {Bounds} bounds
 * @param {Bounds[]} others
 */
const isClearOf = ([left, top, right, bottom], others) =>
  others.every((other) => right <= other[0] || other[2] <= left || bottom <= other[1] || other[3] <= top);

/**
 * Return the rectangles beside a node in which its name could stand, the best first.
 * @param {Disc} node
 * @param {Point | undefined} awayFrom The best ones point away from this, such as the centre of the node's cluster.
 * @param {number} halfWidth Half the width of the name.
 * @param {number} halfHeight Half the height of the name.
 * @param {number} frameWidth
 * @returns {Bounds[]}
 */
function spotsBeside({ x, y, radius }, awayFrom, halfWidth, halfHeight, frameWidth) {
  const across = radius + halfWidth + 1;
  const down = radius + halfHeight + 1;
  const xInFrame = Math.min(Math.max(x, halfWidth), frameWidth - halfWidth);
  const belowAndAbove = (/** @type {number} */ spotX) => [
    [spotX, y + down],
    [spotX, y - down],
  ];
  const centres = [
    ...belowAndAbove(xInFrame),
    [x + across, y],
    [x - across, y],
    ...belowAndAbove(x + halfWidth),
    ...belowAndAbove(x - halfWidth),
  ];
  /**
   * Measure how well the direction from the node to a spot agrees with that from `awayFrom` to the node.
   * @param {number[]} spot
   */
  function outwardness([spotX, spotY]) {
    if (!awayFrom) return 0;
    const dotProduct = (spotX - x) * (x - awayFrom.x) + (spotY - y) * (y - awayFrom.y);
    return dotProduct / Math.hypot(spotX - x, spotY - y);
  }
  centres.sort((a, b) => outwardness(b) - outwardness(a));
  return centres.map(([spotX, spotY]) => [
    spotX - halfWidth,
    spotY - halfHeight,
    spotX + halfWidth,
    spotY + halfHeight,
  ]);
}

/**
 * Return the point from which a node's text should point away, if there is one.
 * In a run, that is the centre of its cluster. In a proof it is the centre of its neighbours, so that the text crosses
 * few edges. But if every node has a label, each stands straight above or below, to show which node it belongs to.
 * @param {View} view
 * @param {NamedNode[]} nodes
 * @param {number} node
 */
function pointToAvoid({ scene, step, height }, nodes, node) {
  if (!scene.proof) return nodes[node].cluster;
  if (step.labels?.length === scene.n) return { x: nodes[node].x, y: height / 2 };
  const neighbours = neighboursOf(scene)[node].map((other) => nodes[other]);
  if (neighbours.length === 0) return undefined;
  const meanOf = (/** @type {"x" | "y"} */ axis) =>
    neighbours.reduce((sum, neighbour) => sum + neighbour[axis], 0) / neighbours.length;
  return { x: meanOf("x"), y: meanOf("y") };
}

/**
 * Choose the nodes to be named, the most important first. The name of an `essential` node may even cover other nodes.
 * @param {View} view
 * @param {number[]} visible The nodes that are in view.
 */
function nodesToName({ scene, step, mistake }, visible) {
  const corners = (step.highlights ?? []).flatMap(({ triangles }) => triangles[0] ?? []);
  const essential = [...(step.nodes.pivot ?? []), ...(mistake?.pair ?? []), ...corners];
  const labelled = (step.labels ?? []).map(([node]) => node);
  const namesAll = (!hasShortNames(scene) || scene.n <= HANDFUL) && visible.length <= MOST_NAMED;
  if (!namesAll) return { essential, wanted: [...essential, ...labelled] };
  essential.push(...scene.hubs);
  const similar = scene.answers(step).flatMap((answer) => (answer.similar ? answer.pair : []));
  return { essential, wanted: [...essential, ...labelled, ...similar, ...visible] };
}

/**
 * Return the trace of the names and the step's labels, which stand beside their nodes. A text without room is left out.
 * @param {View} view
 * @param {NamedNode[]} nodes
 * @param {number[]} visible The nodes that are in view.
 * @param {Set<number>} namedInside The nodes that have their name inside them already.
 * @param {Bounds[]} keepClear
 */
function namesBesideTrace(view, nodes, visible, namedInside, keepClear) {
  const { scene, width, height, palette } = view;
  const { essential, wanted } = nodesToName(view, visible);
  // The text grows with the side of the square that each node would get if they shared the picture equally.
  const sidePerNode = Math.sqrt((width * height) / visible.length);
  const size = Math.max(hasShortNames(scene) ? 15 : 11, Math.min(26, sidePerNode / (scene.proof ? 6.5 : 8.5)));
  const textBounds = [...keepClear];
  const nodeBounds = visible.map((node) => {
    const { x, y, radius } = nodes[node];
    return [x - radius, y - radius, x + radius, y + radius];
  });
  const inFrame = (/** @type {Bounds} */ [left, top, right, bottom]) =>
    left >= 0 && right <= width && top >= 0 && bottom <= height;

  const stepLabels = new Map(view.step.labels);
  // A short name that is too small to be read inside its node would be noise beside a label too.
  const hasNoRoom = (/** @type {number} */ node) => stepLabels.has(node) && hasShortNames(scene);
  const labels = [];
  for (const node of new Set(wanted)) {
    const name = namedInside.has(node) || hasNoRoom(node) ? "" : scene.shortName(node);
    const text = [name, stepLabels.get(node)].filter(Boolean).join(": ");
    if (!text) continue;
    const halfWidth = textWidth(text, size, palette.font) / 2 + 2;
    const halfHeight = size * 0.52;
    const awayFrom = pointToAvoid(view, nodes, node);
    const candidates = spotsBeside(nodes[node], awayFrom, halfWidth, halfHeight, width);
    const spots = candidates.filter((bounds) => inFrame(bounds) && isClearOf(bounds, textBounds));
    let spot = spots.find((bounds) => isClearOf(bounds, nodeBounds));
    if (!spot && essential.includes(node)) spot = spots[0];
    if (!spot) continue;
    textBounds.push(spot);
    const [left, top] = spot;
    labels.push({ x: left + halfWidth, y: top + halfHeight, text });
  }
  // Four shadows in the colour of the paper keep a name readable where it crosses lines.
  const halo = [-1.5, 1.5].flatMap((dx) => [-1.5, 1.5].map((dy) => `${dx}px ${dy}px 2px ${palette.paper}`)).join(", ");
  return textTrace(labels, { size, color: palette.ink, weight: 600, shadow: halo });
}

/**
 * Return two traces: the names that are inside their nodes, and the names that are beside them.
 * @param {View} view
 * @param {NamedNode[]} nodes
 * @param {Bounds[]} keepClear The rectangles that no name may cover.
 */
export function nameTraces(view, nodes, keepClear) {
  const { scene, width, height } = view;
  const visible = [...nodes.keys()].filter((node) => {
    const { x, y } = nodes[node];
    return x > 0 && x < width && y > 0 && y < height;
  });
  const longestName = Math.max(...scene.names.map((name) => name.length));
  const sizePerRadius = longestName <= 2 ? 1.28 : 3.2 / longestName;
  const sizeInside = (/** @type {number} */ node) => nodes[node].radius * sizePerRadius;
  // Hundreds of tiny names are noise, and slow to draw. Zooming in brings them back.
  const leastSize = longestName <= 2 ? 9 : 13;
  const inside = hasShortNames(scene) ? visible.filter((node) => sizeInside(node) >= leastSize) : [];
  const insideTrace = textTrace(
    inside.map((node) => ({ ...nodes[node], text: scene.names[node] })),
    { size: inside.map(sizeInside), color: inside.map((node) => nodes[node].ink), weight: 600 },
  );
  return [insideTrace, namesBesideTrace(view, nodes, visible, new Set(inside), keepClear)];
}
