// Asking and grouping. Both take two taps, or two typed letters.
import { createRing, groupStyle } from "./ring.js";
import { chained, groupsOf, toggled } from "./groups.js";
import { button, el, openDialog } from "../shared/dom.js";
import { keepRecent, recall } from "../shared/memory.js";

/** @typedef {import("./progress.js").Pair} Pair */

const PROMPTS = {
  ask: "Tap two nodes to ask if they are similar.",
  group: "Tap two nodes: the second joins the first, or leaves it.",
};
const SCORING = "You pay 1 for each similar pair that you split, and 1 for each dissimilar pair that you group.";
const WORDS = { plus: ["similar to", "similar"], minus: ["not similar to", "not similar"], waiting: ["asked about"] };

/**
 * @param {HTMLElement} root
 * @param {import("./progress.js").Progress} progress
 * @param {import("../shared/dom.js").Host} host
 * @param {AbortSignal} signal
 */
export function showPlay(root, progress, host, signal) {
  const { names, budget, puzzle } = progress.server;
  const attempt = `${puzzle}/${progress.saved.tries}`;
  const kept = recall(`game:${attempt}`);
  /** @type {"ask" | "group"} */
  let mode = kept?.mode ?? (progress.questionsLeft ? "ask" : "group");
  /** @type {number | null} */
  let chosen = null;
  /** What the last move came to. A function, because an answer arrives later. @type {(() => string) | null} */
  let outcome = null;
  /** @type {number[][]} */
  const earlier = kept?.earlier ?? [];

  const board = createRing(host, names, WORDS, tap);
  const status = el("p", { class: "cc-game-status", role: "status" });
  const left = el("p", { "data-testid": "questions-left" });
  const meter = el("progress", { max: budget, "aria-label": "Queries left" });
  const groupList = el("p", { class: "cc-row cc-game-groups", "data-testid": "groups" });
  const answerList = el("p", { class: "cc-game-answers", "data-testid": "answers" });
  const modes = { ask: button("1 Ask", () => setMode("ask")), group: button("2 Group", () => setMode("group")) };
  const undo = button("Undo", () => regroup(earlier.pop(), "Undone."));
  const follow = button("Group by answers", () => {
    const similar = progress.saved.asked.filter((pair) => progress.answer(pair));
    mode = "group";
    change(chained(names.length, similar), "Grouped along every “similar” answer. Change what you doubt.");
  });
  const pairCount = (names.length * (names.length - 1)) / 2;
  const rules = `Ask about up to Q = ${budget} of the ${pairCount} hidden pairs, then group the nodes. `;
  const actions = el("div", { class: "cc-game-modes" }, modes.ask, modes.group, button("3 Hand in", confirm));
  const keys = "Keys: type two letters, such as A then B. 1 asks, 2 groups, 3 hands in, Esc lets go of a node.";
  const notes = [
    el("div", { class: "cc-row" }, follow, undo),
    groupList,
    answerList,
    el("p", { class: "cc-game-keys" }, keys),
  ];
  const game = el(
    "div",
    { class: "cc-game" },
    el("p", { class: "cc-game-rules" }, rules, SCORING),
    el("div", { class: "cc-game-controls" }, actions, el("div", { class: "cc-game-budget" }, left, meter), status),
    el("div", { class: "cc-game-board" }, board.element, board.legend),
    el("div", { class: "cc-game-notes" }, ...notes),
  );
  root.append(game);

  /** @param {"ask" | "group"} next */
  function setMode(next) {
    [mode, chosen, outcome] = [next, null, null];
    draw();
  }

  /** @param {number} node */
  function tap(node) {
    const first = chosen;
    chosen = first === null ? node : null;
    if (first === null || first === node) outcome = null;
    else if (mode === "ask") ask([Math.min(first, node), Math.max(first, node)]);
    else {
      const { labels } = progress.saved;
      const verb = labels[first] === labels[node] ? "left" : "joined";
      change(toggled(labels, first, node), `${names[node]} ${verb} ${names[first]}.`);
    }
    draw();
  }

  /** @param {Pair} pair */
  function ask(pair) {
    const both = `${names[pair[0]]} and ${names[pair[1]]}`;
    const known = progress.hasAsked(pair);
    if (!known && !progress.questionsLeft) {
      outcome = () => "No queries are left. Choose “Group”.";
      return;
    }
    if (!known) progress.save({ asked: [...progress.saved.asked, pair] });
    const last = progress.questionsLeft ? "" : " That was your last query.";
    const after = known ? " You had asked that, so it was free." : last;
    outcome = () => {
      const answer = progress.answer(pair);
      return answer === undefined ? `Asking about ${both}…` : `${both} are ${answer ? "" : "not "}similar.${after}`;
    };
  }

  /**
   * @param {number[]} labels
   * @param {string} text
   */
  function change(labels, text) {
    earlier.push(progress.saved.labels);
    regroup(labels, text);
  }

  /**
   * @param {number[] | undefined} labels
   * @param {string} text
   */
  function regroup(labels, text) {
    if (labels) progress.save({ labels });
    [chosen, outcome] = [null, () => (labels ? text : "There is no grouping to undo. Queries cannot be taken back.")];
    draw();
  }

  function confirm() {
    const groups = groupsOf(progress.saved.labels);
    const grouping = groups.map((members) => members.map((node) => names[node]).join("")).join(", ");
    const summary = groups.length ? `Your groups: ${grouping}.` : "You have not grouped any nodes yet.";
    const handIn = () => {
      dialog.close();
      progress.save({ handedIn: true });
      draw();
    };
    const dialog = openDialog(
      root,
      "Hand in?",
      el("p", {}, `${summary} Queries left: ${progress.questionsLeft}. Handing in ends the game.`),
      button("Hand in and see the truth", handIn, { class: "cc-primary" }),
    );
  }

  function prompt() {
    if (progress.saved.handedIn) return "Handing in…";
    if (chosen !== null)
      return `${names[chosen]} and …? Tap ${mode === "ask" ? "another node to ask" : "a node to add or remove"}.`;
    return outcome?.() ?? PROMPTS[mode];
  }

  function draw() {
    const { asked, labels, handedIn } = progress.saved;
    game.inert = handedIn;
    keepRecent("game", attempt, { mode, earlier });
    const [plus, minus, waiting] = [true, false, undefined].map((answer) =>
      asked.filter((pair) => progress.answer(pair) === answer),
    );
    board.draw({ labels, pairs: { plus, minus, waiting }, chosen });
    for (const [name, control] of Object.entries(modes)) control.ariaPressed = String(name === mode);
    if (status.textContent !== prompt()) status.textContent = prompt();
    left.textContent = `${progress.questionsLeft} of ${budget} queries left`;
    meter.value = progress.questionsLeft;

    const groups = groupsOf(labels).map((members, group) =>
      el("span", { style: groupStyle(group) }, `${group + 1}: ${members.map((node) => names[node]).join(" ")}`),
    );
    groupList.replaceChildren(el("b", {}, "Groups"), ...(groups.length ? groups : ["none yet: every node is alone"]));
    const listed = (/** @type {Pair[]} */ pairs) => pairs.map(([u, v]) => names[u] + names[v]).join(" ") || "none yet";
    answerList.replaceChildren(
      el("b", {}, "Similar "),
      listed(plus),
      el("br"),
      el("b", {}, "Not similar "),
      listed(minus),
    );
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    const elsewhere = target.closest("input, textarea, dialog, [role=dialog], [role=menu]");
    if (elsewhere || event.ctrlKey || event.metaKey || event.altKey || progress.saved.handedIn) return;
    if (event.key === "Escape") return setMode(mode);
    if (!/^[a-z123]$/i.test(event.key)) return;
    // Streamlit has letters of its own.
    event.stopPropagation();
    event.preventDefault();
    if (event.repeat) return;
    const node = names.indexOf(event.key.toUpperCase());
    if (node >= 0) {
      board.focus(node);
      tap(node);
    } else if (event.key === "3") confirm();
    else if (event.key === "1" || event.key === "2") setMode(event.key === "1" ? "ask" : "group");
  }
  addEventListener("keydown", onKey, { capture: true, signal });
  signal.addEventListener("abort", () => board.stage.destroy());
  return draw;
}
