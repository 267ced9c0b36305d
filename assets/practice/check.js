// Checks an answer by looking it up in the table that Python made for its part. exercises/answers.py describes the
// tables. No formula of the course is computed here.
import { numberReadings, typedSets } from "./typed.js";

/** @typedef {{state: "right" | "wrong" | "unread", message: string}} Verdict */
/** @typedef {{hint: string, messages: Record<string, string>}} Words */
/** @typedef {Words & {ranges: (Verdict & {low: number, high: number})[]}} NumberTable */
/**
 * @typedef {object} RightSets
 * @property {"cluster" | "triangle" | "clique"} noun
 * @property {string[]} nodes
 * @property {string[]} allowed
 * @property {[string, string][]} clashes
 * @property {number} count
 * @property {string} stray
 * @property {string} clash
 * @property {Record<string, string | undefined>} slips
 * @typedef {Words & RightSets} MarkingTable
 */

/**
 * Return a verdict whose message has these names in the places of {name} and {other}.
 * @param {Verdict["state"]} state
 * @param {string} message
 * @returns {Verdict}
 */
function verdict(state, message, name = "", other = "") {
  return { state, message: message.replace(/\{(name|other)\}/g, (_, role) => (role === "name" ? name : other)) };
}

/**
 * @param {NumberTable} table
 * @param {string} typed
 */
function checkNumber({ ranges, hint, messages }, typed) {
  const readings = numberReadings(typed);
  if (readings.length === 0) return verdict("unread", typed.trim() ? messages.number : messages.empty);
  const range = ranges.find(({ low, high }) => readings.some((reading) => low <= reading && reading <= high));
  return range ? verdict(range.state, range.message) : verdict("wrong", hint);
}

/**
 * @param {MarkingTable} table
 * @param {string} typed
 */
function checkMarking(table, typed) {
  const words = typedSets(typed, table.noun === "clique");
  if (words.length === 0) return verdict("unread", table.messages.empty);
  const unknown = [...words.join("")].find((letter) => !table.nodes.includes(letter));
  if (unknown) return verdict("unread", table.messages.node, unknown);
  const sets = [...new Set(words.filter((word) => word.length > 1))].sort();
  const slip = table.slips[sets.join(" ")];
  if (slip) return verdict("wrong", slip);
  const stray = sets.find((members) => !table.allowed.includes(members));
  if (stray) return verdict("wrong", table.stray, stray);
  const clash = table.clashes.find((pair) => pair.every((members) => sets.includes(members)));
  if (clash) return verdict("wrong", table.clash, ...clash);
  return sets.length === table.count ? verdict("right", table.messages.right) : verdict("wrong", table.hint);
}

/**
 * Say whether a typed answer is right, and give a hint if it is not.
 * @param {NumberTable | MarkingTable} table
 * @param {string} typed
 */
export const check = (table, typed) => ("ranges" in table ? checkNumber(table, typed) : checkMarking(table, typed));
