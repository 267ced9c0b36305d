// Reads numbers and sets of nodes, as people type them. exercises/typed.py does the same, and a test compares the two.

const PLAIN = /^([0-9]+[.,]?[0-9]*|[.,][0-9]+)(e[-+]?[0-9]+)?$/;
const IN_THOUSANDS = /^[1-9][0-9]{0,2}([.,'’])[0-9]{3}(?:\1[0-9]{3})*(?:[.,][0-9]+)?$/;
const MIXED = /^([0-9]+) ([0-9]+) ?\/ ?([0-9]+)$/;
const POWER_OF_TEN = / ?[*x×·] ?10 ?(?:\^|\*\*) ?/g;

/**
 * Turn the wide characters of East Asian keyboards, such as “２”, into the usual ones.
 * @param {string} typed
 */
const narrow = (typed) => typed.replace(/[！-～]/g, (wide) => wide.normalize("NFKC")).replaceAll("、", ",");

/**
 * Return the values of a decimal. “1,250” has two, since a comma may mark decimals or thousands.
 * @param {string} text
 */
function decimalReadings(text) {
  const digits = text.replaceAll(" ", "");
  const readings = [];
  if (PLAIN.test(digits)) readings.push(Number(digits.replace(",", ".")));
  const grouped = digits.match(IN_THOUSANDS);
  if (grouped) readings.push(Number(digits.replaceAll(grouped[1], "").replace(",", ".")));
  return readings;
}

/**
 * Return the values of a decimal, a fraction such as 17/6, or a mixed number such as 2 5/6.
 * @param {string} text
 * @returns {number[]}
 */
function unsignedReadings(text) {
  const mixed = text.match(MIXED);
  if (mixed) return unsignedReadings(`${mixed[2]}/${mixed[3]}`).map((share) => Number(mixed[1]) + share);
  const [above, ...below] = text.split("/");
  const denominators = below.length > 0 ? decimalReadings(below.join("/")) : [1];
  return decimalReadings(above).flatMap((top) => denominators.filter(Boolean).map((bottom) => top / bottom));
}

/**
 * Return every value that a typed number may mean. The list is empty if the text is not a number.
 * In a chain such as “3/8 = 0.375”, only the last number counts.
 * @param {string} typed
 */
export function numberReadings(typed) {
  const last = narrow(typed).toLowerCase().split(/[=≈~]/).at(-1) ?? "";
  const spaced = last.trim().replace(/\s+/g, " ");
  const text = spaced.replace(/[−–]/g, "-").replace(/[⁄÷]/g, "/").replace(POWER_OF_TEN, "e");
  let factor = text.startsWith("-") ? -1 : 1;
  if (text.endsWith("%")) factor /= 100;
  const bare = text.replace(/^[-+] ?| ?%$/g, "");
  return unsignedReadings(bare).map((value) => factor * value);
}

/**
 * Write some nodes as one sorted word, with each node once.
 * @param {string} letters
 */
export const asWord = (letters) => [...new Set(letters)].sort().join("");

/** @type {(text: string) => string[]} */
const wordsOf = (text) => text.match(/[^\s,.–-]+/g) ?? [];

/**
 * Split a text into a piece for each set of nodes.
 * @param {string} text
 */
function piecesOf(text) {
  const bracketed = text.split(/[{}()[\];|]/);
  if (bracketed.length > 1) return bracketed;
  if (wordsOf(text).some((word) => word.length > 1)) return wordsOf(text);
  // Single letters form one set, unless their gaps differ, as in “A B, C D” or “A,B C,D”.
  const splits = [/,\s/, /\s/].map((gap) => text.trim().split(gap));
  return splits.find((pieces) => pieces.length > 1 && pieces.some((piece) => wordsOf(piece).length > 1)) ?? [text];
}

/**
 * Return the sets of nodes in a text such as “ABC, DE” or “{A, B, C} {D, E}”. Each is a sorted word.
 * @param {string} typed
 * @param {boolean} isOneSet Whether the question asks for only one set, so that all the letters belong to it.
 */
export function typedSets(typed, isOneSet = false) {
  const letters = piecesOf(narrow(typed).toUpperCase()).map((piece) => wordsOf(piece).join(""));
  return (isOneSet ? [letters.join("")] : letters).filter(Boolean).map(asWord);
}
