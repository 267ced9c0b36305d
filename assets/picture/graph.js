// The graph picture: the residual graph, its questions, and the clusters that have left it.
import { grouped, memo } from "../shared/values.js";
import { along, dotsTrace, headingTrace, linesTrace, textTrace } from "./drawing.js";
import { hasShortNames, nameTraces, nodeRadius } from "./names.js";
import { MISTAKE_LABELS, pens } from "./pens.js";
import { atRest, HEADING, onShelf, regions, spreadOut } from "./placement.js";
import { drawAnswers, MOST_LINES } from "./questions.js";
import { arc, distanceToSegment, PIECES, route } from "./routes.js";
import { clustersOf, keysOf, MISTAKES, pivotOf } from "./scene.js";

/** @import {Disc, Drawing} from "./drawing.js" */
/** @import {Placement} from "./placement.js" */
/** @import {Lane, Packed, Pair} from "./scene.js" */
/** @import {View} from "./step.js" */

/** Past this many nodes, those that nothing is happening to count as at rest, and so do the − answers. */
const MOST_ACTIVE = 100;
/** Among more lines than this no single one can be followed, and bending them would only add to the tangle. */
const MOST_TO_BEND = 150;

/** 1 for the picture on a 1280 × 720 screen. @param {View} view */
const magnification = ({ width, height }) => Math.sqrt((width * height) / 360_000);

const placementsOf = memo(() => new Map());
const bendsOf = memo(() => /** @type {Record<number, number>} */ ({}));

/**
 * @param {View} view
 * @param {number} index
 * @returns {Placement}
 */
function placeAt(view, index) {
  const { scene, lane, width, height } = view;
  const { picture, grouping, placed } = lane.steps[index];
  const labels = lane.groupings[grouping];
  /** @type {<Value>(owner: object, name: string, compute: () => Value) => Value} */
  const kept = (owner, name, compute) => {
    const [store, key] = [placementsOf(owner), `${name} ${width} ${height}`];
    if (store.size > 12) store.clear();
    return (store.has(key) ? store : store.set(key, compute())).get(key);
  };
  const short = hasShortNames(scene);
  const largest = nodeRadius(scene) * Math.max(0.7, magnification(view));
  const { residual, shelf, whole } = regions(width, height);
  const everywhere = () => kept(scene, "whole", () => atRest(scene.positions, whole, largest));
  if (picture === "clusters")
    return kept(labels, "spread", () => spreadOut(clustersOf(labels), everywhere(), whole, largest));
  if (picture !== "residual") return { nodes: everywhere(), clusters: new Map() };

  const rest = kept(scene, "rest", () => atRest(scene.positions, residual, largest));
  /** @type {(of: Lane, widestGap: number) => Placement & {gap: number}} */
  const shelve = (of, widestGap) => {
    const leaving = of.steps.findLast((other) => other.picture === "residual")?.placed;
    const box = short ? shelf : { ...shelf, x: shelf.x + 24, width: shelf.width - 48 };
    return onShelf(clustersOf(of.groupings[0]).slice(0, leaving), box, rest[0].radius, widestGap);
  };
  // One scale for all lanes, or the same cluster would look different in each.
  const widest = short ? 2.7 * rest[0].radius : 7 * largest;
  const shelved = kept(labels, "shelf", () =>
    shelve(lane, Math.min(...scene.lanes.map((each) => shelve(each, widest).gap))),
  );
  return {
    nodes: kept(shelved, `${placed}`, () =>
      rest.map((home, node) => (labels[node] < placed ? shelved.nodes[node] : home)),
    ),
    clusters: new Map([...shelved.clusters].filter(([label]) => label < placed)),
    singletonsTop: shelved.singletonsTop,
  };
}

/**
 * The pairs at rest, by pen, each as two nodes in a row. No pair is in two lists.
 * @param {View} view
 */
function restingPairs({ scene: { n, edges }, lane, index, step, labels, askedOnly }) {
  /** @type {Record<string, number[]>} */
  const kinds = { askedMinus: [], edge: [], cut: [], joined: [] };
  const taken = new Uint8Array(n * n);
  /** @type {(kind: string, pairs: Packed | undefined, wanted?: (u: number, v: number) => boolean) => void} */
  const take = (kind, pairs, wanted) => {
    for (const key of keysOf(pairs)) {
      const [u, v] = [Math.floor(key / n), key % n];
      const cell = u < v ? key : v * n + u;
      if (taken[cell] || wanted?.(u, v) === false) continue;
      taken[cell] = 1;
      kinds[kind].push(u, v);
    }
  };
  if (!askedOnly || step.picture === "clusters") for (const kind of MISTAKES) take(kind, step.pairs[kind]);
  // An edge leaves the picture with the first of its ends, unless both are in one cluster.
  if (!askedOnly)
    take("edge", edges, (u, v) => labels[u] === labels[v] || Math.min(labels[u], labels[v]) >= step.placed);
  for (const { pairs } of askedOnly ? lane.steps.slice(0, index + 1) : []) {
    take("edge", pairs.plus);
    take("askedMinus", pairs.minus);
  }
  return kinds;
}

