// One practice instance, in the app and on the course site: its question, or its worked solution in the player.
// topics/practice/instance.py sends all that it needs, so it never asks a server anything.
import { mount as mountPlayer } from "../player/player.js";
import { button, el } from "../shared/dom.js";
import { keep, recall } from "../shared/memory.js";
import { questionView } from "./question.js";

/** @import {MarkingTable, NumberTable} from "./check.js" */
/**
 * @typedef {object} Instance
 * @property {string} kind
 * @property {number} seed
 * @property {string} title
 * @property {string} fingerprint
 * @property {string} statement As HTML, like `terms` and what each part asks.
 * @property {string} terms
 * @property {string} rounding The rule that says how far an answer may be off.
 * @property {{href: string, label: string}} proof
 * @property {{letter: string, asks: string, table: NumberTable | MarkingTable}[]} parts
 * @property {import("./picture.js").Graph} [picture]
 * @property {string} solution The scene of the worked solution, as JSON.
 */

/** Under this key, the tab keeps the fingerprint of the question whose solution is open. */
const OPEN_SOLUTION = "practice:solution";

/** The id of the box that the student last went into. A typed seed arrives after that, and replaces all the boxes. */
let focusedBox = "";

/**
 * Show an instance inside `root`.
 * @param {HTMLElement} root
 * @param {{instance: string, reserved: number}} data `reserved` is the height that the player leaves free.
 * @param {import("../shared/dom.js").Host} host
 */
export function mount(root, data, host) {
  /** @type {Instance} */
  const instance = JSON.parse(data.instance);
  const lifetime = new AbortController();
  const question = questionView(instance, host, lifetime.signal);
  const solution = el("div");
  const questionButton = button("Question", () => showSolution(false));
  const solutionButton = button("Worked solution", () => showSolution(true));
  const proof = el("a", { href: instance.proof.href, target: "_blank" }, instance.proof.label);
  const bar = el("div", { class: "cc-row cc-practice-bar" }, questionButton, solutionButton, proof);
  const attributes = { class: "cc-practice", "aria-label": instance.title, "data-testid": "practice" };
  const section = el("section", attributes, bar, question.element, solution);
  section.dataset.instance = `${instance.kind} ${instance.seed}`;
  root.append(section);
  /** @type {{destroy: () => void} | undefined} */
  let player;

  /**
   * Show the solution or the question. The player takes the arrow keys, so it runs only while it is shown.
   * @param {boolean} isShown
   */
  function showSolution(isShown) {
    keep(OPEN_SOLUTION, isShown ? instance.fingerprint : null);
    questionButton.ariaPressed = `${!isShown}`;
    solutionButton.ariaPressed = `${isShown}`;
    question.element.hidden = isShown;
    player?.destroy();
    solution.replaceChildren();
    if (!isShown) {
      question.show();
      return;
    }
    const place = { key: `solution-${instance.fingerprint}`, page: "practice", link: null, firstStep: 0 };
    const options = { ...place, scene: instance.solution, reserved: data.reserved, compact: true, steerable: false };
    player = mountPlayer(solution, options, { plotly: host.plotly });
  }
  showSolution(recall(OPEN_SOLUTION) === instance.fingerprint);
  if (focusedBox && document.activeElement === document.body) document.getElementById(focusedBox)?.focus();
  const noteFocus = (/** @type {Event} */ { target }) => {
    focusedBox = target instanceof HTMLInputElement && question.element.contains(target) ? target.id : "";
  };
  addEventListener("focusin", noteFocus, { signal: lifetime.signal });

  function destroy() {
    lifetime.abort();
    player?.destroy();
  }
  return { destroy };
}
