// The graph picture: the residual graph, its questions, and the clusters that have left it.
import { grouped } from "./dom.js";
import { linesTrace, nodesTrace, textTrace } from "./drawing.js";
import { hasShortNames, nameTraces } from "./names.js";
import { CUT, JOINED, pens, showsMistakes } from "./pens.js";
import { atRest, HEADING, onShelf, regions, spreadOut } from "./placement.js";
import { drawQuestions, openQuestions } from "./questions.js";
import { memo } from "./scene.js";

/** @typedef {import("./drawing.js").View} View */
/** @typedef {import("./placement.js").Disc} Disc */
/** @typedef {import("./placement.js").Placement} Placement */
/** @typedef {import("./scene.js").Pair} Pair */

const MOST_LINES = 12_000;
/** Past this, Plotly draws only what is happening; the nodes at rest and the − answers go to the canvas. */
const MOST_FOR_PLOTLY = 100;

/**
 * 1 for the picture on a 1280 × 720 screen.
 * @param {{width: number, height: number}} size
 */
const magnification = ({ width, height }) => Math.sqrt((width * height) / 360_000);

/** @type {WeakMap<object, Map<string, any>>} */
const placements = new WeakMap();

/**
 * @param {View} view
 * @param {number} index
 * @returns {Placement}
 */
function placeAt({ scene, lane, width, height }, index) {
  const step = lane.steps[index];
  const labels = lane.groupings[step.grouping];
  /** @type {<Value>(owner: object, name: string, compute: () => Value) => Value} */
  const kept = (owner, name, compute) => {
    const store = memo(placements, owner, () => new Map());
    const key = `${name} ${width} ${height}`;
    if (store.size > 12) store.clear();
    if (!store.has(key)) store.set(key, compute());
    return store.get(key);
  };
  const short = hasShortNames(scene);
  const largest = (short ? 20 : 11) * Math.max(0.7, magnification({ width, height }));
  const { residual, shelf, whole } = regions(width, height);
  const everywhere = () => kept(scene, "whole", () => atRest(scene.positions, whole, largest));
  if (step.spread) return kept(labels, "spread", () => spreadOut(scene.clusters(labels), everywhere(), whole, largest));
  if (!usesShelf(lane)) return { nodes: everywhere(), clusters: new Map() };

  const rest = kept(scene, "rest", () => atRest(scene.positions, residual, largest));
  /** @type {(of: import("./scene.js").Lane, widestGap: number) => Placement & {gap: number}} */
  const shelve = (of, widestGap) => {
    const leaving = Math.max(...of.steps.map((other) => (other.spread ? 0 : other.placed)));
    const box = short ? shelf : { ...shelf, x: shelf.x + 24, width: shelf.width - 48 };
    return onShelf(scene.clusters(of.groupings[0]).slice(0, leaving), box, rest[0].radius, widestGap);
  };
  // One scale for all lanes, or the same cluster would look different in each.
  const widest = short ? 2.7 * rest[0].radius : 7 * largest;
  const shelved = kept(labels, "shelf", () =>
    shelve(lane, Math.min(...scene.lanes.map((each) => shelve(each, widest).gap))),
  );
  return {
    nodes: rest.map((home, node) => (labels[node] < step.placed ? shelved.nodes[node] : home)),
    clusters: new Map([...shelved.clusters].filter(([label]) => label < step.placed)),
    singletonsTop: shelved.singletonsTop,
  };
}

/** @param {import("./scene.js").Lane} lane */
export const usesShelf = (lane) => lane.steps.some((step) => step.pivot !== undefined || step.gives_up);

/**
 * Sort the pairs at rest by how they are drawn.
 * @param {View} view
 */
function restingPairs(view) {
  const { scene, lane, index, askedOnly } = view;
  const step = lane.steps[index];
  const labels = lane.groupings[step.grouping];
  const askedAt = askedOnly ? scene.askedAt(lane) : undefined;
  const shown = labels.map(showsMistakes(view));
  /** @type {Record<"askedMinus" | "edge" | "cut" | "joined", number[]>} */
  const kinds = { askedMinus: [], edge: [], cut: [], joined: [] };
  for (let u = 0; u < scene.n; u++) {
    for (let v = u + 1; v < scene.n; v++) {
      const [similar, together] = [scene.similar(u, v), labels[u] === labels[v]];
      const first = labels[u] < labels[v] ? u : v;
      if (similar !== together && shown[first]) kinds[similar ? "cut" : "joined"].push(u, v);
      else if (askedAt) {
        if (askedAt[u * scene.n + v] <= index) kinds[similar ? "edge" : "askedMinus"].push(u, v);
      } else if (similar && (together || labels[first] >= step.placed)) kinds.edge.push(u, v);
    }
  }
  return kinds;
}

/**
 * @param {View} view
 * @param {Disc[]} places
 * @param {Map<number, Disc>} discs Each finished cluster's, by label.
 * @param {Pair[]} questions
 */