/**
 * @param {View} view
 * @param {Disc[]} places
 * @param {Map<number, Disc>} discs Each finished cluster's, by label.
 */
function styledNodes({ step, labels, progress, palette, mistake }, places, discs) {
  const [similar, givenUp] = [new Set(step.nodes.similar), new Set(step.nodes.alone)];
  return places.map((place, node) => {
    const done = step.picture === "clusters" || labels[node] < step.placed;
    const look = { ...place, fill: palette.panel, ink: palette.ink, rim: palette.ink, symbol: "circle" };
    if (done ? clustersOf(labels)[labels[node]].length === 1 : givenUp.has(node)) {
      Object.assign(look, { fill: palette.paper, rim: palette.muted, symbol: "square" });
    } else if (done || (progress === 1 && similar.has(node))) {
      Object.assign(look, { fill: palette.blue, ink: palette.paper, rim: palette.blue });
    }
    if (node === pivotOf(step)) {
      const radius = done ? place.radius : Math.max(7, place.radius * 1.3);
      Object.assign(look, { fill: palette.gold, ink: "#1b2330", rim: palette.ink, radius });
    }
    const marked = node === pivotOf(step) || Boolean(mistake?.pair.includes(node));
    const rimWidth = Math.min(look.radius / 3, marked ? 3.5 : 1.5);
    return { ...look, rimWidth, within: discs.get(labels[node]), active: marked || similar.has(node) };
  });
}

/**
 * The chosen mistake, and the other two sides of its bad triangle.
 * @param {View} view
 * @param {(u: number, v: number) => number[]} line
 */
function chosenTraces({ step, mistake, palette }, line) {
  if (!mistake) return [];
  const [pen, { pair }] = [pens(palette, 1.5), mistake];
  return [
    ...mistake.sides.map((answer, i) => linesTrace(line(Number(pivotOf(step)), pair[i]), pen[answer])),
    linesTrace(line(...pair), { colour: palette.gold, width: 14, opacity: 0.7 }),
    linesTrace(line(...pair), pen[mistake.kind]),
  ];
}

/**
 * @param {View} view
 * @param {Disc[]} nodes
 * @param {(u: number, v: number) => number} bendOf
 */
function captionTrace(view, nodes, bendOf) {
  const { step, palette, progress } = view;
  const size = Math.max(13, 20 * magnification(view));
  const items = (progress < 1 ? [] : (step.captions ?? [])).map(([u, v, text]) => {
    const [a, b] = [nodes[u], nodes[v]].sort((a, b) => a.x - b.x);
    const length = Math.hypot(b.x - a.x, b.y - a.y);
    // Beside a line that is too short to be seen around it.
    const short = length - 2 * a.radius < 3.5 * size;
    return { ...(short ? arc(a, b, (3.4 * size) / length) : arc(nodes[u], nodes[v], bendOf(u, v)))(0.5), text };
  });
  const marker = { size: 2.7 * size, color: palette.lit, line: { color: palette.ink, width: 1 } };
  return { ...textTrace(items, { size, weight: 700 }), mode: "markers+text", marker };
}

/**
 * @param {View} view
 * @param {Placement} placement
 */
function headings({ scene, step, labels, width, height, zoom, mistake }, { singletonsTop = 0 }) {
  if (step.picture !== "residual" || zoom.scale > 1) return { items: [], divider: [] };
  const { shelf } = regions(width, height);
  const gone = clustersOf(labels).slice(0, step.placed);
  const singletons = gone.filter((members) => members.length === 1).length;
  const [x, y] = [shelf.x + 10, HEADING / 2];
  // The menu of mistakes stands in the first heading's place.
  const items = mistake ? [] : [{ x: 6, y, text: `Residual graph Vᵣ: ${grouped(scene.n - gone.flat().length)} left` }];
  if (singletons) items.push({ x, y: singletonsTop + y, text: `Singletons: ${singletons}` });
  if (!singletons || singletonsTop > shelf.y)
    items.push({ x, y: shelf.y + y, text: `Clusters: ${gone.length - singletons}` });
  return { items, divider: shelf.x ? [shelf.x, 6, shelf.x, height - 6] : [6, shelf.y, width - 6, shelf.y] };
}

/**
 * @param {View} view
 * @returns {Drawing}
 */
