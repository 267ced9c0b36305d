// Restores and saves a player's place: its step, the mistake that it explains, and its switches.
// When a player opens, its place comes from the browser's history, a link or an earlier visit.
import { warn } from "../shared/dom.js";
import { keep, keepRecent, recall } from "../shared/memory.js";
import { Playback } from "./playback.js";
import { readScene } from "../picture/scene.js";
import { placeInHistory, standAt } from "../page/tab.js";

/** @typedef {import("./player.js").Data} Data */
/** @typedef {import("../page/tab.js").Place} Place */

/**
 * Jump to the mistake that the address names, or warn that the run does not make it.
 * @param {Playback} playback
 * @param {string} text Two nodes, such as "3-7". In a race the lane comes first, as in "2:3-7". All count from 1.
 */
function explainMistake(playback, text) {
  const indices = text.split(/[:-]/).map((part) => Number(part) - 1);
  const [v, u, lane = 0] = indices.reverse();
  playback.chooseMistake(lane, [u, v]);
  if (!playback.mistake) warn(`In the address: mistake ${text} is not one that this run makes.`);
}

/**
 * Return whether the records are shown when the player opens.
 * @param {Playback} playback
 * @param {Data} data
 * @param {Place} place
 */
function showsRecords({ scene }, { page, compact, link }, place) {
  if (place.records) return place.records === "on";
  const lastChoice = place === link ? null : recall(`records:${page}`);
  // Records stand beside a single picture, but they would cover the pictures of a race.
  const hasRoom = scene.lanes.length === 1 && !compact && !scene.lanes[0].first_line;
  return lastChoice ?? hasRoom;
}

/**
 * Return the switches that carry over from the page's last run. The view carries over only if the graph is the same.
 * @param {{switches: Place, graph: string} | null} lastSettings
 * @param {string} graphKey
 * @returns {Place}
 */
function carriedSwitches(lastSettings, graphKey) {
  if (!lastSettings) return {};
  if (lastSettings.graph === graphKey) return lastSettings.switches;
  return { ...lastSettings.switches, view: "" };
}

/**
 * Return the playback of a scene, at the place that the history, a link or an earlier visit gives.
 * @param {Data} data
 */
export function restoredPlayback(data) {
  const { scene, key, page, link, firstStep } = data;
  const playback = new Playback(readScene(scene), data.laterSteps);
  const earlierVisit = recall(`run:${key}`);
  const lastSettings = recall(`switches:${page}`);
  const rememberedPlace = { ...earlierVisit?.position, ...carriedSwitches(lastSettings, playback.scene.graphKey) };
  /** @type {Place} */
  const place = placeInHistory(key) ?? link ?? rememberedPlace;

  playback.askedOnly = place.show === "asked";
  playback.predicting = place.predict === "on" && playback.scene.predictable;
  playback.showsRecords = showsRecords(playback, data, place);
  playback.answers = new Map(earlierVisit?.answers);
  playback.furthest = earlierVisit?.furthest ?? 0;
  playback.speed = lastSettings?.speed ?? 1;
  if (place.view) playback.asMatrix = place.view === "matrix";
  playback.go(Number(place.step ?? firstStep));

  const wasAtQuestion = place !== link && earlierVisit?.waitsAt === playback.frame;
  if (place.mistake) explainMistake(playback, place.mistake);
  else if (place.question === "on" || wasAtQuestion) playback.ask();
  return playback;
}

/**
 * Return the player's step and mistake, as the address holds them.
 * @param {Playback} playback
 */
function positionOf({ scene, step, mistake }) {
  /** @type {Place} */
  const position = { step: `${step}` };
  if (mistake) {
    const pair = mistake.pair.map((node) => node + 1).join("-");
    position.mistake = scene.lanes.length > 1 ? `${mistake.lane + 1}:${pair}` : pair;
  }
  return position;
}

/**
 * Return the player's switches, as the address holds them.
 * @param {Playback} playback
 * @param {boolean} compact
 */
function switchesOf({ asMatrix, askedOnly, predicting }, compact) {
  /** @type {Place} */
  const switches = {};
  if (!compact) {
    switches.view = asMatrix ? "matrix" : "graph";
    switches.show = askedOnly ? "asked" : "truth";
  }
  if (predicting) switches.predict = "on";
  return switches;
}

/**
 * Save the player's place in the tab and in the address, and return it.
 * @param {Playback} playback
 * @param {Data} data
 */
export function keepPlace(playback, { key, page, compact }) {
  const { scene, frame, question, answers, furthest, speed } = playback;
  const position = positionOf(playback);
  const switches = switchesOf(playback, compact);
  const waitsAt = question ? frame : undefined;
  keepRecent("run", key, { position, answers: [...answers], furthest, waitsAt });
  // A what-if has no Predict, and must not switch it off for the run that the visitor goes back to.
  const predict = scene.predictable ? switches.predict : recall(`switches:${page}`)?.switches.predict;
  keep(`switches:${page}`, { switches: { ...switches, predict }, speed, graph: scene.graphKey });
  /** @type {Place} */
  const place = { ...position, ...switches };
  if (question) place.question = "on";
  if (scene.records) place.records = playback.showsRecords ? "on" : "off";
  standAt(key, place);
  return place;
}
