// The question of a practice instance: its statement, its picture, a box for each part, and the button Check.
import { bringIntoView, button, el, withOwnHtml } from "../shared/dom.js";
import { check } from "./check.js";
import { questionPicture } from "./picture.js";
import { progressOn, solvedSeeds } from "./progress.js";

/** @import {Instance} from "./practice.js" */

const MOST_CHARACTERS = 200;
const EXAMPLES = { cluster: "such as ABC DE", triangle: "such as ABC DEF", clique: "such as ABCDE" };
const SIGNS = { right: "✓", wrong: "✗", unread: "?" };

/**
 * Build one part: what it asks, the box for its answer, and the place for its verdict.
 * @param {Instance["parts"][number]} part
 */
function partView({ letter, asks, table }) {
  const noun = "noun" in table ? table.noun : undefined;
  const verdict = el("p", { id: `cc-verdict-${letter}`, class: "cc-verdict", "data-testid": `verdict-${letter}` });
  const box = el("input", {
    type: "text",
    id: `cc-answer-${letter}`,
    class: noun ? "cc-wide" : undefined,
    placeholder: noun ? EXAMPLES[noun] : "a number",
    maxlength: MOST_CHARACTERS,
    autocomplete: "off",
    autocapitalize: noun ? "characters" : "off",
    spellcheck: "false",
    "aria-describedby": verdict.id,
  });
  const label = withOwnHtml("label", { for: box.id }, asks);
  const element = el("div", { class: "cc-ask" }, label, el("div", {}, box, verdict));

  /**
   * Show the verdict on what the box holds, if that is the text which was checked. Return the verdict's state.
   * @param {string | undefined} checkedText
   */
  function showVerdict(checkedText) {
    const found = checkedText === box.value ? check(table, box.value) : undefined;
    element.dataset.state = found?.state ?? "";
    box.ariaInvalid = found?.state === "wrong" ? "true" : null;
    verdict.textContent = found ? `${SIGNS[found.state]}\u2002${found.message}` : "";
    return found?.state;
  }
  return { letter, noun, element, box, showVerdict };
}

/**
 * Return the sentence that says which instances of this kind the student has solved.
 * @param {string} kind
 */
function progressSentence(kind) {
  const seeds = solvedSeeds(kind);
  if (seeds.length === 0) return "This browser keeps your answers.";
  const which = seeds.length === 1 ? "the seed" : "the seeds";
  return `You have solved this exercise with ${which} ${new Intl.ListFormat("en-GB").format(seeds.map(String))}.`;
}

/**
 * Build the question, with the answers that the browser has kept.
 * @param {Instance} instance
 * @param {import("../shared/dom.js").Host} host
 * @param {AbortSignal} signal
 */
export function questionView(instance, host, signal) {
  const progress = progressOn(instance);
  const parts = instance.parts.map(partView);
  const targets = parts.flatMap(({ letter, noun, box }) => (noun ? [{ letter, noun, box }] : []));
  const picture = instance.picture && questionPicture(instance.picture, targets, host);
  const score = el("span", { role: "status", "data-testid": "score" });
  const solved = el("p", { class: "cc-quiet", "data-testid": "solved" });
  const checkButton = el("button", { type: "submit", class: "cc-primary" }, "Check");
  const form = el(
    "form",
    { onsubmit: checkAll },
    ...parts.map((part) => part.element),
    el("div", { class: "cc-row" }, checkButton, button("Clear my answers", clear), score),
  );
  const formats = el("p", { class: "cc-quiet" }, `You may type 0.375 or 3/8 or 37.5%. ${instance.rounding}`);
  const terms = el("details", {}, el("summary", {}, "Terms"), withOwnHtml("div", {}, instance.terms));
  const statement = withOwnHtml("div", { class: "cc-statement" }, instance.statement);
  const answers = el("div", { class: "cc-answers" }, form, solved, formats);
  const element = el("div", { class: "cc-question" }, statement, picture?.element ?? "", answers, terms);
  // Without a picture, the terms have the room to stand open beside the question.
  terms.open = !picture;

  /** Show what is saved, and return whether every part has been found right. */
  function show() {
    const { typed, checked } = progress.load();
    for (const { letter, box } of parts) {
      if (box.value !== (typed[letter] ?? "")) box.value = typed[letter] ?? "";
    }
    const states = parts.map((part) => part.showVerdict(checked[part.letter]));
    const right = states.filter((state) => state === "right").length;
    if (!states.every(Boolean)) score.textContent = "";
    else if (right === parts.length) score.textContent = "All parts are right.";
    else score.textContent = `${right} of ${parts.length} parts ${right === 1 ? "is" : "are"} right.`;
    solved.textContent = progressSentence(instance.kind);
    picture?.draw();
    return right === parts.length;
  }

  /** @param {Event} event */
  function checkAll(event) {
    event.preventDefault();
    const texts = Object.fromEntries(parts.map(({ letter, box }) => [letter, box.value]));
    progress.save({ typed: texts, checked: texts });
    const isSolved = show();
    if (isSolved) {
      progress.save({ solved: true });
      show();
    }
    // On a phone, the first hint may be above the screen.
    const needsWork = parts.find(({ element, box }) => box.value && element.dataset.state !== "right");
    bringIntoView(needsWork?.element ?? score);
  }

  function clear() {
    progress.save({ typed: {}, checked: {} });
    show();
  }

  for (const { letter, box } of parts) {
    const keepText = () => {
      progress.save({ typed: { ...progress.load().typed, [letter]: box.value } });
      show();
    };
    box.addEventListener("input", keepText);
    box.addEventListener("change", keepText);
  }
  addEventListener("storage", show, { signal });
  signal.addEventListener("abort", () => picture?.destroy());
  return { element, show };
}
