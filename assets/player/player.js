// The player: it builds the lanes and controls of one scene, lays them out, and connects them to the playback.
// playback.js holds the state. renderer.js draws that state for a run or a race, and proof/proof.js for a proof.
import { leavePlayer } from "../page/tab.js";
import { proofView } from "../proof/proof.js";
import { button, el, presentButton } from "../shared/dom.js";
import { keep } from "../shared/memory.js";
import { plotly, plotlyAfterPaint } from "../shared/plot.js";
import { controls } from "./controls.js";
import { listenForKeys } from "./keys.js";
import { laneView } from "./lane.js";
import { keepPlace, restoredPlayback } from "./place.js";
import { raceView } from "./race.js";
import { recordsView } from "./records.js";
import { createRenderer } from "./renderer.js";
import { openSlides } from "./slides.js";
import { openSteering } from "./steering.js";

/** @import {Host} from "../shared/dom.js" */
/** @import {Playback} from "./playback.js" */
/**
 * @typedef {object} Data What Python sends to a player.
 * @property {string} scene The scene, as JSON.
 * @property {string} key The name under which the browser saves its place in the scene.
 * @property {string} page The name under which the browser saves the switches.
 * @property {import("../page/tab.js").Place | null} link The place that the link to this page named.
 * @property {number} firstStep The frame to open at, if nothing else names one.
 * @property {number} reserved The pixels of the window's height that are left to what stands above the player.
 * @property {boolean} compact Whether to leave out the switches.
 * @property {number} [laterSteps] The number of steps that follow a race's verdict. many-seeds.js gets them.
 * @property {boolean} steerable Whether to offer “What if…”.
 */
/** @typedef {ReturnType<typeof buildParts>} Parts */

/** A page of the app or of the course site matches this. Such a page has its own Present button. */
const PAGE_WITH_PRESENT_BUTTON = ".cc-site:not(.cc-embedded), [data-testid=stApp]";
/** An upright screen of at most this many pixels across counts as a phone's. */
const MAX_PHONE_WIDTH = 800;

/** Return whether to lay the player out as a slide. On an upright phone, a slide would be too small to read. */
const usesSlideLayout = () =>
  document.fullscreenElement !== null && innerWidth > Math.min(MAX_PHONE_WIDTH, innerHeight);

/** Return the Present button in a list, or an empty list if the page has its own. */
const ownPresentButton = () => (document.querySelector(PAGE_WITH_PRESENT_BUTTON) ? [] : [presentButton()]);

/**
 * Build a panel of records for each lane, and the switch that shows the panels.
 * @param {Playback} playback
 * @param {HTMLElement} player
 * @param {Data} data
 */
function recordsSwitch(playback, player, { page }) {
  const { scene } = playback;
  const views = scene.lanes.map((_, laneIndex) => recordsView(playback, laneIndex));

  function toggle() {
    playback.toggle("showsRecords");
    keep(`records:${page}`, playback.showsRecords);
  }
  const element = button("Records", toggle, { title: "Show the records behind the nodes, as text" });

  function update() {
    const { showsRecords } = playback;
    element.ariaPressed = `${showsRecords}`;
    player.classList.toggle("cc-reading", showsRecords);
    for (const view of views) {
      view.element.hidden = !showsRecords;
      view.update();
    }
  }
  return { element, panels: views.map((view) => view.element), update };
}

/**
 * Build every part of the player of a run or a race. The parts are not laid out yet.
 * @param {HTMLElement} root
 * @param {HTMLElement} player
 * @param {Playback} playback
 * @param {Data} data
 * @param {Host} host
 * @param {AbortSignal} signal
 */
function buildParts(root, player, playback, data, host, signal) {
  const { scene } = playback;
  player.classList.add(scene.race ? "cc-racing" : "cc-single");
  const lanes = scene.lanes.map((_, laneIndex) => laneView(playback, laneIndex));
  const stages = lanes.map((lane) => lane.stage);
  const legend = el("div", { class: "cc-legend" });
  const chart = el("div", { class: "cc-history", role: "img", "aria-label": "Queries and cost, step by step" });
  const race = scene.race && raceView(playback, scene.race, player, data.key, signal);
  const records = scene.records ? recordsSwitch(playback, player, data) : undefined;

  const actions = [...(race?.jumps ?? [])];
  if (records) actions.push(records.element);
  if (data.steerable) {
    actions.push(button("What if…", () => openSteering(root, playback, (message) => host.send?.(message))));
  }
  if (!data.compact) {
    actions.push(
      button("Picture…", () => host.plotly().then(() => openSlides(root, playback, stages, host.urls?.gif))),
    );
  }
  const controlBar = controls(playback, data.compact, [...actions, ...ownPresentButton()]);

  const side = el("div", { class: "cc-side" });
  return { player, lanes, stages, legend, chart, race, records, controlBar, side };
}

