// The records behind one lane's step, as text: those asked about, or the finished clusters.
import { clustersOf, pivotOf } from "../picture/scene.js";
import { button, el } from "../shared/dom.js";
import { grouped } from "../shared/values.js";

/** @import {Playback} from "./playback.js" */
/**
 * @typedef {object} Group
 * @property {string} heading
 * @property {number[]} nodes
 * @property {"pivot" | "similar" | "alone" | "plain"} look As the picture draws these nodes.
 * @property {boolean} [minor] Shortened first, when there is too little room.
 */

const FIRST_GROUPS = 12;
const FIRST_ROWS = { few: 20, many: 6 };
const MORE = 200;
const TIGHTEST = 2;

/**
 * The groups in a step, and whether they must all stay in view.
 * @param {Playback} playback
 * @param {number} which
 * @returns {[Group[], boolean]}
 */
function groupsOf({ scene, frame, question, mistake }, which) {
  const step = scene.stepAt(frame, which);
  const [pivot, answers, final] = [pivotOf(step), scene.answers(step), step.picture === "clusters"];
  const labels = scene.lanes[which].groupings[step.grouping];
  /** @type {(heading: string, nodes: number[], look: Group["look"], minor?: boolean) => Group[]} */
  const counted = (heading, nodes, look, minor) =>
    nodes.length ? [{ heading: `${heading} ${grouped(nodes.length)}`, nodes, look, minor }] : [];
  const role = scene.lanes[which].first_line ? "Asked about" : "Pivot";
  /** @type {Group[]} */
  const lead = pivot === undefined ? [] : [{ heading: role, nodes: [pivot], look: "pivot" }];
  /** @type {(answer: {pair: number[], similar: boolean}) => Group} */
  const answered = ({ pair, similar }) =>
    similar
      ? { heading: "Similar to each other (+)", nodes: pair, look: "similar" }
      : { heading: "Not similar to each other (−)", nodes: pair, look: "plain", minor: true };

  if (mistake?.lane === which) {
    return [[...(mistake.sides.length ? lead : []), answered({ ...mistake, similar: mistake.kind === "cut" })], true];
  }
  if (question?.nodes) return [[...lead, { heading: "Which one?", nodes: question.nodes, look: "plain" }], true];
  if (answers.length && lead.length) {
    const those = (/** @type {boolean} */ wanted) =>
      answers.flatMap(({ pair, similar }) => (similar === wanted ? pair[1] : []));
    const minus = counted("Not similar (−):", those(false), "plain", true);
    return [[...lead, ...counted("Similar (+):", those(true), "similar"), ...minus], true];
  }
  // A + is what decides a probe, so it comes first.
  if (answers.length) return [answers.toReversed().map(answered), false];

  const left = final ? [] : [...labels.keys()].filter((node) => labels[node] >= step.placed && node !== pivot);
  if (pivot !== undefined && labels[pivot] >= step.placed) {
    return [[...lead, ...counted("Others left:", left, "plain", true)], true];
  }
  const done = clustersOf(labels).slice(0, final ? undefined : step.placed);
  const newest = pivot === undefined && !(Number(step.nodes.placed?.length) > 1) ? [] : (done.pop() ?? []);
  const alone = lead.map((group) => ({ ...group, heading: "Set aside alone" }));
  const clusters = done.filter((members) => members.length > 1).sort((a, b) => b.length - a.length);
  const singletons = [...done.filter((members) => members.length === 1).flat(), ...(step.nodes.alone ?? [])];
  return [
    [
      ...(newest.length > 1 ? counted("New cluster of", newest, "similar") : alone),
      ...clusters.flatMap((members) => counted("Cluster of", members, "similar", true)),
      ...counted("Singletons:", singletons, "alone", true),
      ...(step.nodes.alone || lead.length ? [] : counted("Records:", left, "plain", true)),
    ],
    false,
  ];
}

/**
 * The first items, and a button for more: thousands of rows would slow a step.
 * @template Item
 * @param {Item[]} items
 * @param {number} count
 * @param {(item: Item) => HTMLElement} show
 * @returns {HTMLElement[]}
 */
function firstOf(items, count, show) {
  const rest = items.slice(count);
  if (!rest.length) return items.map(show);
  const more = button(`and ${grouped(rest.length)} more…`, () => more.replaceWith(...firstOf(rest, MORE, show)));
  return [...items.slice(0, count).map(show), more];
}

/**
 * @param {Playback} playback
 * @param {number} which
 */
export function recordsView(playback, which) {
  const { scene } = playback;
  const element = el("div", { class: "cc-records", role: "group", "data-testid": "records", hidden: true });
  element.ariaLabel = `Records of ${scene.lanes[which].title}`;
  /** @type {unknown[]} */
  let shown = [];

  function fill() {
    const step = scene.stepAt(playback.frame, which);
    const [groups, together] = groupsOf(playback, which);
    /** @type {(node: number, look: string) => HTMLElement} */
    const row = (node, look) => {
      const { texts = [], truth } = scene.records ?? {};
      const line = el(
        "div",
        { class: "cc-record", title: texts[node], onclick: () => line.classList.toggle("cc-whole") },
        el("b", { "data-look": node === pivotOf(step) ? "pivot" : look }, scene.shortName(node)),
        el("span", {}, texts[node]),
      );
      // Before the result, the truth would spoil the guessing.
      if (step.picture === "clusters" && step.pairs.cut && truth?.[node])
        line.append(el("i", { title: `Truth: ${truth[node]}` }, truth[node]));
      return line;
    };
    const group = (/** @type {Group} */ { heading, nodes, look, minor }) =>
      el(
        "div",
        { class: `cc-group ${minor ? "cc-minor" : ""}`, tabindex: together && 0 },
        el("h3", {}, heading),
        ...firstOf(nodes, FIRST_ROWS[together || groups.length < 3 ? "few" : "many"], (node) => row(node, look)),
      );
    const list = el(
      "div",
      { class: together ? "cc-together" : "cc-listed", tabindex: !together && 0 },
      ...firstOf(groups, FIRST_GROUPS, group),
    );
    element.replaceChildren(el("p", {}, ...(step.notes ?? []).map((note) => el("span", {}, note))), list);
  }

  function update() {
    if (element.hidden) return;
    const now = [scene.frames[playback.frame][which], playback.question?.nodes, playback.mistake];
    // Only on a change, or zooming the picture would scroll the list back.
    if (now.some((value, i) => value !== shown[i])) fill();
    shown = now;
    const boxes = [...element.querySelectorAll("[tabindex]")];
    for (let tight = 0; tight <= TIGHTEST; tight++) {
      element.dataset.tight = `${tight}`;
      if (tight < TIGHTEST && boxes.every((box) => box.scrollHeight <= box.clientHeight + 1)) break;
    }
  }
  return { element, update };
}
