// The view of one lane, which is one run in the player: its sentence, picture, pseudocode and counts.
import { MISTAKES } from "../picture/scene.js";
import { Stage } from "../picture/stage.js";
import { drawStep } from "../picture/step.js";
import { button, el } from "../shared/dom.js";
import { grouped } from "../shared/values.js";
import { meters, scales } from "./meters.js";

/** @import {Lane, Mistake, Question, Scene, Step} from "../picture/scene.js" */
/** @import {Playback} from "./playback.js" */

const MIN_NODES_TO_ZOOM = 50;
const MAX_LISTED_MISTAKES = 2000;

/**
 * Return a line of pseudocode as a list item. Two spaces indent it by one level, and ^ starts a superscript.
 * @param {string} line
 */
function pseudocodeLine(line) {
  // The pattern has a group, so the superscripts are the parts at odd positions.
  const texts = line.trim().split(/\^(\S+)/);
  const parts = texts.map((text, i) => (i % 2 === 1 ? el("sup", {}, text) : text));
  const indent = line.search(/\S/);
  return el("li", { style: `--depth: ${indent / 2}` }, ...parts);
}

/**
 * Return a lane's pseudocode as a list. For a user's own function, the list holds its source with line numbers.
 * @param {Lane} lane
 */
export function pseudocodeList({ pseudocode, first_line: firstLine }) {
  if (!firstLine) return el("ol", { class: "cc-code", "aria-label": "Pseudocode" }, ...pseudocode.map(pseudocodeLine));
  const lines = pseudocode.map((line, i) => {
    const indent = Math.max(0, line.replaceAll("\t", "    ").search(/\S/));
    return el("li", { "data-line": firstLine + i, style: `--depth: ${indent / 4}` }, line.trim());
  });
  return el("ol", { class: "cc-code cc-source", "aria-label": "Source", tabindex: 0 }, ...lines);
}

/**
 * Scroll a long source to its highlighted line, and leave the page where it is.
 * @param {HTMLElement} code
 */
function scrollToCurrentLine(code) {
  const line = /** @type {HTMLElement | null} */ (code.querySelector("[aria-current]"));
  if (!line) return;
  const top = line.offsetTop - code.scrollTop;
  const isOutOfView = top < 0 || top + line.offsetHeight > code.clientHeight;
  if (isOutOfView) code.scrollTop += top - code.clientHeight / 2;
}

/**
 * Map a time from 0 to 1 to a progress from 0 to 1 that starts and ends slowly.
 * @param {number} time
 */
const smoothstep = (time) => time * time * (3 - 2 * time);

/**
 * Return what predict mode tells the visitor: what to do next, or whether they were right, and their score.
 * @param {Playback} playback
 */
function predictionFeedback({ scene, frame, answers, lateAnswer, score, predicting, question: waitingQuestion }) {
  if (!predicting) return "";
  if (waitingQuestion) return "Choose an answer, or press its number. Stepping forward skips the question.";
  const scoreText = answers.size ? `Score: ${score} of ${answers.size}.` : "";
  const { question } = scene.stepAt(frame);
  if (!question && frame === scene.last) return scoreText;
  if (!question) return scoreText || "Predict mode: step forward for a question.";

  const answer = lateAnswer ?? answers.get(frame);
  let outcome = `Answer: ${question.options[question.answer]}.`;
  if (answer === question.answer) outcome = "✓ Right.";
  else if (answer !== undefined) outcome = `✗ Not so. ${outcome}`;
  const lateNote = lateAnswer === undefined ? "" : "You had been past this step, so it does not score. ";
  return `${outcome} ${question.odds} ${lateNote}${scoreText}`;
}

/**
 * Return a question of predict mode, with a button for each option.
 * @param {Playback} playback
 * @param {Question} question
 */
function questionElement(playback, question) {
  const options = question.options.map((option, i) =>
    el("button", { type: "button", onclick: () => playback.answer(i) }, el("kbd", {}, `${i + 1}`), option),
  );
  return el("span", {}, el("b", {}, question.prompt), ...options);
}

/**
 * Fill a menu with a lane's mistakes. The value of each option is its pair, as JSON.
 * @param {HTMLSelectElement} menu
 * @param {Scene} scene
 * @param {Lane} lane
 */
function listMistakes(menu, scene, lane) {
  /** @type {HTMLOptionElement[]} */
  const options = [];
  for (const { pairs, cause } of lane.steps) {
    if (cause === undefined) continue;
    for (const kind of MISTAKES) {
      const roomLeft = Math.max(0, MAX_LISTED_MISTAKES - options.length);
      for (const pair of scene.pairs(pairs[kind], roomLeft)) {
        const label = `${pair.map(scene.shortName).join(" and ")}: ${scene.causes[cause] ?? kind}`;
        options.push(new Option(label, `[${pair}]`));
      }
    }
  }
  const unlisted = Number(lane.steps.at(-1)?.cost) - options.length;
  menu.append(new Option("Explain a mistake…", ""), ...options);
  if (unlisted) {
    menu.append(el("option", { disabled: true }, `and ${grouped(unlisted)} more: click one in the picture`));
  }
}

