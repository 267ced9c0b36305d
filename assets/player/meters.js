// Shows the queries so far against their bound, and the cost so far by cause, as bars and as a small chart.
import { el } from "../shared/dom.js";
import { paletteOf, PLOT_CONFIG, plotly } from "../shared/plot.js";
import { grouped } from "../shared/values.js";

/** @import {Lane, Scene, Step} from "../picture/scene.js" */
/** @import {Playback} from "./playback.js" */
/** @typedef {[number, string]} Mark A value that a count is measured against, and the name of that value. */

/** The small chart is hidden if it has fewer pixels of height than this. */
const MIN_CHART_HEIGHT = 44;
/** About how many pixels a character of an axis label takes. */
const CHARACTER_WIDTH = 7;

/**
 * Build a bar, with a tick for each mark.
 * @param {[number, string][]} parts The parts that its value is made of, each with its CSS class.
 * @param {Mark[]} marks
 * @param {number} fullValue The value that fills the bar.
 */
export function bar(parts, marks, fullValue) {
  const percent = (/** @type {number} */ amount) => `${(100 * amount) / Math.max(1, fullValue)}%`;
  const ticks = marks.map(([limit]) => el("i", { style: `left: ${percent(limit)}` }));
  const fills = parts.map(([amount, kind]) => el("span", { class: kind, style: `width: ${percent(amount)}` }));
  return el("div", { class: "cc-bar" }, ...fills, ...ticks);
}

/**
 * Return the names of some marks with their values, the smallest first.
 * @param {Mark[]} marks
 */
export const markNames = (marks) =>
  marks
    .toSorted(([a], [b]) => a - b)
    .map(([limit, label]) => `${label} ${grouped(limit)}`)
    .join(", ");

/**
 * Build a meter: a named count above a bar.
 * @param {string} name
 * @param {number | undefined} value
 * @param {Mark[]} marks
 * @param {number} fullValue
 * @param {[number, string][]} parts
 */
function meter(name, value, marks, fullValue, parts) {
  const testId = name.split(" ")[0].toLowerCase();
  const count = el("b", { "data-testid": testId }, value === undefined ? "–" : grouped(value));
  return el(
    "div",
    { class: "cc-meter" },
    el("span", {}, `${name} `, count),
    el("span", { class: "cc-limit" }, markNames(marks)),
    bar(parts, marks, fullValue),
  );
}

/**
 * Return the number of queries and the cost that fill a bar. In a race, they serve all lanes.
 * @param {Playback} playback
 */
export function scales({ scene, horizon }) {
  const steps = scene.lanes.flatMap((lane, i) => lane.steps.slice(0, scene.frames[horizon][i] + 1));
  const queryLimits = scene.lanes.map((lane) => lane.query_limit[0]);
  const optimumUpperBound = scene.optimum?.[1] ?? 0;
  return {
    queries: Math.max(1, ...queryLimits, ...steps.map((step) => step.queries)),
    cost: Math.max(1, scene.m, 3 * optimumUpperBound, ...steps.map((step) => step.cost ?? 0)),
  };
}

/**
 * Return the marks for OPT and 3·OPT. If OPT is not known exactly, they stand at its upper bound.
 * @param {Scene} scene
 * @returns {Mark[]}
 */
function optimumMarks({ optimum }) {
  if (!optimum) return [];
  const [lower, upper] = optimum;
  const sign = lower === upper ? "" : " ≤";
  return [
    [upper, `OPT${sign}`],
    [3 * upper, `3·OPT${sign}`],
  ];
}

/**
 * Return the legend of the cost's bar: each cause that has a cost so far. A run with one possible cause needs none.
 * @param {Scene} scene
 * @param {Lane} lane
 * @param {Step["blame"]} blame
 */
function causeLegend(scene, lane, blame) {
  if (!blame || lane.causes.length <= 1) return [];
  const causes = lane.causes.filter((cause) => blame[cause] > 0);
  return causes.map((cause) => {
    const swatch = el("i", { class: `cc-fill cc-cause-${cause}` });
    return el("span", {}, swatch, `${scene.causes[cause]} `, el("b", {}, grouped(Number(blame[cause]))));
  });
}