/**
 * Lay out a single run: its picture, with the pseudocode and the counts at its side.
 * @param {Parts} parts
 */
function layOutSingleRun({ player, lanes, legend, chart, records, controlBar, side }) {
  const { sentence, stage, title, advice, code, counts, feedback } = lanes[0];
  side.append(title, advice, code, ...(records?.panels ?? []), counts, feedback, chart);
  player.append(sentence, el("div", { class: "cc-main" }, stage.element, legend), side, controlBar.element);
}

/**
 * Lay out a race: one sentence, a picture for each run, and the bars that compare the runs.
 * @param {Parts} parts
 * @param {ReturnType<typeof raceView>} race
 */
function layOutRace({ player, lanes, stages, legend, records, controlBar }, race) {
  const columns = lanes.map(({ title, stage }, laneIndex) =>
    el("div", { class: "cc-lane", style: race.laneStyles[laneIndex] }, title, stage.element),
  );
  records?.panels.forEach((panel, laneIndex) => stages[laneIndex].element.after(panel));
  const pictures = el("div", { class: "cc-lanes" }, ...columns);
  player.append(race.sentence, pictures, legend, race.bars, race.chart, controlBar.element);
}

/**
 * Fill a player with a run or a race, and return its renderer.
 * @param {Parts} parts
 * @param {Playback} playback
 * @param {AbortSignal} signal
 */
function runView(parts, playback, signal) {
  if (parts.race) layOutRace(parts, parts.race);
  else layOutSingleRun(parts);
  return createRenderer(playback, parts, signal);
}

/**
 * Carry out a key's command. If the key would step past an end, first tell page/pager.js, which may turn the page.
 * @param {Playback} playback
 * @param {string} command
 * @param {KeyboardEvent} event
 */
function runKeyCommand(playback, command, event) {
  const stepsPastEnd = command === "forward" && playback.step === playback.lastStep;
  const stepsPastStart = command === "back" && playback.frame === 0;
  if (stepsPastEnd || stepsPastStart) dispatchEvent(new CustomEvent("cc-beyond", { detail: event }));
  playback.run(command);
}

/**
 * Show a player in `root`, and keep it running until `signal` is aborted. Return its playback.
 * @param {HTMLElement} root
 * @param {Data} data
 * @param {Host} host
 * @param {AbortSignal} signal
 */
function startPlayer(root, data, host, signal) {
  const playback = restoredPlayback(data);
  const { scene } = playback;
  const player = el("section", {
    class: `cc-player ${data.compact ? "cc-compact" : ""}`,
    style: `--reserved: ${data.reserved}; --lanes: ${scene.lanes.length}`,
    "aria-label": "Player",
    "data-testid": "player",
    "data-steps": scene.frames.length,
  });
  const renderer = scene.proof
    ? proofView(player, playback, scene.proof, ownPresentButton())
    : runView(buildParts(root, player, playback, data, host, signal), playback, signal);
  root.append(player);

  playback.onChange = () => {
    player.classList.toggle("cc-slide", usesSlideLayout());
    renderer.requestDraw();
    const place = keepPlace(playback, data);
    host.stand?.(place);
  };
  playback.onChange();
  listenForKeys((command, event) => runKeyCommand(playback, command, event), signal);
  // Draw again when Plotly or the fonts arrive.
  if (!plotly()) plotlyAfterPaint(host).then(() => playback.onChange());
  document.fonts.addEventListener("loadingdone", () => playback.onChange(), { signal });

  signal.onabort = () => {
    playback.onChange = () => {};
    playback.setPlaying(false);
    leavePlayer();
    renderer.stop();
  };
  return playback;
}

/** Aborting this stops the newest player. @type {AbortController | undefined} */
let newestPlayer;

/**
 * Show a player, and stop any earlier one. Streamlit may mount the new player before the old one has gone.
 * A lecture steps the `playback` that this returns.
 * @param {HTMLElement} root
 * @param {Data} data
 * @param {Host} host
 */
export function mount(root, data, host) {
  newestPlayer?.abort();
  const controller = new AbortController();
  newestPlayer = controller;
  const playback = startPlayer(root, data, host, controller.signal);
  return { destroy: () => controller.abort(), playback };
}
