// The challenge's result, which follows the hand-in. It shows the scores, and the true graph with the mistakes of the
// student's grouping or of a best one.
import { createRing } from "./ring.js";
import { mount as mountChart } from "../chart/chart.js";
import { button, el } from "../shared/dom.js";

/**
 * @typedef {object} Result
 * @property {{title: string, labels: number[], pairs: Record<string, number[][]>, text: string}[]} groupings
 * @property {string} verdict
 * @property {string[]} columns
 * @property {string[][]} rows
 * @property {string} note
 * @property {{figure: string, table: string, headline: string}} [chart] It arrives once the algorithms have run.
 */

/** @type {import("./ring.js").LineWords} */
const LINE_WORDS = {
  edge: { spoken: "similar to", legend: "similar" },
  cut: { spoken: "split from similar", legend: "similar, split" },
  joined: { spoken: "grouped with dissimilar", legend: "not similar, grouped" },
};

/**
 * Return one row of the table of scores.
 * @param {string[]} row The name of the player, and then the scores.
 */
const scoreRow = ([player, ...cells]) =>
  el("tr", {}, el("th", { scope: "row" }, player), ...cells.map((cell) => el("td", {}, cell)));

/**
 * Build the result inside `root`, and return the function that draws it.
 * @param {HTMLElement} root
 * @param {import("./progress.js").Progress} progress
 * @param {import("../shared/dom.js").Host} host
 * @param {AbortSignal} signal
 */
export function showResult(root, progress, host, signal) {
  const result = () => /** @type {Result} */ (progress.server.result);
  let shownGrouping = 0;
  /** @type {number | null} */
  let chosen = null;
  /** @type {ReturnType<typeof mountChart> | undefined} */
  let chart;

  const board = createRing(host, progress.server.names, LINE_WORDS, (node) => {
    chosen = chosen === node ? null : node;
    draw();
  });
  const tabs = result().groupings.map(({ title }, index) =>
    button(title, () => {
      shownGrouping = index;
      draw();
    }),
  );
  const { tries } = progress.saved;
  const verdict = el("p", { class: "cc-game-verdict", tabindex: -1, "data-testid": "verdict" }, result().verdict);
  if (tries > 1) verdict.append(` This was try ${tries}, and you had already seen the hidden graph.`);
  const caption = el("p", { role: "status" });
  const scores = el("tbody");
  const head = el("thead", {}, el("tr", {}, ...result().columns.map((text) => el("th", { scope: "col" }, text))));
  const note = el("p", { class: "cc-game-small" });
  const chartRoot = el("div");
  const again = button("Try this puzzle again", () => progress.startOver());
  const chooser = el("div", { class: "cc-game-modes" }, ...tabs);
  const parts = [
    el("div", { class: "cc-game-controls" }, verdict, el("table", { "data-testid": "scores" }, head, scores)),
    el("div", { class: "cc-game-board" }, chooser, board.element, caption, board.legend),
    el("div", { class: "cc-game-notes" }, note, chartRoot, el("div", {}, again)),
  ];
  root.append(el("div", { class: "cc-game cc-revealed" }, ...parts));
  verdict.focus();
  signal.addEventListener("abort", () => {
    board.stage.destroy();
    chart?.destroy();
  });

  function draw() {
    const { groupings, rows, chart: figure } = result();
    const { labels, pairs, text } = groupings[shownGrouping];
    board.draw({ labels, pairs, chosen, gathered: true });
    for (const [index, tab] of tabs.entries()) tab.ariaPressed = String(index === shownGrouping);
    caption.textContent = text;
    note.textContent = result().note;
    scores.replaceChildren(...rows.map(scoreRow));
    if (figure && !chart) {
      chart = mountChart(chartRoot, { ...figure, name: "challenge-costs", height: 225, clickable: false }, host);
    }
  }

  return draw;
}
