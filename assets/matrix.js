// The pair matrix: a row and a column for each node. Finished clusters line up along the diagonal.
import { grouped } from "./dom.js";
import { linesTrace, textTrace, textWidth } from "./drawing.js";
import { usesShelf } from "./graph.js";
import { openQuestions } from "./questions.js";
import { CUT, firstMistakes, JOINED, MOST_LISTED } from "./pens.js";
import { memo } from "./scene.js";

/** @typedef {import("./drawing.js").View} View */
/** @typedef {import("./scene.js").Scene} Scene */

const POINTER_PIXELS = 7;

/** @type {WeakMap<Scene, number[]>} */
const walks = new WeakMap();

/**
 * A walk that always moves to the nearest unvisited node of the layout, preferring a similar one.
 * In that order the residual graph's clusters show as blocks, without giving the run's outcome away.
 * @param {Scene} scene
 */
function neighbourlyOrder(scene) {
  return memo(walks, scene, () => {
    const order = [0];
    const left = new Set([...scene.names.keys()].slice(1));
    const pull = new Float32Array(scene.n);
    while (left.size) {
      const here = order[order.length - 1];
      let [best, bestScore] = [0, -Infinity];
      for (const node of left) {
        pull[node] = 0.8 * pull[node] + Number(scene.similar(here, node));
        const [[x, y], [toX, toY]] = [scene.positions[here], scene.positions[node]];
        const score = pull[node] - 0.1 * (Math.abs(x - toX) + Math.abs(y - toY));
        if (score > bestScore) [best, bestScore] = [node, score];
      }
      left.delete(best);
      order.push(best);
    }
    return order;
  });
}

/**
 * The opacity of a − answer, out of 255. Rows thinner than a pixel need more to be seen.
 * @param {number} n
 */
const faintness = (n) => (n > 400 ? 130 : 60);

/**
 * A colour as the four bytes of one pixel.
 * @param {string} hex
 * @param {number} alpha
 */
function pixel(hex, alpha = 255) {
  const channels = [1, 3, 5].map((start) => parseInt(hex.slice(start, start + 2), 16));
  return new Uint32Array(new Uint8Array([...channels, alpha]).buffer)[0];
}

/**
 * @param {View} view
 * @param {number[]} order
 * @param {(u: number, v: number) => boolean} isMistake
 */
