// After handing in: the true graph under the student's grouping or a best one, and the scores.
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
 * @property {{figure: string, table: string, headline: string}} [chart] Once the algorithms have run.
 */

const WORDS = {
  edge: ["similar to", "similar"],
  cut: ["split from similar", "similar, split"],
  joined: ["grouped with dissimilar", "not similar, grouped"],
};

/**
 * @param {HTMLElement} root
 * @param {import("./progress.js").Progress} progress
 * @param {import("../shared/dom.js").Host} host
 * @param {AbortSignal} signal
 */
export function showResult(root, progress, host, signal) {
  const result = () => /** @type {Result} */ (progress.server.result);
  let shown = 0;
  /** @type {number | null} */
  let chosen = null;
  /** @type {ReturnType<typeof mountChart> | undefined} */
  let chart;

  const board = createRing(host, progress.server.names, WORDS, (node) => {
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
  const again = button("Try this puzzle again", () => progress.startOver());
  const chooser = el("div", { class: "cc-game-modes" }, ...tabs);
  const parts = [
    el("div", { class: "cc-game-controls" }, verdict, el("table", { "data-testid": "scores" }, head, scores)),
    el("div", { class: "cc-game-board" }, chooser, board.element, caption, board.legend),
    el("div", { class: "cc-game-notes" }, note, chartRoot, el("div", {}, again)),
  ];
  root.append(el("div", { class: "cc-game cc-revealed" }, ...parts));
  verdict.focus();
  signal.addEventListener("abort", () => [board.stage, chart].forEach((part) => part?.destroy()));

  function draw() {
    const { groupings, rows, chart: figure } = result();
    const { labels, pairs, text } = groupings[shown];
    board.draw({ labels, pairs, chosen, gathered: true });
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

  return draw;
}
