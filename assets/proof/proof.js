// Shows a proof in the player: the theorem, the derivation so far, and beside it the example for the current step.
// The HTML comes from story/argument.py, which has escaped the names of the nodes in it.
import { controls } from "../player/controls.js";
import { followSteps } from "../player/scrolling.js";
import { el, fitText, withOwnHtml } from "../shared/dom.js";
import { plotly } from "../shared/plot.js";
import { examplePicture } from "./example.js";

/** @import {ProofText} from "../picture/scene.js" */
/** @import {Playback} from "../player/playback.js" */

/** The derivation's type shrinks to these shares of its size, until the current step and the lines it uses fit. */
const TYPE_SCALES = [1, 0.94, 0.88, 0.82];

/**
 * Return what the two halves of the player are called. A worked solution brings names of its own.
 * @param {ProofText} proof
 */
const namesOf = (proof) => proof.names ?? { derivation: "The proof", example: "Example" };

/**
 * Scroll the derivation to its current step. If there is room, the lines that this step uses stay in view above it.
 * @param {HTMLElement} derivation
 * @param {HTMLElement} current
 * @param {HTMLElement[]} used
 */
function scrollToCurrent(derivation, current, used) {
  const heightOf = (/** @type {HTMLElement[]} */ steps) => steps.reduce((sum, step) => sum + step.offsetHeight, 0);
  const shrinkToFit = (/** @type {HTMLElement[]} */ steps) =>
    TYPE_SCALES.some((scale) => {
      derivation.style.setProperty("--fit", `${scale}`);
      return heightOf(steps) <= derivation.clientHeight;
    });
  const allFit = shrinkToFit([...used, current]);
  if (!allFit) shrinkToFit([current]);
  used.forEach((step, position) => {
    step.style.top = allFit ? `${heightOf(used.slice(0, position))}px` : "";
  });
  derivation.scrollTop = current.offsetTop;
}

/**
 * Build the list of a proof's steps. The returned `update` shows them up to the playback's frame.
 * @param {Playback} playback
 * @param {ProofText} proof
 */
function derivationView(playback, proof) {
  const headings = proof.steps.map(({ part }) => (part ? withOwnHtml("div", { class: "cc-part" }, part) : undefined));
  const steps = proof.steps.map(({ kind, html }, index) => {
    const step = withOwnHtml("div", { class: `cc-step cc-${kind}-step` }, html);
    // A click on an earlier step shows its reason again, unless the click ends a selection of text.
    step.onclick = () => getSelection()?.isCollapsed && playback.go(index);
    return step;
  });
  const element = el(
    "div",
    { class: "cc-derivation", role: "log", "aria-label": namesOf(proof).derivation, tabindex: 0 },
    ...steps.flatMap((step, index) => [headings[index] ?? "", step]),
  );

  function update() {
    const { frame } = playback;
    const { uses } = proof.steps[frame];
    steps.forEach((step, index) => {
      step.hidden = index > frame;
      headings[index]?.toggleAttribute("hidden", index > frame);
      step.ariaCurrent = index === frame ? "step" : null;
      step.dataset.testid = index === frame ? "sentence" : "";
      step.classList.toggle("cc-used", uses.includes(index));
    });
    const used = steps.filter((_, index) => uses.includes(index));
    scrollToCurrent(element, steps[frame], used);
  }
  return { element, update };
}

/**
 * Fill a player with a proof. Call the returned `requestDraw` after each change of the playback, and `stop` at the end.
 * @param {HTMLElement} player
 * @param {Playback} playback
 * @param {ProofText} proof
 * @param {HTMLElement[]} actions Buttons that follow the step buttons.
 */
export function proofView(player, playback, proof, actions) {
  const theorem = withOwnHtml("div", { class: "cc-theorem" }, proof.theorem);
  const derivation = derivationView(playback, proof);
  const picture = examplePicture(playback.scene, () => playback.onChange());
  const exampleName = namesOf(proof).example;
  const words = el("p", { class: "cc-example-words", role: "status", "data-testid": "example" });
  const example = el("aside", { class: "cc-example", "aria-label": exampleName }, ...picture.elements, words);
  const controlBar = controls(playback, true, actions);
  player.classList.add("cc-proof");
  player.append(theorem, derivation.element, example, controlBar.element);
  const keepInView = followSteps(playback, () => [[example, theorem]]);
  let frameRequest = 0;
  let shownFrame = -1;
  /** The last frame that the screen has shown. */
  let paintedFrame = -1;
  let paintTimer = 0;

  function draw() {
    frameRequest = 0;
    const { frame } = playback;
    // The graph of a new step is sketched first, because Plotly would hold the step's words back.
    const hurried = frame !== paintedFrame && playback.scene.stepAt(frame).picture !== "charts";
    // A screen reader would repeat the words if they were written again for a change of size.
    if (frame !== shownFrame) {
      words.replaceChildren(withOwnHtml("span", {}, `<b>${exampleName}.</b> ${playback.scene.stepAt(frame).example}`));
    }
    shownFrame = frame;
    player.dataset.kind = proof.steps[frame].kind;
    controlBar.update();
    derivation.update();
    fitText(words);
    picture.draw(frame, hurried);
    keepInView();
    player.dataset.step = `${frame}`;
    player.toggleAttribute("data-moving", hurried || !plotly());
    // A timer that is set in an animation frame fires after that frame has been painted.
    clearTimeout(paintTimer);
    paintTimer = setTimeout(() => {
      paintedFrame = frame;
      if (hurried) requestDraw();
    });
  }

  function requestDraw() {
    frameRequest ||= requestAnimationFrame(draw);
  }

  function stop() {
    cancelAnimationFrame(frameRequest);
    clearTimeout(paintTimer);
    picture.destroy();
  }
  return { requestDraw, stop };
}
