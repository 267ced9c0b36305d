// The player's row of buttons, its timeline and its switches.
import { button, el } from "../shared/dom.js";
import { ignoreScrolling } from "../shared/slider.js";

/** @typedef {import("./playback.js").Playback} Playback */
/** @typedef {{name: "askedOnly" | "asMatrix" | "predicting" | "showsBounds", element: HTMLElement}} Switch */

/** The SVG path of each button's icon, in a square of 20 by 20. */
const ICONS = {
  first: "M4 4h2v12H4zM16 4v12l-9-6z",
  back: "M13.5 3 15 4.6 9.4 10l5.6 5.4-1.5 1.6-7.2-7z",
  play: "M6 3.5v13l11-6.5z",
  pause: "M5 4h3.5v12H5zM11.5 4H15v12h-3.5z",
  forward: "M6.5 3 5 4.6l5.6 5.4L5 15.4 6.5 17l7.2-7z",
  round: "M2 4v12l8-6zM10 4v12l8-6z",
  last: "M14 4h2v12h-2zM4 4v12l9-6z",
};
const SVG_NAMESPACE = "http://www.w3.org/2000/svg";
const SPEEDS = [0.5, 1, 2, 4, 10];
const MAX_ROUND_MARKS = 120;

/** @param {keyof typeof ICONS} name */
function icon(name) {
  const svg = document.createElementNS(SVG_NAMESPACE, "svg");
  const path = document.createElementNS(SVG_NAMESPACE, "path");
  svg.setAttribute("viewBox", "0 0 20 20");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", ICONS[name]);
  svg.append(path);
  return svg;
}

/**
 * Return a mark for the timeline where each round starts. If there are too many, only evenly spaced ones get a mark.
 * @param {Playback} playback
 * @param {(step: number) => string} styleAt
 */
function roundMarks({ horizon, roundStarts }, styleAt) {
  const starts = roundStarts.filter((start) => start <= horizon);
  const stride = Math.ceil(starts.length / MAX_ROUND_MARKS);
  return starts.filter((_, i) => i % stride === 0).map((start) => el("i", { style: styleAt(start) }));
}

/**
 * Build the slider that moves through the frames, and the counter beside it.
 * @param {Playback} playback
 */
function timelineView(playback) {
  const { scene } = playback;
  const slider = el("input", { type: "range", min: 0, "aria-label": "Timeline" });
  ignoreScrolling(slider);
  slider.oninput = () => playback.go(Number(slider.value));
  const marks = el("div", { class: "cc-marks" });
  const counter = el("span", { class: "cc-count" });
  const track = el("div", { class: "cc-timeline" }, marks, slider);

  const partingMark = el("b", { title: "Where the runs part" });

  function update() {
    const { step, horizon, lastStep } = playback;
    const endIsKnown = horizon === scene.last;
    const end = endIsKnown ? lastStep : horizon;
    const styleAt = (/** @type {number} */ place) => `left: ${(100 * place) / end}%`;
    const parting = scene.race?.parting ?? Infinity;
    if (slider.max !== `${end}`) {
      slider.max = `${end}`;
      partingMark.style.cssText = styleAt(parting);
      marks.replaceChildren(...roundMarks(playback, styleAt), partingMark);
    }
    partingMark.hidden = step < parting;
    track.classList.toggle("cc-open-ended", !endIsKnown);
    slider.value = `${step}`;
    counter.textContent = `${step} / ${endIsKnown ? lastStep : "?"}`;
    slider.ariaValueText = endIsKnown ? `Step ${step} of ${lastStep}` : `Step ${step}`;
  }
  return { elements: [track, counter], update };
}

/** @param {Playback} playback */
function speedMenu(playback) {
  const menu = el("select", { "aria-label": "Speed", title: "Speed" });
  menu.append(...SPEEDS.map((value) => new Option(`${value}×`, `${value}`)));
  menu.onchange = () => {
    playback.speed = Number(menu.value);
    playback.setPlaying(playback.playing); // This starts the timer again, at the new speed.
  };
  return menu;
}

/**
 * Return the switches that suit the scene. Each is a button, with the name of the playback's field that it flips.
 * @param {Playback} playback
 */
function switchButtons(playback) {
  const { scene } = playback;
  /** @type {(name: Switch["name"], label: string, title: string) => Switch} */
  const makeSwitch = (name, label, title) => ({ name, element: button(label, () => playback.toggle(name), { title }) });
  const switches = [];
  // Steps that vote are whole runs, and do not carry their queries.
  const hasVotes = scene.lanes[0].steps.some((step) => step.picture === "votes");
  if (!scene.unscored && !hasVotes) {
    switches.push(makeSwitch("askedOnly", "Asked only", "Hide every pair that the algorithm has not asked about"));
  }
  switches.push(makeSwitch("asMatrix", "Matrix", "Show the pairs as a matrix, ordered by cluster"));
  if (scene.predictable) switches.push(makeSwitch("predicting", "Predict", "Pause before each outcome, and guess it"));
  if (scene.race) switches.push(makeSwitch("showsBounds", "Bounds", "Show what each count is measured against"));
  return switches;
}

/**
 * Build the two rows of controls below the picture. Call the returned `update` after each change of the playback.
 * @param {Playback} playback
 * @param {boolean} compact A compact player has no switches.
 * @param {HTMLElement[]} actions Buttons that follow the switches.
 */
export function controls(playback, compact, actions) {
  const { scene } = playback;
  /** @type {(command: keyof typeof ICONS, label: string, key: string) => HTMLButtonElement} */
  const moveButton = (command, label, key) =>
    button(icon(command), () => playback.run(command), {
      class: "cc-move",
      "aria-label": label,
      title: `${label} (${key})`,
    });
  const playButton = moveButton("play", "Play", "space");
  playButton.classList.add("cc-primary");
  const timeline = timelineView(playback);
  const speed = speedMenu(playback);
  const switches = compact ? [] : switchButtons(playback);

  const moveRow = el(
    "div",
    { class: "cc-row cc-transport" },
    moveButton("first", "First", "Home"),
    moveButton("back", "Back", "←"),
    playButton,
    moveButton("forward", "Forward", "→"),
    moveButton("round", `Next ${scene.lanes[0].round_name}`, "N"),
    moveButton("last", "Last", "End"),
    speed,
    ...timeline.elements,
  );
  const switchRow = el("div", { class: "cc-row cc-switches" }, ...switches.map(({ element }) => element), ...actions);

  function update() {
    const label = playback.playing ? "Pause" : "Play";
    if (playButton.ariaLabel !== label) {
      playButton.ariaLabel = label;
      playButton.title = `${label} (space)`;
      playButton.replaceChildren(icon(playback.playing ? "pause" : "play"));
    }
    speed.value = `${playback.speed}`;
    timeline.update();
    for (const { name, element } of switches) element.ariaPressed = `${playback[name]}`;
  }
  return { element: el("div", { class: "cc-controls" }, moveRow, switchRow), update };
}
