// Queries against their bound and cost so far by cause, as bars and as a small chart.
import { el, grouped } from "./dom.js";
import { PLOT_CONFIG } from "./plot.js";

/** @typedef {import("./scene.js").Scene} Scene */
/** @typedef {import("./scene.js").Lane} Lane */
/** @typedef {import("./playback.js").Playback} Playback */

/**
 * @param {string} name
 * @param {number | undefined} value
 * @param {[number, string]} mark What the value is measured against.
 * @param {number} full The value that fills the bar.
 * @param {[number, string][]} parts Each with its class.
 */
function meter(name, value, [limit, limitName], full, parts) {
  const share = (/** @type {number} */ amount) => `${(100 * amount) / Math.max(1, full)}%`;
  const fills = parts.map(([amount, kind]) => el("span", { class: kind, style: `width: ${share(amount)}` }));
  return el(
    "div",
    { class: "cc-meter" },
    el(
      "span",
      {},
      `${name} `,
      el("b", { "data-testid": name.split(" ")[0].toLowerCase() }, value === undefined ? "–" : grouped(value)),
    ),
    el("span", { class: "cc-limit" }, `${limitName}: ${grouped(limit)}`),
    el("div", { class: "cc-bar" }, ...fills, el("i", { style: `left: ${share(limit)}` })),
  );
}

/**
 * Lanes share one scale, so that their bars can be compared.
 * @param {Playback} playback
 */
export function scales({ scene, horizon }) {
  const most = (/** @type {(lane: Lane, step: Lane["steps"][0]) => number} */ value) =>
    Math.max(
      1,
      ...scene.frames
        .slice(0, horizon + 1)
        .flatMap((steps) => scene.lanes.map((lane, i) => value(lane, lane.steps[steps[i]]))),
    );
  return {
    queries: most((lane, step) => Math.max(lane.query_limit[0], step.queries)),
    cost: most((_, step) => Math.max(scene.m, step.cost ?? 0)),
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
  const causes = (blame ?? []).map((amount, cause) =>
    el("span", {}, el("i", { class: `cc-cause-${cause}` }), `${scene.causes[cause]} `, el("b", {}, grouped(amount))),
  );
  return [
    meter("Queries", queries, lane.query_limit, full.queries, [[queries, "cc-asked"]]),
    meter(blame ? "Cost so far" : "Cost", cost, [scene.m, "asking nothing"], full.cost, parts),
    el("div", { class: "cc-causes" }, ...causes),
  ];
}

/**
 * Both counts step by step, each under its dashed line.
 * @param {any} Plotly
 * @param {HTMLElement} element
 * @param {Playback} playback
 * @param {import("./plot.js").Palette} palette
 */
export function drawHistory(Plotly, element, playback, palette) {
  const { scene, frame, horizon } = playback;
  const [width, height] = [element.clientWidth, element.clientHeight];
  element.style.visibility = height < 44 ? "hidden" : "";
  if (height < 44) return;
  const [lane] = scene.lanes;
  const steps = lane.steps.slice(0, frame + 1);
  const full = scales(playback);
  const panels = [
    {
      name: "queries by step",
      y: steps.map((s) => s.queries),
      limit: lane.query_limit[0],
      top: full.queries,
      colour: palette.blue,
    },
    { name: "cost by step", y: steps.map((s) => s.cost ?? null), limit: scene.m, top: full.cost, colour: palette.red },
  ];
  /** @type {Record<string, any>} */
  const layout = {
    width,
    height,
    showlegend: false,
    margin: { l: 2, r: 2, t: 2, b: 20 },
    paper_bgcolor: palette.paper,
    plot_bgcolor: palette.panel,
  };
  const traces = panels.flatMap(({ name, y, limit, top, colour }, i) => {
    const suffix = i ? "2" : "";
    const axes = { xaxis: `x${suffix}`, yaxis: `y${suffix}`, mode: "lines" };
    const last = Math.max(1, horizon);
    const tickfont = { size: 14, color: palette.muted, family: palette.font };
    const caption = { tickvals: [last / 2], ticktext: [name], tickfont, showgrid: false, zeroline: false };
    layout[`xaxis${suffix}`] = { domain: i ? [0.52, 1] : [0, 0.48], range: [0, last], anchor: axes.yaxis, ...caption };
    layout[`yaxis${suffix}`] = { range: [-0.04 * top, 1.1 * top], anchor: axes.xaxis, visible: false };
    return [
      { ...axes, x: [0, last], y: [limit, limit], line: { color: palette.ink, width: 1.2, dash: "dash" } },
      { ...axes, y, fill: "tozeroy", line: { color: colour, width: 2.5, shape: "hv" } },
    ];
  });
  Plotly.react(element, traces, layout, { ...PLOT_CONFIG, staticPlot: true });
}