function styledNodes({ scene, lane, index, progress, palette, mistake }, places, discs, questions) {
  const step = lane.steps[index];
  const labels = lane.groupings[step.grouping];
  const clusters = scene.clusters(labels);
  const similarToPivot = new Set(
    questions.filter(([u, v]) => u === step.pivot && scene.similar(u, v)).map(([, v]) => v),
  );
  return places.map((place, node) => {
    const done = step.spread || labels[node] < step.placed;
    const alone = done ? clusters[labels[node]].length === 1 : step.gives_up;
    const look = { ...place, fill: palette.panel, ink: palette.ink, rim: palette.ink, symbol: "circle" };
    if (alone) Object.assign(look, { fill: palette.paper, rim: palette.muted, symbol: "square" });
    else if (done || (progress === 1 && similarToPivot.has(node))) {
      Object.assign(look, { fill: palette.blue, ink: palette.paper, rim: palette.blue });
    }
    if (node === step.pivot) {
      const radius = done ? place.radius : Math.max(7, place.radius * 1.3);
      Object.assign(look, { fill: palette.gold, ink: "#1b2330", rim: palette.ink, radius });
    }
    const marked = node === step.pivot || Boolean(mistake?.includes(node));
    const rimWidth = Math.min(look.radius / 3, marked ? 3.5 : 1.5);
    return { ...look, rimWidth, within: discs.get(labels[node]), active: marked || similarToPivot.has(node) };
  });
}

/**
 * The chosen mistake, and the other two sides of its bad triangle.
 * @param {View} view
 * @param {Disc[]} nodes
 */
function chosenTraces({ scene, lane, index, mistake, palette }, nodes) {
  const pen = pens(palette, 1.5);
  const pivot = lane.steps[index].pivot;
  const between = (/** @type {number} */ u, /** @type {number} */ v) => [
    nodes[u].x,
    nodes[u].y,
    nodes[v].x,
    nodes[v].y,
  ];
  if (!mistake) return [];
  const sides = pivot === undefined || mistake.includes(pivot) ? [] : mistake;
  return [
    ...sides.map((node) =>
      linesTrace(between(Number(pivot), node), scene.similar(Number(pivot), node) ? pen.plus : pen.minus),
    ),
    linesTrace(between(...mistake), { colour: palette.gold, width: 14, opacity: 0.7 }),
    linesTrace(between(...mistake), scene.similar(...mistake) ? pen.cut : pen.joined),
  ];
}

/**
 * @param {View} view
 * @param {Placement} placement
 */
function headings({ scene, lane, index, width, height, zoom, mistake }, placement) {
  const step = lane.steps[index];
  if (step.spread || zoom.scale > 1 || !usesShelf(lane)) return { items: [], divider: [] };
  const { shelf } = regions(width, height);
  const gone = scene.clusters(lane.groupings[step.grouping]).slice(0, step.placed);
  const singletons = gone.filter((members) => members.length === 1).length;
  const singletonsTop = placement.singletonsTop ?? shelf.y;
  const items = [{ x: 6, y: HEADING / 2, text: `Residual graph V: ${grouped(scene.n - gone.flat().length)} left` }];
  const below = (/** @type {number} */ top, /** @type {string} */ text) => ({
    x: shelf.x + 10,
    y: top + HEADING / 2,
    text,
  });
  if (singletons) items.push(below(singletonsTop, `Singletons: ${singletons}`));
  if (!singletons || singletonsTop > shelf.y) items.push(below(shelf.y, `Clusters: ${gone.length - singletons}`));
  // The menu of mistakes stands in the first heading's place.
  return {
    items: items.slice(mistake ? 1 : 0),
    divider: shelf.x ? [shelf.x, 6, shelf.x, height - 6] : [6, shelf.y, width - 6, shelf.y],
  };
}

/**
 * @param {Disc} a
 * @param {Disc} b
 * @param {number} x
 * @param {number} y
 */
function distanceToSegment(a, b, x, y) {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const t = Math.max(0, Math.min(1, ((x - a.x) * dx + (y - a.y) * dy) / (dx * dx + dy * dy)));
  return Math.hypot(a.x + t * dx - x, a.y + t * dy - y);
}

/**
 * @param {View} view
 * @returns {import("./drawing.js").Drawing}
 */
