// Queries against their bound and cost so far by cause, as bars and as a small chart.
import { el } from "../shared/dom.js";
import { paletteOf, PLOT_CONFIG, plotly } from "../shared/plot.js";
import { grouped } from "../shared/values.js";

/** @import {Lane, Scene} from "../picture/scene.js" */
/** @import {Playback} from "./playback.js" */

/**
 * @param {string} name
 * @param {number | undefined} value
 * @param {[number, string][]} marks What the value is measured against.
 * @param {number} full The value that fills the bar.
 * @param {[number, string][]} parts Each with its class.
 */
function meter(name, value, marks, full, parts) {
  const share = (/** @type {number} */ amount) => `${(100 * amount) / Math.max(1, full)}%`;
  marks.sort(([a], [b]) => a - b);
  const fills = parts.map(([amount, kind]) => el("span", { class: kind, style: `width: ${share(amount)}` }));
  const count = el(
    "b",
    { "data-testid": name.split(" ")[0].toLowerCase() },
    value === undefined ? "–" : grouped(value),
  );
  return el(
    "div",
    { class: "cc-meter" },
    el("span", {}, `${name} `, count),
    el("span", { class: "cc-limit" }, marks.map(([limit, name]) => `${name} ${grouped(limit)}`).join(", ")),
    el("div", { class: "cc-bar" }, ...fills, ...marks.map(([limit]) => el("i", { style: `left: ${share(limit)}` }))),
  );
}

/**
 * Lanes share one scale, so that their bars can be compared.
 * @param {Playback} playback
 */
export function scales({ scene, horizon }) {
  const steps = scene.lanes.flatMap((lane, i) => lane.steps.slice(0, scene.frames[horizon][i] + 1));
  return {
    queries: Math.max(1, ...scene.lanes.map((lane) => lane.query_limit[0]), ...steps.map((step) => step.queries)),
    cost: Math.max(1, scene.m, 3 * (scene.optimum?.[1] ?? 0), ...steps.map((step) => step.cost ?? 0)),
  };
}

/**
 * @param {Scene} scene
 * @param {Lane} lane
 * @param {number} index
 * @param {ReturnType<typeof scales>} full
 */
export function meters(scene, lane, index, full) {
  const { queries, cost, blame } = lane.steps[index];
  /** @type {[number, string][]} */
  const parts = (blame ?? [cost ?? 0]).map((amount, cause) => [amount, `cc-cause-${cause}`]);
  const causes = (blame && lane.causes.length > 1 ? lane.causes : []).map((cause) => {
    const key = el("i", { class: `cc-fill cc-cause-${cause}` });
    return el("span", {}, key, `${scene.causes[cause]} `, el("b", {}, grouped(Number(blame?.[cause]))));
  });
  const [lower, upper] = scene.optimum ?? [];
  const sign = lower === upper ? "" : " ≤";
  /** @type {[number, string][]} */
  const best =
    upper === undefined
      ? []
      : [
          [upper, `OPT${sign}`],
          [3 * upper, `3·OPT${sign}`],
        ];
  const asked = meter("Queries", queries, [lane.query_limit], full.queries, [[queries, "cc-asked"]]);
  if (scene.unscored) return [asked];
  return [
    asked,
    meter("Cost Δ", cost, [...best, [scene.m, "asking nothing"]], full.cost, parts),
    el("div", { class: "cc-causes" }, ...causes),
  ];
}

/**
 * Both counts step by step, each under its dashed line.
 * @param {HTMLElement} element
 * @param {Playback} playback
 */
export function drawHistory(element, playback) {
  const [{ scene, frame, horizon }, palette] = [playback, paletteOf(element)];
  const [width, height] = [element.clientWidth, element.clientHeight];
  element.style.visibility = height < 44 || scene.unscored ? "hidden" : "";
  if (element.style.visibility) return;
  const [lane] = scene.lanes;
  const [steps, full] = [lane.steps.slice(0, frame + 1), scales(playback)];
  /** @type {Record<string, any>} */
  const layout = { width, height, showlegend: false, paper_bgcolor: palette.paper, plot_bgcolor: palette.panel };
  layout.margin = { l: 14 + 7 * grouped(full.queries).length, r: 2, t: 8, b: 20 };
  const traces = /** @type {const} */ (["queries", "cost"]).flatMap((count, i) => {
    const [limit, colour] = i ? [scene.m, palette.red] : [lane.query_limit[0], palette.blue];
    const [name, top, y] = [`${count} by step`, full[count], steps.map((step) => step[count] ?? null)];
    const suffix = i ? "2" : "";
    const axes = { xaxis: `x${suffix}`, yaxis: `y${suffix}`, mode: "lines" };
    const last = Math.max(1, horizon);
    const tickfont = { size: 14, color: palette.muted, family: palette.font };
    const caption = { tickvals: [last / 2], ticktext: [name], tickfont, showgrid: false, zeroline: false };
    const scale = { tickvals: [0, limit], tickformat: ",d", tickfont, showgrid: false };
    const bound = {
      text: [i ? "asking nothing" : lane.query_limit[1], ""],
      textfont: tickfont,
      textposition: "bottom right",
      marker: { size: 6, opacity: 0 }, // Keeps the text off its line.
    };
    layout[`xaxis${suffix}`] = { domain: i ? [0.57, 1] : [0, 0.43], range: [0, last], anchor: axes.yaxis, ...caption };
    layout[`yaxis${suffix}`] = { range: [-0.04 * top, 1.1 * top], anchor: axes.xaxis, ...scale };
    return [
      {
        ...axes,
        ...bound,
        mode: "lines+markers+text",
        x: [0, last],
        y: [limit, limit],
        line: { color: palette.ink, width: 1.2, dash: "dash" },
      },
      { ...axes, y, fill: "tozeroy", line: { color: colour, width: 2.5, shape: "hv" } },
    ];
  });
  plotly().react(element, traces, layout, { ...PLOT_CONFIG, staticPlot: true });
}