/**
 * Build the meters of one step: its queries and, if the scene is scored, its cost.
 * @param {Scene} scene
 * @param {Lane} lane
 * @param {number} stepIndex
 * @param {ReturnType<typeof scales>} fullValues
 */
export function meters(scene, lane, stepIndex, fullValues) {
  const { queries, cost, blame } = lane.steps[stepIndex];
  const queryMeter = meter("Queries", queries, [lane.query_limit], fullValues.queries, [[queries, "cc-asked"]]);
  if (scene.unscored) return [queryMeter];

  const costByCause = blame ?? [cost ?? 0];
  /** @type {[number, string][]} */
  const parts = costByCause.map((amount, cause) => [amount, `cc-cause-${cause}`]);
  const costMeter = meter(
    "Cost Δ",
    cost,
    [...optimumMarks(scene), [scene.m, "asking nothing"]],
    fullValues.cost,
    parts,
  );
  return [queryMeter, costMeter, el("div", { class: "cc-causes" }, ...causeLegend(scene, lane, blame))];
}

/**
 * Draw the small chart of the steps so far. It has a panel for the queries and a panel for the cost.
 * In each panel, a dashed line shows what the count is measured against.
 * @param {HTMLElement} element
 * @param {Playback} playback
 */
export function drawHistory(element, playback) {
  const { scene, frame, horizon } = playback;
  const palette = paletteOf(element);
  const width = element.clientWidth;
  const height = element.clientHeight;
  const isHidden = height < MIN_CHART_HEIGHT || scene.unscored;
  element.style.visibility = isHidden ? "hidden" : "";
  if (isHidden) return;

  const [lane] = scene.lanes;
  const steps = lane.steps.slice(0, frame + 1);
  const fullValues = scales(playback);
  const lastFrame = Math.max(1, horizon);
  const tickfont = { size: 14, color: palette.muted, family: palette.font };
  /** @type {Record<string, any>} */
  const layout = { width, height, showlegend: false, paper_bgcolor: palette.paper, plot_bgcolor: palette.panel };
  layout.margin = { l: 14 + CHARACTER_WIDTH * grouped(fullValues.queries).length, r: 2, t: 8, b: 20 };
  /** @type {{count: "queries" | "cost", mark: Mark, colour: string, axisSuffix: string, domain: number[]}[]} */
  const panels = [
    { count: "queries", mark: lane.query_limit, colour: palette.blue, axisSuffix: "", domain: [0, 0.43] },
    { count: "cost", mark: [scene.m, "asking nothing"], colour: palette.red, axisSuffix: "2", domain: [0.57, 1] },
  ];

  const traces = [];
  for (const { count, mark, colour, axisSuffix, domain } of panels) {
    const [limit, limitName] = mark;
    const axes = { xaxis: `x${axisSuffix}`, yaxis: `y${axisSuffix}` };
    layout[`xaxis${axisSuffix}`] = {
      domain,
      range: [0, lastFrame],
      anchor: axes.yaxis,
      // The only tick stands in the middle, and serves as the panel's caption.
      tickvals: [lastFrame / 2],
      ticktext: [`${count} by step`],
      tickfont,
      showgrid: false,
      zeroline: false,
    };
    layout[`yaxis${axisSuffix}`] = {
      range: [-0.04 * fullValues[count], 1.1 * fullValues[count]],
      anchor: axes.xaxis,
      tickvals: [0, limit],
      tickformat: ",d",
      tickfont,
      showgrid: false,
    };
    const limitTrace = {
      ...axes,
      mode: "lines+markers+text",
      text: [limitName, ""],
      textfont: tickfont,
      textposition: "bottom right",
      marker: { size: 6, opacity: 0 }, // An invisible marker keeps the text off its line.
      x: [0, lastFrame],
      y: [limit, limit],
      line: { color: palette.ink, width: 1.2, dash: "dash" },
    };
    const countTrace = {
      ...axes,
      mode: "lines",
      y: steps.map((step) => step[count] ?? null),
      fill: "tozeroy",
      line: { color: colour, width: 2.5, shape: "hv" },
    };
    traces.push(limitTrace, countTrace);
  }
  plotly().react(element, traces, layout, { ...PLOT_CONFIG, staticPlot: true });
}
