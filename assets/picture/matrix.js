// The pair matrix: a row and a column for each node. Finished clusters line up along the diagonal.
import { el } from "../shared/dom.js";
import { grouped, thinned } from "../shared/values.js";
import { dotsTrace, headingTrace, linesTrace, textTrace, textWidth, through } from "./drawing.js";
import { MISTAKE_LABELS } from "./pens.js";
import { clustersOf, keysOf, MISTAKES, pivotOf } from "./scene.js";

/** @import {Packed, Pair, Step} from "./scene.js" */
/** @import {View} from "./step.js" */

const POINTER_PIXELS = 7;
const MOST_SPECKS = 2000;

/** A colour, #rrggbb or #rrggbbaa, as the four bytes of one pixel. @param {string} hex */
function pixel(hex) {
  const channels = [1, 3, 5, 7].map((start) => parseInt(hex.slice(start, start + 2) || "ff", 16));
  return new Uint32Array(new Uint8Array(channels).buffer)[0];
}

/**
 * @param {View} view
 * @param {Int32Array} rank Each node's row.
 * @param {Step[]} settling The steps whose mistakes are shown.
 * @param {Record<string, string>} colours By mark.
 */
function cells({ scene: { n, edges }, lane, index, askedOnly }, rank, settling, colours) {
  const [canvas, image] = [el("canvas", { width: n, height: n }), new ImageData(n, n)];
  const pixels = new Uint32Array(image.data.buffer);
  /** @type {(pairs: Packed | undefined, mark: string) => void} */
  const fill = (pairs, mark) => {
    const [keys, colour] = [keysOf(pairs), pixel(colours[mark])];
    for (let i = 0; i < keys.length; i++) {
      const u = Math.floor(keys[i] / n);
      const v = keys[i] - u * n;
      pixels[rank[u] * n + rank[v]] = pixels[rank[v] * n + rank[u]] = colour;
    }
  };
  if (!askedOnly) fill(edges, "edge");
  for (const { pairs } of lane.steps.slice(0, index + 1)) for (const mark of ["plus", "minus"]) fill(pairs[mark], mark);
  for (const { pairs } of settling) for (const kind of MISTAKES) fill(pairs[kind], kind);
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return { canvas, pixels };
}

/**
 * @param {View} view
 * @returns {import("./drawing.js").Drawing}
 */
