// One run in the player: its sentence, picture, pseudocode and counts.
import { button, el, grouped } from "./dom.js";
import { meters, scales } from "./meters.js";
import { firstMistakes } from "./pens.js";
import { Stage } from "./stage.js";

/** @typedef {import("./playback.js").Playback} Playback */

const ZOOMABLE_FROM = 50;

/** @param {string} line */
function codeLine(line) {
  const parts = line
    .trim()
    .split(/\^(\S+)/)
    .map((part, i) => (i % 2 ? el("sup", {}, part) : part));
  return el("li", { style: `--depth: ${line.search(/\S/) / 2}` }, ...parts);
}

/** @param {import("./scene.js").Lane} lane */
export const pseudocodeList = (lane) =>
  el("ol", { class: "cc-code", "aria-label": "Pseudocode" }, ...lane.pseudocode.map(codeLine));

/**
 * Shrink long text rather than let it move the picture.
 * @param {HTMLElement} element
 */
export function fitText(element) {
  element.style.removeProperty("--fit");
  for (let fit = 0.92; element.scrollHeight > element.clientHeight + 1 && fit > 0.6; fit -= 0.08) {
    element.style.setProperty("--fit", `${fit}`);
  }
}

/** @param {Playback} playback */
function verdict({ scene, frame, answers, lateAnswer, score, predicting, question: waiting }) {
  const [question, answer] = [scene.stepAt(frame).question, lateAnswer ?? answers.get(frame)];
  if (!predicting) return "";
  if (waiting) return "Choose an answer, or press its number. Stepping forward skips the question.";
  const tally = answers.size ? `Score: ${score} of ${answers.size}.` : "";
  if (!question) return tally || "Predict mode: step forward for a question.";
  const outcome =
    answer === question.answer
      ? "✓ Right."
      : `${answer === undefined ? "" : "✗ Not so. "}Answer: ${question.options[question.answer]}.`;
  const late = lateAnswer === undefined ? "" : "You had been past this step, so it does not score. ";
  return `${outcome} ${question.odds} ${late}${tally}`;
}

/**
 * @param {any} Plotly
 * @param {Playback} playback
 * @param {number} which
 */
export function laneView(Plotly, playback, which) {
  const { scene } = playback;
  const lane = scene.lanes[which];
  const stage = new Stage(
    Plotly,
    scene.n >= ZOOMABLE_FROM,
    () => playback.onChange(),
    (pair) => playback.chooseMistake(which, pair),
  );
  const sentence = el("div", {
    class: "cc-sentence",
    role: "status",
    "aria-live": "polite",
    "data-testid": "sentence",
  });
  const code = pseudocodeList(lane);
  const counts = el("div", { class: "cc-meters" });
  const banner = el("div", { class: "cc-banner" });
  const feedback = el("div", { class: "cc-feedback", role: "status", "data-testid": "feedback" });
  const mistakes = el("select", { class: "cc-mistakes", "aria-label": `Mistakes of ${lane.title}` });
  const chooser = el("div", { class: "cc-row cc-chooser" }, mistakes);
  const toResult = button("Back to the result", () => playback.run("last"));
  chooser.append(toResult);
  stage.element.append(banner, chooser);
  const title = el("h2", { class: "cc-title" }, lane.title);
  mistakes.onchange = () => {
    if (mistakes.value) playback.chooseMistake(which, JSON.parse(mistakes.value));
  };

  function listMistakes() {
    const pairs = firstMistakes(scene, lane.groupings[0]);
    const cost = lane.steps[lane.steps.length - 1].cost ?? 0;
    const options = pairs.map((pair) => {
      const label = `${pair.map((node) => scene.shortName(node)).join(" and ")}: ${scene.causes[scene.explain(lane, pair).cause]}`;
      return new Option(label, JSON.stringify(pair));
    });
    mistakes.append(new Option("Explain a mistake…", ""), ...options);
    const unlisted = `and ${grouped(cost - pairs.length)} more: click one in the picture`;
    if (pairs.length < cost) mistakes.append(el("option", { disabled: true }, unlisted));
  }

  /** @type {unknown} */
  let said;
  function update() {
    const index = scene.frames[playback.frame][which];
    const step = lane.steps[index];
    const { question } = playback;
    const mistake = playback.mistake?.lane === which ? playback.mistake : undefined;
    const saying = question ?? mistake?.sentence ?? step.sentence;
    // Only on a change, or a screen reader would repeat it.
    if (saying !== said && typeof saying === "string") sentence.replaceChildren(el("span", {}, saying));
    else if (saying !== said && question) {
      const options = question.options.map((option, i) =>
        el("button", { type: "button", onclick: () => playback.answer(i) }, el("kbd", {}, `${i + 1}`), option),
      );
      sentence.replaceChildren(el("span", {}, el("b", {}, question.prompt), ...options));
    }
    said = saying;
    [...code.children].forEach((line, i) => (line.ariaCurrent = step.lines.includes(i) ? "step" : null));
    counts.replaceChildren(...meters(scene, lane, index, scales(playback)));
    [banner.textContent, banner.hidden] = [step.banner ?? "", !step.banner || Boolean(mistake)];
    if (feedback.textContent !== verdict(playback)) feedback.textContent = verdict(playback);
    feedback.hidden = !playback.predicting;
    chooser.hidden = !mistake && !(step.spread && step.cost && lane.settlements.length);
    toResult.hidden = !mistake;
    if (!chooser.hidden && !mistakes.length) listMistakes();
    mistakes.value = JSON.stringify(mistake?.pair) ?? "";
    if (mistakes.selectedIndex < 0) mistakes.selectedIndex = 0;
    fitText(sentence);
  }
  return { stage, title, sentence, code, counts, feedback, update };
}