/**
 * Build the menu “Explain a mistake…”, and the button that leads back from a mistake to the result.
 * @param {Playback} playback
 * @param {number} laneIndex
 */
function mistakeChooser(playback, laneIndex) {
  const { scene } = playback;
  const lane = scene.lanes[laneIndex];
  const menu = el("select", { class: "cc-mistakes", "aria-label": `Mistakes of ${lane.title}` });
  const backButton = button("Back to the result", () => playback.run("last"));
  const element = el("div", { class: "cc-row cc-chooser" }, menu, backButton);
  const canExplain = lane.steps.some((step) => "cause" in step);
  menu.onchange = () => {
    if (menu.value) playback.chooseMistake(laneIndex, JSON.parse(menu.value));
  };

  /**
   * @param {Step} step
   * @param {Mistake | undefined} mistake The mistake that is being explained.
   */
  function update(step, mistake) {
    const showsResultWithMistakes = step.picture === "clusters" && step.cost && canExplain;
    element.hidden = !mistake && !showsResultWithMistakes;
    backButton.hidden = !mistake;
    if (!element.hidden && menu.length === 0) listMistakes(menu, scene, lane);
    menu.value = mistake ? JSON.stringify(mistake.pair) : "";
    if (menu.selectedIndex < 0) menu.selectedIndex = 0;
  }
  return { element, update };
}

/**
 * Build the elements of one lane, for the caller to lay out.
 * The returned `update` refreshes the words and counts, and `drawPicture` refreshes the picture.
 * @param {Playback} playback
 * @param {number} laneIndex
 */
export function laneView(playback, laneIndex) {
  const { scene } = playback;
  const lane = scene.lanes[laneIndex];
  const chooseMistake = playback.chooseMistake.bind(playback, laneIndex);
  const stage = new Stage(() => playback.onChange(), scene.n >= MIN_NODES_TO_ZOOM, chooseMistake);
  const sentence = el("div", { class: "cc-sentence", role: "status", "data-testid": "sentence" });
  const code = pseudocodeList(lane);
  const advice = el("div", { class: "cc-advice", "data-testid": "advice", tabindex: 0 });
  const counts = el("div", { class: "cc-meters" });
  const banner = el("div", { class: "cc-banner" });
  const feedback = el("div", { class: "cc-feedback", role: "status", "data-testid": "feedback" });
  const chooser = mistakeChooser(playback, laneIndex);
  stage.element.append(banner, chooser.element);
  const title = el("h2", { class: "cc-title" }, lane.title);

  /**
   * Draw the lane's picture, which may be part of the way through the animation from an earlier frame.
   * @param {number} startFrame The frame that the animation started from.
   * @param {number} time How far the animation has come, from 0 to 1.
   * @param {boolean} hurried Whether a quick sketch will do, until the next call.
   */
  function drawPicture(startFrame, time, hurried) {
    const moment = playback.moment(laneIndex);
    const from = scene.frames[startFrame][laneIndex];
    const progress = from === moment.index ? 1 : smoothstep(time);
    const kind = moment.asMatrix ? "Pair matrix" : "Graph";
    const label = `${kind} of ${lane.title}; the sentence describes it`;
    stage.draw(label, (frame) => drawStep({ ...moment, from, progress }, frame), hurried);
  }

  /** @type {string | Question | undefined} */
  let shownSentence;

  /**
   * Show a sentence or a question above the picture, but only if it is new. A screen reader would repeat it otherwise.
   * @param {string | Question} content
   */
  function showSentence(content) {
    if (content === shownSentence) return;
    if (typeof content === "string") sentence.replaceChildren(el("span", {}, content));
    else sentence.replaceChildren(questionElement(playback, content));
    shownSentence = content;
  }

  function update() {
    const { index, mistake } = playback.moment(laneIndex);
    const step = lane.steps[index];
    banner.textContent = step.banner;
    banner.hidden = !step.banner || Boolean(mistake);
    chooser.update(step, mistake);
    // A race has one sentence and one set of bars for all its lanes.
    if (scene.lanes.length > 1) return;

    showSentence(playback.question ?? mistake?.sentence ?? step.sentence);

    for (const [i, line] of [...code.children].entries()) line.ariaCurrent = step.lines.includes(i) ? "step" : null;
    if (lane.first_line) scrollToCurrentLine(code);

    advice.replaceChildren(...(step.advice ?? []).map((paragraph) => el("p", {}, paragraph)));

    counts.replaceChildren(...meters(scene, lane, index, scales(playback)));

    const feedbackText = predictionFeedback(playback);
    if (feedback.textContent !== feedbackText) feedback.textContent = feedbackText;
    feedback.hidden = !feedbackText;
  }
  return { stage, title, sentence, advice, code, counts, feedback, update, drawPicture };
}