export function drawGraph(view) {
  const { scene, step, index, progress, palette, zoom, mistake } = view;
  const [origin, target] = [placeAt(view, view.from ?? index), placeAt(view, index)];
  /** @type {(disc: Disc, most?: number) => Disc} */
  const zoomed = ({ x, y, radius }, most = Infinity) => ({
    x: x * zoom.scale + zoom.x,
    y: y * zoom.scale + zoom.y,
    radius: Math.min(radius * zoom.scale, Math.max(radius, most)),
  });
  const places = target.nodes.map((to, node) => {
    const mix = (/** @type {keyof Disc} */ part) => (1 - progress) * origin.nodes[node][part] + progress * to[part];
    return zoomed({ x: mix("x"), y: mix("y"), radius: mix("radius") }, hasShortNames(scene) ? 18 : 9);
  });
  const nodes = styledNodes(view, places, new Map([...target.clusters].map(([label, disc]) => [label, zoomed(disc)])));

  const answers = scene.answers(step);
  const asking = answers.length > 0;
  const weight = Math.max(scene.m < 2 * scene.n ? 0.5 : 0.2, Math.min(1, 11 / Math.sqrt(scene.m + scene.n)));
  const [pen, key] = [pens(palette, weight * Math.max(1, magnification(view))), pens(palette, 1)];
  const kinds = restingPairs(view);
  const resting = Object.values(kinds).reduce((sum, pairs) => sum + pairs.length / 2, 0);
  const every = Math.ceil(resting / MOST_LINES);
  const [crowded, roomy] = [scene.n > MOST_ACTIVE, nodes[0].radius >= 7.5];
  // A glide bends its lines as they will be bent when it ends.
  const bends = bendsOf(target.nodes);
  const bendOf = (/** @type {number} */ u, /** @type {number} */ v) =>
    roomy && !crowded ? (bends[u * scene.n + v] ??= route(target.nodes, u, v, view).bend) : 0;
  const line = (/** @type {number} */ u, /** @type {number} */ v, bend = bendOf(u, v)) =>
    along(arc(nodes[u], nodes[v], bend), bend ? PIECES : 1);
  const strokes = Object.entries(kinds).map(([kind, pairs]) => {
    const segments = [];
    for (let i = 0; i < pairs.length; i += 2 * every) {
      const [u, v] = [pairs[i], pairs[i + 1]];
      if (resting <= MOST_TO_BEND) segments.push(...line(u, v));
      else segments.push(nodes[u].x, nodes[u].y, nodes[v].x, nodes[v].y);
    }
    const opacity = Number(pen[kind].opacity) * (mistake ? 0.25 : asking ? 0.8 : 1);
    return { segments, pen: { ...pen[kind], opacity } };
  });

  const [minus, plus] = drawAnswers(view, nodes, answers.length <= MOST_TO_BEND ? bendOf : () => 0);
  const { items, divider } = headings(view, target);
  const headingBoxes = items.map(({ x, y, text }) => [x, y - 9, x + 8 * text.length, y + 9]);
  return {
    discs: [...target.clusters]
      .filter(([label, disc]) => progress === 1 || origin.clusters.get(label) === disc)
      .map(([, disc]) => ({ ...zoomed(disc), fill: `${palette.blue}1c`, rim: palette.blue, rimWidth: 1.5 })),
    strokes: [
      { segments: divider, pen: { colour: palette.faint, width: 1.5 } },
      ...strokes,
      { segments: crowded ? minus.segments : [], pen: pen.minus },
    ],
    dots: nodes.filter((node) => crowded && !node.active),
    traces: [
      linesTrace(crowded ? [] : minus.segments, pen.minus),
      linesTrace(plus.segments, pen.plus),
      ...chosenTraces(view, line),
      dotsTrace(nodes.filter((node) => !crowded || node.active)),
      ...nameTraces(view, nodes, headingBoxes),
      ...(step.captions ? [captionTrace(view, nodes, bendOf)] : [minus.badges, plus.badges]),
      headingTrace(items, Math.max(14, Math.min(22, view.width / 50)), palette.muted),
    ],
    legend: [
      "pivot" in step.nodes && { label: view.lane.first_line ? "asked about" : "pivot", fill: palette.gold },
      kinds.edge.length > 0 && { label: view.askedOnly ? "asked: similar" : "similar", pen: key.edge },
      kinds.askedMinus.length > 0 && !asking && { label: "asked: not similar", pen: key.askedMinus },
      asking && { label: "σ = +1: similar", pen: key.plus },
      asking && { label: "σ = −1: not similar", pen: key.minus },
      ...MISTAKES.map((kind) => kinds[kind].length > 0 && { label: MISTAKE_LABELS[kind], pen: key[kind] }),
      every > 1 && { label: `1 line in ${every} is drawn; the matrix has all` },
    ],
    at(x, y) {
      const node = nodes.findIndex((disc) => Math.hypot(disc.x - x, disc.y - y) <= Math.max(4, disc.radius));
      if (node >= 0) return { tip: scene.names[node] + (scene.records ? `: ${scene.records.texts[node]}` : "") };
      let [nearest, mistake] = [9, /** @type {Pair | undefined} */ (undefined)];
      for (const pairs of [kinds.cut, kinds.joined]) {
        for (let i = 0; i < pairs.length; i += 2 * every) {
          const [u, v] = [pairs[i], pairs[i + 1]];
          const bend = resting <= MOST_TO_BEND ? bendOf(u, v) : 0;
          const [way, pieces] = [arc(nodes[u], nodes[v], bend), bend ? PIECES : 1];
          for (let piece = 0; piece < pieces; piece++) {
            const distance = distanceToSegment(way(piece / pieces), way((piece + 1) / pieces), { x, y });
            if (distance < nearest) [nearest, mistake] = [distance, [u, v]];
          }
        }
      }
      return { mistake, tip: mistake?.map((end) => scene.names[end]).join(" and ") };
    },
  };
}
