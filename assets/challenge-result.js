// After handing in: the true graph under the student's grouping or a best one, and the scores.
import { createBoard, legend } from "./challenge-board.js";
import { mount as mountChart } from "./chart.js";
import { button, el } from "./dom.js";

/**
 * @typedef {object} Result
 * @property {[number, number][]} edges
 * @property {{title: string, labels: number[], text: string}[]} groupings The student's comes first.
 * @property {string} verdict
 * @property {string[]} columns
 * @property {string[][]} rows
 * @property {string} note
 * @property {{figure: string, table: string, description: string}} [chart] Once the algorithms have run.
 */

const SPOKEN = { kept: "similar to", split: "split from similar", joined: "grouped with dissimilar" };

/**
 * @param {[number, number][]} edges
 * @param {number[]} labels
 */
function linesOf(edges, labels) {
  const similar = new Set(edges.map(String));
  /** @type {import("./challenge-board.js").Line[]} */
  const lines = [];
  for (const v of labels.keys()) {
    for (let u = 0; u < v; u++) {
      const together = labels[u] === labels[v];
      if (similar.has(String([u, v]))) lines.push({ pair: [u, v], kind: together ? "kept" : "split" });
      else if (together) lines.push({ pair: [u, v], kind: "joined" });
    }
  }
  return lines.sort((a, b) => Number(b.kind === "kept") - Number(a.kind === "kept"));
}

/**
 * @param {HTMLElement} root
 * @param {import("./challenge-progress.js").Progress} progress
 * @param {import("./dom.js").Host} host
 */
export function showResult(root, progress, host) {
  const result = () => /** @type {Result} */ (progress.server.result);
  let shown = 0;
  /** @type {number | null} */
  let chosen = null;
  /** @type {ReturnType<typeof mountChart> | undefined} */
  let chart;

  const board = createBoard(progress.server.names, (node) => {
    chosen = chosen === node ? null : node;
    draw();
  });
  const tabs = result().groupings.map(({ title }, index) =>
    button(title, () => {
      shown = index;
      draw();
    }),
  );
  const { tries } = progress.saved;
  const verdict = el("p", { class: "cc-game-verdict", tabindex: -1, "data-testid": "verdict" }, result().verdict);
  if (tries > 1) verdict.append(` Try ${tries}, after seeing the truth.`);
  const caption = el("p", { role: "status" });
  const scores = el("tbody");
  const head = el("thead", {}, el("tr", {}, ...result().columns.map((text) => el("th", { scope: "col" }, text))));
  const note = el("p", { class: "cc-game-small" });
  const chartRoot = el("div");
  const key = legend([
    ["kept", "similar"],
    ["split", "similar, split"],
    ["joined", "not similar, grouped"],
  ]);
  const again = button("Try this puzzle again", () => progress.startOver());
  root.append(
    el(
      "div",
      { class: "cc-game cc-revealed" },
      el("div", { class: "cc-game-controls" }, verdict, el("table", { "data-testid": "scores" }, head, scores)),
      el(
        "div",
        { class: "cc-game-board" },
        el("div", { class: "cc-game-modes" }, ...tabs),
        board.element,
        caption,
        key,
      ),
      el("div", { class: "cc-game-notes" }, note, chartRoot, el("div", {}, again)),
    ),
  );
  verdict.focus();

  function draw() {
    const { edges, groupings, rows, chart: figure } = result();
    const { labels, text } = groupings[shown];
    board.draw({ labels, lines: linesOf(edges, labels), chosen, gathered: true }, SPOKEN);
    tabs.forEach((tab, index) => (tab.ariaPressed = String(index === shown)));
    caption.textContent = text;
    note.textContent = result().note;
    scores.replaceChildren(
      ...rows.map(([who, ...cells]) =>
        el("tr", {}, el("th", { scope: "row" }, who), ...cells.map((cell) => el("td", {}, cell))),
      ),
    );
    if (figure)
      chart ??= mountChart(chartRoot, { ...figure, name: "challenge-costs", height: 225, clickable: false }, host);
  }

  return { draw, destroy: () => chart?.destroy() };
}
