// Chooses where the nodes stand at each step of the graph picture, and moves them from one step to the next.
// The geometry itself, and the meaning of "shelf" and "gap", are in placement.js.
import { memo } from "../shared/values.js";
import { hasShortNames, nodeRadius } from "./names.js";
import { atRest, fillRoom, onShelf, regions, spreadOut } from "./placement.js";
import { clustersOf } from "./scene.js";

/** @import {Disc} from "./drawing.js" */
/** @import {Placement} from "./placement.js" */
/** @import {View} from "./step.js" */

/** The area of the picture on a 1280 × 720 screen, in square pixels. */
const USUAL_AREA = 360_000;
/** A proof's picture is small, so its nodes take more of it, where they have room. */
const PROOF_NODE_SCALE = 1.25;
const MOST_CACHED = 12;
/** The pixels that stay free at each side of the shelf when names are written beside their nodes. */
const NAME_MARGIN = 24;

/**
 * Return how many times larger the picture is than on a 1280 × 720 screen.
 * @param {View} view
 */
export const magnification = ({ width, height }) => Math.sqrt((width * height) / USUAL_AREA);

const cacheOf = memo(() => new Map());

/**
 * Return the result of `compute`, which is remembered for each owner, name and size of the picture.
 * @template Value
 * @param {View} view
 * @param {object} owner The scene or the list of labels that the result belongs to.
 * @param {string} name
 * @param {() => Value} compute
 * @returns {Value}
 */
function cached({ width, height }, owner, name, compute) {
  const cache = cacheOf(owner);
  const key = `${name} ${width} ${height}`;
  if (cache.size > MOST_CACHED) cache.clear();
  if (!cache.has(key)) cache.set(key, compute());
  return cache.get(key);
}

/**
 * Place the finished clusters on the shelf, and the other nodes in the residual graph.
 * @param {View} view
 * @param {number[]} labels
 * @param {number} placed The number of clusters that are finished.
 * @param {number} largestRadius
 * @returns {Placement}
 */
function placeWithShelf(view, labels, placed, largestRadius) {
  const { scene, width, height } = view;
  const { residual, shelf } = regions(width, height);
  const homes = cached(view, scene, "rest", () => atRest(scene.positions, residual, largestRadius));
  const { radius } = homes[0];
  const shortNames = hasShortNames(scene);
  const box = shortNames ? shelf : { ...shelf, x: shelf.x + NAME_MARGIN, width: shelf.width - 2 * NAME_MARGIN };
  const widestGap = shortNames ? 2.7 * radius : 7 * largestRadius;
  /** @type {(grouping: number[], count: number | undefined, gap: number) => Placement & {gap: number}} */
  const shelveFirst = (grouping, count, gap) => onShelf(clustersOf(grouping).slice(0, count), box, radius, gap);

  // A race has one scale for all lanes, or the same cluster would look different in each. That scale depends on how
  // the runs end, which spoils nothing, because a race asks the student for no predictions.
  const finalGaps = () =>
    scene.lanes.map(({ steps, groupings }) => {
      const finalCount = steps.findLast((step) => step.picture === "residual")?.placed;
      return shelveFirst(groupings[0], finalCount, widestGap).gap;
    });
  const isRace = scene.lanes.length > 1;
  const gap = isRace ? Math.min(...cached(view, scene, "gaps", finalGaps)) : widestGap;
  // The shelf is laid out from the clusters that have left. Room kept for later ones would tell what is coming.
  return cached(view, labels, `shelf ${placed}`, () => {
    const shelved = shelveFirst(labels, placed, gap);
    const nodes = homes.map((home, node) => shelved.nodes[node] ?? home);
    // The pictures of a race are small, so the nodes that remain take the room of those that have left.
    if (isRace && placed > 0) {
      const remaining = [...labels.keys()].filter((node) => labels[node] >= placed);
      const places = fillRoom(homes, remaining, residual, largestRadius);
      remaining.forEach((node, i) => {
        nodes[node] = places[i];
      });
    }
    return { ...shelved, nodes };
  });
}

/**
 * Return where the nodes and clusters stand at one step of the lane, before any zoom.
 * @param {View} view
 * @param {number} index
 * @returns {Placement}
 */
function placeAt(view, index) {
  const { scene, lane, width, height } = view;
  const { picture, grouping, placed } = lane.steps[index];
  const labels = lane.groupings[grouping];
  const largestRadius = nodeRadius(scene) * Math.max(0.7, magnification(view)) * (scene.proof ? PROOF_NODE_SCALE : 1);
  if (picture === "residual") return placeWithShelf(view, labels, placed, largestRadius);

  const { whole } = regions(width, height);
  const homes = () => cached(view, scene, "whole", () => atRest(scene.positions, whole, largestRadius));
  if (picture !== "clusters") return { nodes: homes(), clusters: new Map() };
  return cached(view, labels, "spread", () => spreadOut(clustersOf(labels), homes(), whole, largestRadius));
}

/**
 * Return where things are on the screen at this moment of a glide, with the zoom applied.
 * - `places` are the nodes, and `discs` are the discs of the clusters that can be seen.
 * - `finalDiscs` are the discs at the end of the glide, by cluster label.
 * - `target` is the placement at the end of the glide, before the zoom.
 * @param {View} view
 */
export function arrange(view) {
  const { scene, lane, step, index, progress, zoom } = view;
  const originIndex = view.from ?? index;
  const origin = placeAt(view, originIndex);
  const target = placeAt(view, index);
  /**
   * Apply the zoom to a disc. The zoom does not make its radius grow past `radiusLimit`.
   * @type {(disc: Disc, radiusLimit?: number) => Disc}
   */
  const zoomed = ({ x, y, radius }, radiusLimit = Infinity) => ({
    x: x * zoom.scale + zoom.x,
    y: y * zoom.scale + zoom.y,
    radius: Math.min(radius * zoom.scale, Math.max(radius, radiusLimit)),
  });
  /** @type {(from: Disc, to: Disc) => Disc} */
  const partWay = (from, to) => {
    const mix = (/** @type {keyof Disc} */ part) => (1 - progress) * from[part] + progress * to[part];
    return { x: mix("x"), y: mix("y"), radius: mix("radius") };
  };
  const nodeRadiusLimit = hasShortNames(scene) ? 18 : 9;
  const places = target.nodes.map((to, node) => zoomed(partWay(origin.nodes[node], to), nodeRadiusLimit));

  // A cluster on the shelf moves with its members. A new one appears once they have arrived.
  const shelfStays = step.picture === "residual" && lane.steps[originIndex].picture === "residual";
  const discs = [];
  /** @type {Map<number, Disc>} */
  const finalDiscs = new Map();
  for (const [label, to] of target.clusters) {
    const from = origin.clusters.get(label);
    if (progress === 1) discs.push(zoomed(to));
    else if (shelfStays && from) discs.push(zoomed(partWay(from, to)));
    finalDiscs.set(label, zoomed(to));
  }
  return { places, discs, finalDiscs, target };
}