function cells({ scene, lane, index, askedOnly, palette }, order, isMistake) {
  const { n } = scene;
  const askedAt = scene.askedAt(lane);
  const canvas = Object.assign(document.createElement("canvas"), { width: n, height: n });
  const image = new ImageData(n, n);
  const pixels = new Uint32Array(image.data.buffer);
  const [similar, plus, minus] = [pixel(palette.edge), pixel(palette.blue), pixel(palette.blue, faintness(n))];
  const [cut, joined] = [pixel(palette.red), pixel(palette.purple)];
  for (let row = 0; row < n; row++) {
    const u = order[row];
    for (let column = 0; column < n; column++) {
      const v = order[column];
      const [isSimilar, asked] = [scene.similar(u, v), askedAt[u * n + v] <= index];
      if (isMistake(u, v)) pixels[row * n + column] = isSimilar ? cut : joined;
      else if (asked) pixels[row * n + column] = isSimilar ? plus : minus;
      else if (isSimilar && !askedOnly) pixels[row * n + column] = similar;
    }
  }
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

/**
 * @param {View} view
 * @returns {import("./drawing.js").Drawing}
 */
export function drawMatrix(view) {
  const { scene, lane, index, palette, zoom, width, height } = view;
  const { n } = scene;
  const step = lane.steps[index];
  const labels = lane.groupings[step.grouping];
  const clusters = scene.clusters(labels);
  const gone = step.spread ? clusters : clusters.slice(0, step.placed);
  const order = [...gone.flat(), ...neighbourlyOrder(scene).filter((node) => labels[node] >= gone.length)];
  const rank = new Map(order.map((node, place) => [node, place]));
  const unsettled = view.askedOnly || !lane.settlements.length;
  const settled = unsettled && !step.spread ? 0 : step.gives_up ? clusters.length : gone.length;
  const isMistake = (/** @type {number} */ u, /** @type {number} */ v) =>
    (labels[u] < settled || labels[v] < settled) && u !== v && scene.similar(u, v) !== (labels[u] === labels[v]);

  const nameSize = Math.min(16, (Math.min(width, height) / n) * 0.85);
  const named = nameSize >= 8;
  const margin = named
    ? Math.min(
        width / 3,
        Math.max(...order.map((node) => textWidth(scene.shortName(node), nameSize, palette.font))) + 8,
      )
    : 0;
  const [top, fitted] = [step.spread ? 40 : 28, Math.min(width - margin - 8, height - (step.spread ? 44 : 32))];
  const cell = (fitted / n) * zoom.scale;
  const [left, upper] = [((width + margin - fitted) / 2) * zoom.scale + zoom.x, top * zoom.scale + zoom.y];
  /** @type {(row: number, column: number, rows: number, columns: number) => number[]} */
  const outline = (row, column, rows, columns) => {
    const [x0, y0, x1, y1] = [
      left + column * cell,
      upper + row * cell,
      left + (column + columns) * cell,
      upper + (row + rows) * cell,
    ];
    return [x0, y0, x1, y0, x1, y0, x1, y1, x1, y1, x0, y1, x0, y1, x0, y0];
  };
  const at = (/** @type {number} */ node) => Number(rank.get(node));
  const centre = (/** @type {number[]} */ [u, v]) => ({
    x: left + (at(v) + 0.5) * cell,
    y: upper + (at(u) + 0.5) * cell,
  });
  const first = gone.flat().length;
  const blocks = gone
    .filter((members) => members.length > 1)
    .flatMap((m) => outline(at(m[0]), at(m[0]), m.length, m.length));
  const { fresh, earlier } = openQuestions(view);
  const questions = cell >= 7 ? [...earlier, ...fresh].slice(0, 400) : [];
  const crossed =
    cell >= 7 && n <= 80 ? order.flatMap((u) => order.filter((v) => isMistake(u, v)).map((v) => [u, v])) : [];
  const signs = [
    ...questions.map((pair) => ({ ...centre(pair), text: scene.similar(...pair) ? "+" : "−" })),
    ...crossed.map((pair) => ({ ...centre(pair), text: "×" })),
  ];
  const rings = (view.mistake ? [view.mistake] : step.pivot === undefined && cell < 7 ? fresh.slice(-300) : []).map(
    centre,
  );
  const pivotRow = step.pivot === undefined ? [] : outline(at(step.pivot), 0, 1, n);
  const heading =
    step.spread || zoom.scale > 1 || !usesShelf(lane)
      ? []
      : [{ x: 6, y: 13, text: `Residual graph V (dashed): ${grouped(n - first)} left` }];

  // Where a cell is less than a pixel, a few mistakes would vanish, so they are drawn larger.
  const specks = { cut: /** @type {number[]} */ ([]), joined: /** @type {number[]} */ ([]) };
  const few = cell < 1.5 && (step.cost ?? Infinity) <= MOST_LISTED;
  for (const pair of few ? firstMistakes(scene, labels).filter((each) => isMistake(...each)) : []) {
    for (const { x, y } of [centre(pair), centre(pair.toReversed())]) {
      specks[scene.similar(...pair) ? "cut" : "joined"].push(x - 1.5, y, x + 1.5, y);
    }
  }

  return {
    image: { canvas: cells(view, order, isMistake), x: left, y: upper, size: n * cell },
    strokes: [
      { segments: specks.cut, pen: { colour: palette.red, width: 3 } },
      { segments: specks.joined, pen: { colour: palette.purple, width: 3 } },
      { segments: outline(0, 0, n, n), pen: { colour: palette.faint, width: 1.5 } },
      { segments: blocks, pen: { colour: palette.ink, width: cell > 3 ? 2 : 1 } },
      {
        segments: first < n && usesShelf(lane) ? outline(first, first, n - first, n - first) : [],
        pen: { colour: palette.ink, width: 1.5, dash: [6, 4] },
      },
    ],
    traces: [
      linesTrace(pivotRow, { colour: palette.gold, width: cell > 3 ? 3 : 1.5 }),
      textTrace(signs, {
        size: Math.min(22, cell * 1.1),
        weight: 700,
        color: signs.map(({ text }) => (text === "−" ? palette.ink : palette.paper)),
      }),
      textTrace(
        named
          ? order.map((node, row) => ({ x: left - 4, y: upper + (row + 0.5) * cell, text: scene.shortName(node) }))
          : [],
        { size: nameSize },
        "middle left",
      ),
      textTrace(heading, { size: 16, color: palette.muted, weight: 600 }, "middle right"),
      {
        x: rings.map(({ x }) => x),
        y: rings.map(({ y }) => y),
        mode: "markers",
        marker: {
          symbol: "circle-open",
          color: palette.ink,
          size: view.mistake ? Math.max(20, 2 * cell) : 7,
          line: { width: view.mistake ? 3 : 1 },
        },
      },
    ],
    legend: [
      step.pivot !== undefined && { label: "pivot's row", pen: { colour: palette.gold, width: 3 } },
      !view.askedOnly && { label: "similar", fill: palette.edge },
      { label: "asked: +", fill: palette.blue },
      { label: "asked: −", fill: palette.blue + faintness(n).toString(16) },
      settled > 0 && { label: CUT, fill: palette.red },
      settled > 0 && { label: JOINED, fill: palette.purple },
    ].filter((entry) => typeof entry === "object"),
    at(x, y) {
      const [row, column] = [(y - upper) / cell, (x - left) / cell].map(Math.floor);
      // A cell may be far smaller than a pointer, so the nearest mistake within reach counts.
      const reach = Math.floor(POINTER_PIXELS / cell);
      let [nearest, mistake] = [Infinity, /** @type {import("./scene.js").Pair | undefined} */ (undefined)];
      for (let r = Math.max(0, row - reach); r <= Math.min(n - 1, row + reach); r++) {
        for (let c = Math.max(0, column - reach); c <= Math.min(n - 1, column + reach); c++) {
          const distance = Math.hypot(r - row, c - column);
          if (distance < nearest && isMistake(order[r], order[c]))
            [nearest, mistake] = [distance, [order[r], order[c]]];
        }
      }
      const pair = mistake ?? [order[row], order[column]];
      return pair.every((node) => node in scene.names)
        ? { tip: pair.map((node) => scene.names[node]).join(" and "), mistake }
        : {};
    },
  };
}