export function drawMatrix(view) {
  const { scene, lane, index, step, labels, palette, zoom, width, height, askedOnly, mistake } = view;
  const [{ n }, final, pivot] = [scene, step.picture === "clusters", pivotOf(step)];
  const gone = clustersOf(labels).slice(0, final ? undefined : step.placed);
  const order = [...gone.flat(), ...scene.order.filter((node) => labels[node] >= gone.length)];
  const rank = new Int32Array(n);
  order.forEach((node, row) => (rank[node] = row));
  const settling = final
    ? [step].filter(({ pairs }) => pairs.cut)
    : lane.steps.slice(0, askedOnly ? 0 : index + 1).filter((each) => "cause" in each);
  // Rows thinner than a pixel need a stronger − to be seen.
  const minus = palette.blue + (n > 400 ? "82" : "3c");
  const colours = { edge: palette.edge, plus: palette.blue, minus, cut: palette.red, joined: palette.purple };
  const { canvas, pixels } = cells(view, rank, settling, colours);

  const nameSize = Math.min(16, (Math.min(width, height) / n) * 0.85);
  const names = nameSize >= 8 ? order.map(scene.shortName) : [];
  const margin = Math.min(width / 3, Math.max(0, ...names.map((name) => textWidth(name, nameSize, palette.font) + 8)));
  const top = final ? 40 : 28;
  const fitted = Math.min(width - margin - 8, height - top - 4);
  const cell = (fitted / n) * zoom.scale;
  const [left, upper] = [((width + margin - fitted) / 2) * zoom.scale + zoom.x, top * zoom.scale + zoom.y];
  /** @type {(row: number, column: number) => import("./drawing.js").Point} */
  const corner = (row, column) => ({ x: left + column * cell, y: upper + row * cell });
  const centre = (/** @type {number[]} */ [u, v]) => corner(rank[u] + 0.5, rank[v] + 0.5);
  /** @type {(top: number, bottom: number, from?: number, to?: number) => number[]} */
  const outline = (top, bottom, from = top, to = bottom) =>
    through(corner(top, from), corner(top, to), corner(bottom, to), corner(bottom, from), corner(top, from));
  const bothCells = (/** @type {string} */ kind) =>
    settling
      .flatMap(({ pairs }) => scene.pairs(pairs[kind]))
      .flatMap((pair) => [centre(pair), centre(pair.toReversed())]);

  const [answers, first, roomy] = [scene.answers(step), gone.flat().length, cell >= 7];
  const inView = (roomy ? answers : [])
    .map(({ pair, similar }) => ({ ...centre(pair), text: similar ? "+" : "−" }))
    .filter(({ x, y }) => x > 0 && x < width && y > 0 && y < height);
  const signs = [
    ...thinned(inView, 400),
    ...(roomy && n <= 80 ? MISTAKES.flatMap(bothCells) : []).map((point) => ({ ...point, text: "×" })),
  ];
  const inks = signs.map(({ text }) => (text === "−" ? palette.ink : palette.paper));
  const [radius, rimWidth] = mistake ? [Math.max(10, cell), 3] : [3.5, 1];
  const mirrored = mistake && [mistake, { pair: mistake.pair.toReversed() }];
  const ringed = mirrored ?? (pivot === undefined && !roomy ? thinned(answers, 300) : []);
  const rowNames = names.map((text, row) => ({ ...corner(row + 0.5, -4 / cell), text }));
  // Where a cell is less than a pixel, a few mistakes would vanish, so they are drawn larger.
  const specks = (cell < 1.5 && Number(step.cost) <= MOST_SPECKS ? MISTAKES : []).map((kind) => ({
    segments: bothCells(kind).flatMap(({ x, y }) => [x - 1.5, y, x + 1.5, y]),
    pen: { colour: colours[kind], width: 3 },
  }));
  const blocks = gone.flatMap(({ 0: node, length }) => (length > 1 ? outline(rank[node], rank[node] + length) : []));
  const residual = step.picture === "residual";
  const heading = { x: 6, y: 13, text: `Residual graph Vᵣ (dashed): ${grouped(n - first)} left` };
  const unclustered = residual && first < n ? outline(first, n) : [];
  const rowPen = { colour: palette.gold, width: cell > 3 ? 3 : 1.5 };

  return {
    image: { canvas, x: left, y: upper, size: n * cell },
    strokes: [
      ...specks,
      { segments: outline(0, n), pen: { colour: palette.faint, width: 1.5 } },
      { segments: blocks, pen: { colour: palette.ink, width: cell > 3 ? 2 : 1 } },
      { segments: unclustered, pen: { colour: palette.ink, width: 1.5, dash: [6, 4] } },
    ],
    traces: [
      linesTrace(pivot === undefined ? [] : outline(rank[pivot], rank[pivot] + 1, 0, n), rowPen),
      textTrace(signs, { size: Math.min(22, cell * 1.1), weight: 700, color: inks }),
      textTrace(rowNames, { size: nameSize }, "middle left"),
      headingTrace(residual && zoom.scale === 1 ? [heading] : [], 16, palette.muted),
      dotsTrace(ringed.map(({ pair }) => ({ ...centre(pair), radius, rimWidth, fill: "#0000", rim: palette.ink }))),
    ],
    legend: [
      pivot !== undefined && { label: lane.first_line ? "asked about" : "pivot's row", pen: { ...rowPen, width: 3 } },
      !askedOnly && { label: "similar", fill: colours.edge },
      { label: "asked: +", fill: colours.plus },
      { label: "asked: −", fill: colours.minus },
      ...MISTAKES.map((kind) => settling.length > 0 && { label: MISTAKE_LABELS[kind], fill: colours[kind] }),
    ],
    at(x, y) {
      const [row, column] = [(y - upper) / cell, (x - left) / cell].map(Math.floor);
      // A cell may be far smaller than a pointer, so the nearest mistake within reach counts.
      const [reach, wrong] = [Math.floor(POINTER_PIXELS / cell), MISTAKES.map((kind) => pixel(colours[kind]))];
      let [nearest, mistake] = [Infinity, /** @type {Pair | undefined} */ (undefined)];
      for (let r = Math.max(0, row - reach); r <= Math.min(n - 1, row + reach); r++) {
        for (let c = Math.max(0, column - reach); c <= Math.min(n - 1, column + reach); c++) {
          const distance = Math.hypot(r - row, c - column);
          if (distance < nearest && wrong.includes(pixels[r * n + c]))
            [nearest, mistake] = [distance, [order[r], order[c]]];
        }
      }
      const ends = (mistake ?? [order[row], order[column]]).map((node) => scene.names[node]);
      return ends.every(Boolean) ? { tip: ends.join(" and "), mistake } : {};
    },
  };
}
