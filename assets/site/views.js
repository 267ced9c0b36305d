// Finds the view that an address, or a change of a control, leads to. Nothing here touches the page.
// A view is a page of the app with one choice of its settings, which was prepared when the site was written.

/** @typedef {Record<string, string>} Values Settings by name, as an address holds them. */
/** @typedef {{values: Values, file: string, at: number}} View Its parts are item `at` in the script `file`. */
/**
 * @typedef {object} PageIndex The prepared views of one page.
 * @property {View[]} views
 * @property {Record<string, {label: string, options: Values}>} controls `options` gives each value its label.
 */
/** @typedef {{name: string, value: string, label: string, view?: View}} Choice One setting of a control. */

/** These names give a player's place. They do not choose a view. */
const PLACE_NAMES = ["step", "mistake", "show", "predict", "question", "records"];
/** The main settings, with the most important first. Choosing one opens its own example, whatever else was set. */
const MAIN_SETTINGS = ["section", "exercise", "graph", "algorithm"];
/** A view need not have these names: α, which KwikCluster ignores; our `embed`; and what other sites add to links. */
const OPTIONAL_NAMES = /^(alpha$|embed$|utm_)|clid$/;

/**
 * Return whether two values are the same, apart from letter case and the way that a number is written.
 * @param {string | undefined} a
 * @param {string} b
 */
function sameValue(a, b) {
  if (a === b) return true;
  if (a === undefined) return false;
  return a.toLowerCase() === b.toLowerCase() || Number(a) === Number(b);
}

/**
 * Return whether a value of the address is a part of the player's place.
 * The name `view` belongs to the player on some pages, and chooses a chart on others.
 * @param {string} name
 * @param {string} value
 */
export const isPlace = (name, value) =>
  PLACE_NAMES.includes(name) || (name === "view" && (value === "graph" || value === "matrix"));

/**
 * Return how much it matters that a setting is wrong. A main setting outweighs all the less important ones together.
 * @param {string} name
 */
function weightOf(name) {
  if (!MAIN_SETTINGS.includes(name)) return 1;
  return 100 ** (MAIN_SETTINGS.length - MAIN_SETTINGS.indexOf(name));
}

/**
 * Return the total weight of the wanted settings that a view does not have.
 * @param {View} view
 * @param {[string, string][]} wanted
 */
function distance({ values }, wanted) {
  let total = 0;
  for (const [name, value] of wanted) {
    const agrees = name in values ? sameValue(values[name], value) : !value || OPTIONAL_NAMES.test(name);
    if (!agrees) total += weightOf(name);
  }
  return total;
}

/**
 * Return how many settings both views have, but with different values.
 * @param {View} a
 * @param {View} b
 */
const countDifferences = (a, b) =>
  Object.keys(a.values).filter((name) => name in b.values && a.values[name] !== b.values[name]).length;

/**
 * Return the view that agrees best with an address, and whether it agrees in everything.
 * @param {View[]} views
 * @param {Values} address
 */
export function viewAt(views, address) {
  const openingView = views.find(({ values }) => sameValue(values.section, address.section ?? "")) ?? views[0];
  const defaults = Object.entries(openingView.values).filter(([name]) => MAIN_SETTINGS.includes(name));
  const settings = { ...Object.fromEntries(defaults), ...address };
  const wanted = Object.entries(settings).filter(([name, value]) => !isPlace(name, value));
  // A default does not count against a view that has no such setting.
  const wantedOf = (/** @type {View} */ { values }) => wanted.filter(([name]) => name in address || name in values);
  const distances = views.map((view) => distance(view, wantedOf(view)));
  const leastDistance = Math.min(...distances);
  const nearest = views.filter((_, i) => distances[i] === leastDistance);
  const exact = leastDistance === 0;

  // What the address leaves open stays as it is when the section opens, unless the address names another graph.
  if (nearest[0].values.graph !== openingView.values.graph) return { view: nearest[0], exact };
  const differences = nearest.map((view) => countDifferences(view, openingView));
  return { view: nearest[differences.indexOf(Math.min(...differences))], exact };
}

/**
 * Return the names of the settings that must stay as they are when the setting `name` changes.
 * @param {View} from
 * @param {string} name
 */
function settingsToKeep(from, name) {
  if (name === "section") return [];
  const names = MAIN_SETTINGS.includes(name) ? MAIN_SETTINGS : Object.keys(from.values);
  return names.filter((other) => other !== name);
}

/**
 * Return the view that setting a control to this value leads to, or undefined if no such view was prepared.
 * @param {View[]} views
 * @param {View} from
 * @param {string} name
 * @param {string} value
 */
export function viewAfter(views, from, name, value) {
  if (from.values[name] === value) return from;
  const fixedNames = settingsToKeep(from, name);
  const keepsTheRest = (/** @type {Values} */ values) =>
    fixedNames.every((other) => !(other in values) || values[other] === from.values[other]);
  const matching = views.filter(({ values }) => values[name] === value && keepsTheRest(values));
  // As in the app, another algorithm gets the same seed, so that the two runs can be compared.
  const withSameSeed = name === "algorithm" && matching.find(({ values }) => values.seed === from.values.seed);
  return withSameSeed || matching[0];
}

/**
 * Return the name of a view's chapter, which is its section or its practice instance.
 * @param {View} view
 */
export const chapterOf = ({ values }) => (values.exercise ? `${values.exercise} ${values.seed}` : values.section);

/**
 * Return the settings of a control that lead from a view to a prepared view, each with that view.
 * @param {PageIndex} index
 * @param {View} from
 * @param {string} name
 * @returns {Choice[]}
 */
export function choicesOf({ views, controls }, from, name) {
  return Object.entries(controls[name]?.options ?? {}).flatMap(([value, label]) => {
    const view = viewAfter(views, from, name, value);
    return view ? [{ name, value, label, view }] : [];
  });
}