export function drawGraph(view) {
  const { scene, lane, index, progress, palette, zoom } = view;
  const step = lane.steps[index];
  const [origin, target] = [placeAt(view, view.from), placeAt(view, index)];
  /** @type {(disc: Disc, most?: number) => Disc} */
  const zoomed = ({ x, y, radius }, most = Infinity) => ({
    x: x * zoom.scale + zoom.x,
    y: y * zoom.scale + zoom.y,
    radius: Math.min(radius * zoom.scale, Math.max(radius, most)),
  });
  const mix = (/** @type {number} */ a, /** @type {number} */ b) => a + (b - a) * progress;
  const places = target.nodes.map((to, node) => {
    const from = origin.nodes[node];
    return zoomed(
      { x: mix(from.x, to.x), y: mix(from.y, to.y), radius: mix(from.radius, to.radius) },
      hasShortNames(scene) ? 18 : 9,
    );
  });

  const open = openQuestions(view);
  const questions = [...open.earlier, ...open.fresh];
  const discs = new Map([...target.clusters].map(([label, disc]) => [label, zoomed(disc)]));
  const nodes = styledNodes(view, places, discs, questions);
  const weight = Math.max(scene.m < 2 * scene.n ? 0.5 : 0.2, Math.min(1, 11 / Math.sqrt(scene.m + scene.n)));
  const pen = pens(palette, weight * Math.max(1, magnification(view)));
  const kinds = restingPairs(view);
  const lines = Object.values(kinds).reduce((sum, pairs) => sum + pairs.length / 2, 0);
  const every = Math.max(1, Math.ceil(lines / MOST_LINES));
  const strokes = Object.entries(kinds).map(([kind, pairs]) => {
    const segments = [];
    for (let i = 0; i < pairs.length; i += 2 * every) {
      segments.push(nodes[pairs[i]].x, nodes[pairs[i]].y, nodes[pairs[i + 1]].x, nodes[pairs[i + 1]].y);
    }
    const chosen = pen[/** @type {keyof typeof kinds} */ (kind)];
    return {
      segments,
      pen: { ...chosen, opacity: chosen.opacity * (view.mistake ? 0.25 : questions.length ? 0.8 : 1) },
    };
  });

  const asked = drawQuestions(view, nodes, open);
  const [minus, plus] = [pen.minus, pen.plus].map((each, i) => ({ segments: asked[i].segments, pen: each }));
  const crowded = scene.n > MOST_FOR_PLOTLY;
  const { items, divider } = headings(view, target);
  const headingBoxes = items.map(({ x, y, text }) => [x, y - 9, x + 8 * text.length, y + 9]);
  const important = [
    step.pivot ?? [],
    view.mistake ?? [],
    questions.filter((pair) => scene.similar(...pair)).flat(),
  ].flat();
  const key = pens(palette, 1);
  return {
    discs: [...target.clusters]
      .filter(([label, disc]) => progress === 1 || origin.clusters.get(label) === disc)
      .map(([, disc]) => ({ ...zoomed(disc), fill: `${palette.blue}1c`, line: palette.blue })),
    strokes: [
      { segments: divider, pen: { colour: palette.faint, width: 1.5 } },
      ...strokes,
      ...(crowded ? [minus] : []),
    ],
    dots: crowded ? nodes.filter((node) => !node.active) : [],
    traces: [
      ...(crowded ? [plus] : [minus, plus]).map(({ segments, pen }) => linesTrace(segments, pen)),
      ...chosenTraces(view, nodes),
      nodesTrace(crowded ? nodes.filter((node) => node.active) : nodes),
      ...nameTraces(view, nodes, [...new Set(important)], headingBoxes),
      ...asked.map((part) => part.badges),
      textTrace(
        items,
        { size: Math.max(14, Math.min(22, view.width / 50)), color: palette.muted, weight: 600 },
        "middle right",
      ),
    ],
    legend: [
      step.pivot !== undefined && { label: "pivot", fill: palette.gold },
      kinds.edge.length && { label: view.askedOnly ? "asked: similar" : "similar", pen: key.edge },
      kinds.askedMinus.length && !questions.length && { label: "asked: not similar", pen: key.askedMinus },
      questions.length && { label: "answer +: similar", pen: key.plus },
      questions.length && { label: "answer −: not similar", pen: key.minus },
      kinds.cut.length && { label: CUT, pen: key.cut },
      kinds.joined.length && { label: JOINED, pen: key.joined },
      every > 1 && { label: `1 line in ${every} is drawn; the matrix has all` },
    ].filter((entry) => typeof entry === "object"),
    at(x, y) {
      const node = nodes.findIndex((disc) => Math.hypot(disc.x - x, disc.y - y) <= Math.max(4, disc.radius));
      if (node >= 0) return { tip: scene.names[node] + (scene.records ? `: ${scene.records.texts[node]}` : "") };
      let [nearest, mistake] = [9, /** @type {Pair | undefined} */ (undefined)];
      for (const pairs of [kinds.cut, kinds.joined]) {
        for (let i = 0; i < pairs.length; i += 2 * every) {
          const distance = distanceToSegment(nodes[pairs[i]], nodes[pairs[i + 1]], x, y);
          if (distance < nearest) [nearest, mistake] = [distance, [pairs[i], pairs[i + 1]]];
        }
      }
      return { mistake, tip: mistake?.map((end) => scene.names[end]).join(" and ") };
    },
  };
}
