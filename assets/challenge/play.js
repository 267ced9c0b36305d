// The challenge while it is played. The game has two modes: the student asks about pairs, or puts nodes into groups.
// In both modes, a move is two taps or two typed letters.
import { createRing, groupStyle } from "./ring.js";
import { chained, groupsOf, toggled } from "./groups.js";
import { button, el, openDialog } from "../shared/dom.js";
import { keepRecent, recall } from "../shared/memory.js";

/** @typedef {import("./progress.js").Pair} Pair */

const PROMPTS = {
  ask: "Tap two nodes to ask if they are similar.",
  group: "Tap two nodes. The second joins the group of the first, or leaves that group.",
};
const SCORING = "You pay 1 for each similar pair that you split, and 1 for each dissimilar pair that you group.";
const KEYS =
  "On a keyboard, type two letters, such as A and then B. Press 1 to ask, 2 to group, 3 to hand in, and Esc to let go of a node.";
/** @type {import("./ring.js").LineWords} */
const LINE_WORDS = {
  plus: { spoken: "similar to", legend: "similar" },
  minus: { spoken: "not similar to", legend: "not similar" },
  waiting: { spoken: "asked about" },
};

/**
 * Return the contents of the line that lists the student's groups.
 * @param {string[]} names
 * @param {number[]} labels
 */
function listOfGroups(names, labels) {
  const groups = groupsOf(labels).map((members, group) =>
    el("span", { style: groupStyle(group) }, `${group + 1}: ${members.map((node) => names[node]).join(" ")}`),
  );
  const heading = el("b", {}, "Groups");
  if (!groups.length) return [heading, "none yet: every node is alone"];
  return [heading, ...groups];
}

/**
 * Return the contents of the two lines that list the answers.
 * @param {string[]} names
 * @param {Pair[]} plus The pairs that are similar.
 * @param {Pair[]} minus The pairs that are not.
 */
function listOfAnswers(names, plus, minus) {
  const listed = (/** @type {Pair[]} */ pairs) => pairs.map(([u, v]) => names[u] + names[v]).join(" ") || "none yet";
  return [el("b", {}, "Similar "), listed(plus), el("br"), el("b", {}, "Not similar "), listed(minus)];
}

/**
 * Build the game inside `root`, and return the function that draws it.
 * @param {HTMLElement} root
 * @param {import("./progress.js").Progress} progress
 * @param {import("../shared/dom.js").Host} host
 * @param {AbortSignal} signal
 */
