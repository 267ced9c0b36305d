// Where a player stands: read when it opens, from the history, a link or an earlier visit, and kept as it moves.
import { warn } from "../shared/dom.js";
import { keep, keepRecent, recall } from "../shared/memory.js";
import { Playback } from "./playback.js";
import { readScene } from "../picture/scene.js";
import { placeInHistory, standAt } from "../page/tab.js";

/** @typedef {import("./player.js").Data} Data */
/** @typedef {import("../page/tab.js").Place} Place */

/**
 * The address counts from 1, and names the player only where there are several.
 * @param {Playback} playback
 * @param {string} text
 */
function explainMistake(playback, text) {
  const [v, u, lane = 0] = text
    .split(/[:-]/)
    .map((part) => Number(part) - 1)
    .reverse();
  playback.chooseMistake(lane, [u, v]);
  if (!playback.mistake) warn(`In the address: mistake ${text} is not one that this run makes.`);
}

/** @param {Data} data */
export function restoredPlayback({ scene, key, page, link, firstStep }) {
  const playback = new Playback(readScene(scene));
  const [earlier, last] = [recall(`run:${key}`), recall(`switches:${page}`)];
  // The switches carry over from the page's last run, and the view too if the graph is the same.
  const carried = last && { ...last.switches, ...(last.graph !== playback.scene.graphKey && { view: "" }) };
  /** @type {Place} */
  const place = placeInHistory(key) ?? link ?? { ...earlier?.position, ...carried };
  Object.assign(playback, {
    askedOnly: place.show === "asked",
    predicting: place.predict === "on" && playback.scene.predictable,
    answers: new Map(earlier?.answers),
    furthest: earlier?.furthest ?? 0,
    speed: last?.speed ?? 1,
    ...(place.view && { asMatrix: place.view === "matrix" }),
  });
  playback.go(Number(place.step ?? firstStep));
  if (place.mistake) explainMistake(playback, place.mistake);
  else if (earlier?.waitsAt === playback.frame && playback.predicting) playback.forward();
  return playback;
}

/**
 * @param {Playback} playback
 * @param {Data} data
 */
export function keepPlace(playback, { key, page, compact }) {
  const { scene, frame, mistake, asMatrix, askedOnly, predicting, question, answers, furthest, speed } = playback;
  const whose = mistake && scene.lanes.length > 1 ? `${mistake.lane + 1}:` : "";
  const pair = mistake?.pair.map((node) => node + 1).join("-");
  const position = { step: `${frame}`, ...(pair && { mistake: whose + pair }) };
  const switches = {
    ...(!compact && { view: asMatrix ? "matrix" : "graph", show: askedOnly ? "asked" : "truth" }),
    ...(predicting && { predict: "on" }),
  };
  keepRecent("run", key, { position, answers: [...answers], furthest, waitsAt: question && frame });
  keep(`switches:${page}`, { switches, speed, graph: scene.graphKey });
  standAt(key, { ...position, ...switches });
  return { ...position, ...switches };
}
