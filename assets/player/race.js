// What the lanes of a race share: one sentence, the bars that compare the runs, and the ending.
import { mount as mountChart } from "../chart/chart.js";
import { button, el } from "../shared/dom.js";
import { grouped } from "../shared/values.js";
import { MANY_SEEDS_CHANGED, manySeedsOf } from "./many-seeds.js";
import { bar, markNames, scales } from "./meters.js";

/** @import {Amounts, LaterStep} from "./many-seeds.js" */
/** @import {Mark} from "./meters.js" */
/** @import {Playback} from "./playback.js" */
/**
 * @typedef {object} Race What a scene with several lanes also holds. story/race.py says what the parts mean.
 * @property {string[]} names
 * @property {string[]} colours
 * @property {string[]} sentences
 * @property {string[]} subjects
 * @property {number} [parting]
 * @property {string} verdict
 */

/** @type {LaterStep} */
const NOT_READY = { sentence: "The results over many seeds are not ready yet." };
const HEADINGS = {
  soFar: { queries: "Queries so far", cost: "Cost so far (mistakes)" },
  final: { queries: "Queries", cost: "Cost (mistakes)" },
  mean: { queries: "Mean queries, with 95% confidence intervals", cost: "Mean cost (mistakes)" },
};

/**
 * Return the queries and the cost that each lane has at a frame.
 * @param {Playback} playback
 * @param {number} frame
 * @returns {Amounts}
 */
function amountsAt({ scene }, frame) {
  const steps = scene.lanes.map((_, lane) => scene.stepAt(frame, lane));
  const amount = (/** @type {number} */ value) => ({ value, text: grouped(value) });
  return { queries: steps.map((step) => amount(step.queries)), cost: steps.map((step) => amount(step.cost ?? 0)) };
}

/**
 * Build the two groups of bars: the queries of every lane on one scale, and their costs on another.
 * The largest final value fills a bar, unless the bounds are shown.
 * @param {Playback} playback
 * @param {Race} race
 * @param {Amounts} [means] These are shown in place of the counts of the playback's frame.
 */
function barGroups(playback, { names, colours }, means) {
  const { scene, frame, ending } = playback;
  const amounts = means ?? amountsAt(playback, frame);
  const finalAmounts = means ?? amountsAt(playback, scene.last);
  const showsBounds = playback.showsBounds && !ending;
  let headings = frame === scene.last ? HEADINGS.final : HEADINGS.soFar;
  if (means) headings = HEADINGS.mean;

  return /** @type {const} */ (["queries", "cost"]).map((count) => {
    const largest = Math.max(...finalAmounts[count].map(({ value }) => value));
    const fullValue = showsBounds ? scales(playback)[count] : largest;
    const rows = amounts[count].flatMap(({ value, text }, lane) => {
      /** @type {Mark} */
      const bound = count === "queries" ? scene.lanes[lane].query_limit : [scene.m, "asking nothing"];
      const marks = showsBounds ? [bound] : [];
      const laneBar = bar([[value, "cc-in-lane"]], marks, fullValue);
      laneBar.style.setProperty("--lane", colours[lane]);
      return [
        el("span", {}, names[lane]),
        laneBar,
        el("b", { "data-testid": count }, text),
        el("span", { class: "cc-limit" }, markNames(marks)),
      ];
    });
    // The counts have their final width from the start, so that the bars do not move.
    const style = `--digits: ${grouped(largest).length + 0.5}ch`;
    return el("div", { class: "cc-bar-group", style }, el("h3", {}, headings[count]), ...rows);
  });
}

/**
 * Return the sentence of the playback's frame, and the name of the runs that it is about, if it does not name them.
 * @param {Playback} playback
 * @param {Race} race
 */
function wordsOfFrame({ frame, mistake }, race) {
  if (mistake) return { subject: race.names[mistake.lane], sentence: mistake.sentence };
  return { subject: race.subjects[frame], sentence: race.sentences[frame] };
}

/**
 * Build the shared elements of a race, for the caller to lay out. Call `update` after each change of the playback.
 * @param {Playback} playback
 * @param {Race} race
 * @param {HTMLElement} player
 * @param {string} key The key of the scene.
 * @param {AbortSignal} signal It is aborted when the player stops.
 */
export function raceView(playback, race, player, key, signal) {
  const { parting = Infinity } = race;
  const laneStyles = race.colours.map((colour) => `--lane: ${colour}`);
  const sentence = el("div", { class: "cc-sentence", role: "status", "data-testid": "sentence" });
  const bars = el("div", { class: "cc-race-bars" });
  const chart = el("div", { class: "cc-race-chart" });
  const toParting = button("◆ Where they part", () => playback.go(parting), { class: "cc-jump" });
  const toVerdict = button("Verdict", () => playback.go(playback.scene.last + 1), { title: "Compare the results" });

  /** @param {{subject?: string, sentence: string}} words */
  function showSentence({ subject, sentence: text }) {
    const style = laneStyles[race.names.indexOf(`${subject}`)];
    const label = subject ? [el("b", { class: "cc-subject", style }, subject), " "] : [];
    // A sentence that begins with its subject does not say it twice.
    const rest = text.startsWith(`${subject} `) ? text.replace(`${subject} `, "") : text;
    const content = el("span", {}, ...label, rest);
    // A screen reader would repeat a sentence that is written again.
    if (content.textContent !== sentence.textContent) sentence.replaceChildren(content);
  }

  /** @type {{figure: string, destroy: () => void} | undefined} */
  let shownChart;

  /** @param {LaterStep} step */
  function showChart({ figure, sentence: headline }) {
    const manySeeds = manySeedsOf(key);
    if (figure === shownChart?.figure) return;
    shownChart?.destroy();
    shownChart = undefined;
    chart.replaceChildren();
    if (!figure || !manySeeds) return;
    const data = { figure, headline, name: "ending", clickable: manySeeds.clickable };
    shownChart = { figure, destroy: mountChart(chart, data, manySeeds.host).destroy };
  }

  function update() {
    const { frame, ending, mistake } = playback;
    /** @type {LaterStep} */
    let step = wordsOfFrame(playback, race);
    if (ending === 1) step = { sentence: race.verdict };
    if (ending > 1) step = manySeedsOf(key)?.steps[ending - 2] ?? NOT_READY;

    player.classList.toggle("cc-ending", ending > 0);
    player.classList.toggle("cc-parting", frame === parting && !mistake);
    toParting.hidden = frame <= parting;
    showSentence(step);
    bars.hidden = ending > 1 && !step.means;
    bars.replaceChildren(...(bars.hidden ? [] : barGroups(playback, race, step.means)));
    chart.hidden = !bars.hidden;
    showChart(step);
  }

  addEventListener(MANY_SEEDS_CHANGED, () => playback.onChange(), { signal });
  signal.addEventListener("abort", () => shownChart?.destroy());
  return { sentence, bars, chart, laneStyles, jumps: [toParting, toVerdict], update };
}