export function showPlay(root, progress, host, signal) {
  const { names, budget, puzzle } = progress.server;
  const attempt = `${puzzle}/${progress.saved.tries}`;
  const stored = recall(`game:${attempt}`);
  /** @type {"ask" | "group"} */
  let mode = stored?.mode ?? (progress.queriesLeft ? "ask" : "group");
  /** @type {number | null} */
  let chosen = null;
  /**
   * Returns the sentence about the last move. It is a function, because the answer to a query arrives later.
   * @type {(() => string) | null}
   */
  let outcome = null;
  /**
   * The groupings that Undo goes back to.
   * @type {number[][]}
   */
  const earlier = stored?.earlier ?? [];

  const board = createRing(host, names, LINE_WORDS, tap);
  const status = el("p", { class: "cc-game-status", role: "status" });
  const queriesLeft = el("p", { "data-testid": "questions-left" });
  const meter = el("progress", { max: budget, "aria-label": "Queries left" });
  const groupList = el("p", { class: "cc-row cc-game-groups", "data-testid": "groups" });
  const answerList = el("p", { class: "cc-game-answers", "data-testid": "answers" });
  const modes = { ask: button("1 Ask", () => setMode("ask")), group: button("2 Group", () => setMode("group")) };
  const undoButton = button("Undo", undo);
  const groupByAnswersButton = button("Group by answers", groupByAnswers);
  const pairCount = (names.length * (names.length - 1)) / 2;
  const rules = `A query asks if one pair is similar. Ask about up to ${budget} of the ${pairCount} pairs, then group the nodes. `;
  const actions = el("div", { class: "cc-game-modes" }, modes.ask, modes.group, button("3 Hand in", confirmHandIn));
  const budgetLine = el("div", { class: "cc-game-budget" }, queriesLeft, meter);
  const notes = [
    el("div", { class: "cc-row" }, groupByAnswersButton, undoButton),
    groupList,
    answerList,
    el("p", { class: "cc-game-keys" }, KEYS),
  ];
  const game = el(
    "div",
    { class: "cc-game" },
    el("p", { class: "cc-game-rules" }, rules, SCORING),
    el("div", { class: "cc-game-controls" }, actions, budgetLine, status),
    el("div", { class: "cc-game-board" }, board.element, board.legend),
    el("div", { class: "cc-game-notes" }, ...notes),
  );
  root.append(game);

  /** @param {"ask" | "group"} next */
  function setMode(next) {
    mode = next;
    chosen = null;
    outcome = null;
    draw();
  }

  /**
   * Choose the first node of a move, or make the move with its second node. A second tap on one node lets go of it.
   * @param {number} node
   */
  function tap(node) {
    const first = chosen;
    chosen = first === null ? node : null;
    if (first === null || first === node) outcome = null;
    else if (mode === "ask") ask([Math.min(first, node), Math.max(first, node)]);
    else joinOrLeave(first, node);
    draw();
  }

  /**
   * Spend a query on a pair. A pair that was asked before is free.
   * @param {Pair} pair
   */
  function ask(pair) {
    let remark = "";
    if (progress.hasAsked(pair)) {
      remark = " You had already asked about this pair, so it was free.";
    } else if (progress.queriesLeft) {
      progress.save({ asked: [...progress.saved.asked, pair] });
      if (!progress.queriesLeft) remark = " That was your last query.";
    } else {
      outcome = () => "No queries are left. Choose “Group”.";
      return;
    }
    const both = `${names[pair[0]]} and ${names[pair[1]]}`;
    outcome = () => {
      const answer = progress.answer(pair);
      if (answer === undefined) return `Asking about ${both}…`;
      return `${both} are ${answer ? "similar" : "not similar"}.${remark}`;
    };
  }

  /**
   * Put `node` into the group of `member`, or take it out if it is there already.
   * @param {number} member
   * @param {number} node
   */
  function joinOrLeave(member, node) {
    const { labels } = progress.saved;
    const verb = labels[member] === labels[node] ? "left" : "joined";
    regroup(toggled(labels, member, node), `${names[node]} ${verb} ${names[member]}.`);
  }

  /** Group the nodes that a chain of “similar” answers links. */
  function groupByAnswers() {
    const similar = progress.saved.asked.filter((pair) => progress.answer(pair));
    mode = "group";
    regroup(
      chained(names.length, similar),
      "Each pair that was answered “similar” is now in one group. You can still change the groups.",
    );
  }

  /**
   * Save a new grouping, keep the old one for Undo, and show a sentence about the move.
   * @param {number[]} labels
   * @param {string} sentence
   */
  function regroup(labels, sentence) {
    earlier.push(progress.saved.labels);
    progress.save({ labels });
    endMove(sentence);
  }

  /** Go back to the grouping before the last change. */
  function undo() {
    const labels = earlier.pop();
    if (!labels) {
      endMove("There is no grouping to undo. Queries cannot be taken back.");
      return;
    }
    progress.save({ labels });
    endMove("Undone.");
  }

  /**
   * Let go of the chosen node, and show a sentence about the move.
   * @param {string} sentence
   */
  function endMove(sentence) {
    chosen = null;
    outcome = () => sentence;
    draw();
  }

  /** Open the dialog that asks whether the student really wants to hand in. */
  function confirmHandIn() {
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
      el("p", {}, `${summary} Queries left: ${progress.queriesLeft}. Handing in ends the game.`),
      button("Hand in and see the truth", handIn, { class: "cc-primary" }),
    );
  }

  /** Return the sentence that says what has just happened, or what to do next. */
  function statusText() {
    if (progress.saved.handedIn) return "Handing in…";
    if (chosen !== null) {
      const target = mode === "ask" ? "another node to ask" : "a node to add or remove";
      return `${names[chosen]} and …? Tap ${target}.`;
    }
    return outcome?.() ?? PROMPTS[mode];
  }

  /** Bring every part of the game up to date, and store the mode and the undo list in the tab. */
  function draw() {
    const { asked, labels, handedIn } = progress.saved;
    game.inert = handedIn;
    keepRecent("game", attempt, { mode, earlier });
    const plus = asked.filter((pair) => progress.answer(pair) === true);
    const minus = asked.filter((pair) => progress.answer(pair) === false);
    const waiting = asked.filter((pair) => progress.answer(pair) === undefined);
    board.draw({ labels, pairs: { plus, minus, waiting }, chosen });
    for (const [name, control] of Object.entries(modes)) control.ariaPressed = String(name === mode);
    // A screen reader would read the sentence out again if it were set again.
    const sentence = statusText();
    if (status.textContent !== sentence) status.textContent = sentence;
    queriesLeft.textContent = `${progress.queriesLeft} of ${budget} queries left`;
    meter.value = progress.queriesLeft;
    groupList.replaceChildren(...listOfGroups(names, labels));
    answerList.replaceChildren(...listOfAnswers(names, plus, minus));
  }

  /**
   * Let a letter tap its node, and let 1, 2 and 3 press the three buttons.
   * @param {KeyboardEvent} event
   */
  function onKey(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    const elsewhere = target.closest("input, textarea, dialog, [role=dialog], [role=menu]");
    if (elsewhere || event.ctrlKey || event.metaKey || event.altKey || progress.saved.handedIn) return;
    if (event.key === "Escape") {
      // Setting the mode again lets go of the chosen node.
      setMode(mode);
      return;
    }
    if (!/^[a-z123]$/i.test(event.key)) return;
    // Streamlit must not see the key, because it uses some letters as shortcuts.
    event.stopPropagation();
    event.preventDefault();
    if (event.repeat) return;
    const node = names.indexOf(event.key.toUpperCase());
    if (node >= 0) {
      board.focus(node);
      tap(node);
    } else if (event.key === "1") setMode("ask");
    else if (event.key === "2") setMode("group");
    else if (event.key === "3") confirmHandIn();
  }
  addEventListener("keydown", onKey, { capture: true, signal });
  signal.addEventListener("abort", () => board.stage.destroy());
  return draw;
}
