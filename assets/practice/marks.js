// Works out what a tap on a node does to an answer. An answer is a list of sets of nodes, and each set is a word.
import { asWord } from "./typed.js";

/** @typedef {{sets: string[], isOpen: boolean}} Marks While they are open, a tap adds its node to the last set. */

const CORNERS = 3;

/**
 * Add a node to a set, or take it out if it is there.
 * @param {string} members
 * @param {string} node
 */
const toggled = (members, node) => (members.includes(node) ? members.replace(node, "") : asWord(members + node));

/**
 * Say whether the next tap goes on with the last set.
 * @param {import("./check.js").MarkingTable["noun"]} noun
 * @param {Marks} marks
 */
export function continuesLastSet(noun, { sets, isOpen }) {
  const last = sets.at(-1);
  if (last === undefined) return false;
  if (noun === "triangle") return last.length < CORNERS;
  return noun === "clique" || isOpen;
}

/**
 * Return the marks after a tap on a node. Triangles may share a node, but a tap takes a node out of its cluster.
 * @param {import("./check.js").MarkingTable["noun"]} noun
 * @param {Marks} marks
 * @param {string} node
 * @returns {Marks}
 */
export function afterTap(noun, marks, node) {
  const goesOn = continuesLastSet(noun, marks);
  let finished = goesOn ? marks.sets.slice(0, -1) : marks.sets;
  let current = goesOn ? marks.sets[finished.length] : "";
  if (noun !== "triangle" && finished.some((members) => members.includes(node))) {
    finished = finished.map((members) => members.replace(node, ""));
  } else {
    current = toggled(current, node);
  }
  // A single node is not a set of the answer, unless its set is still growing.
  const sets = finished.filter((members) => members.length > 1);
  return current ? { sets: [...sets, current], isOpen: true } : { sets, isOpen: false };
}
