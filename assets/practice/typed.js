// Reads numbers and sets of nodes, as people type them. exercises/typed.py does the same, and a test compares the two.

const PLAIN = /^([0-9]+[.,]?[0-9]*|[.,][0-9]+)(e[-+]?[0-9]+)?$/;
const IN_THOUSANDS = /^[1-9][0-9]{0,2}([.,'’])[0-9]{3}(?:\1[0-9]{3})*(?:[.,][0-9]+)?$/;
const MIXED = /^([0-9]+) ([0-9]+) ?\/ ?([0-9]+)$/;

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
  const last = typed.toLowerCase().split(/[=≈~]/).at(-1) ?? "";
  const text = last.trim().replace(/\s+/g, " ").replace(/[−–]/g, "-").replace(/[⁄÷]/g, "/");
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

/**
 * Return the sets of nodes in a text such as “ABC, DE” or “{A, B, C} {D, E}”. Each is a sorted word.
 * Brackets and semicolons end a set. Without them each word is a set, unless all words are single letters.
 * @param {string} typed
 */
export function typedSets(typed) {
  const pieces = typed.toUpperCase().split(/[{}()[\];|]/);
  /** @type {string[][]} */
  let wordsByPiece = pieces.map((piece) => piece.match(/[^\s,.–-]+/g) ?? []);
  if (pieces.length === 1 && wordsByPiece[0].some((word) => word.length > 1)) {
    wordsByPiece = wordsByPiece[0].map((word) => [word]);
  }
  return wordsByPiece.filter((words) => words.length > 0).map((words) => asWord(words.join("")));
}
