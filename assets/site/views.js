// Which of a page's prepared views an address, or a move of a control, leads to. Nothing here touches the page.

/** @typedef {Record<string, string>} Values */
/** @typedef {{values: Values, file: string, at: number}} View */

/** A player's place, and the site's own switch. Neither chooses a view. */
export const PLACE = ["step", "mistake", "show", "predict"];
/** Choosing one of these opens on its own example, whatever else was set. */
const FRESH = ["section", "graph", "algorithm"];

/** @type {(a: string | undefined, b: string) => boolean} */
const same = (a, b) => a === b || (a !== undefined && (a.toLowerCase() === b.toLowerCase() || Number(a) === Number(b)));

/** `view` is the player's on some pages, and chooses a chart on others. @type {(name: string, value: string) => boolean} */
export const isPlace = (name, value) => PLACE.includes(name) || (name === "view" && /^(graph|matrix)$/.test(value));

/**
 * The first view that agrees best with an address, and whether it agrees in all.
 * @param {View[]} views
 * @param {Values} address
 */
export function viewAt(views, address) {
  const wanted = Object.entries(address).filter(
    ([name, value]) => !isPlace(name, value) && views.some(({ values }) => name in values),
  );
  const gaps = views.map(({ values }) =>
    wanted.reduce((sum, [name, value]) => {
      const weight = FRESH.includes(name) ? 100 ** (FRESH.length - FRESH.indexOf(name)) : 1;
      return sum + (same(values[name], value) || !(name in values || FRESH.includes(name)) ? 0 : weight);
    }, 0),
  );
  // Among equals, one that has more of the names: a view without `guess` agrees with any guess.
  const lacking = views.map(({ values }, i) => gaps[i] + wanted.filter(([name]) => !(name in values)).length / 1000);
  const best = lacking.indexOf(Math.min(...lacking));
  const unknown = ["steer", "budget", "own"].some((name) => name in address && !(name in views[best].values));
  return { view: views[best], exact: gaps[best] === 0 && !unknown };
}

/**
 * Where setting a control to this value leads, if that was worked out.
 * @param {View[]} views
 * @param {View} from
 * @param {string} name
 * @param {string} value
 */
export function viewAfter(views, from, name, value) {
  if (from.values[name] === value) return from;
  const kept = name === "section" ? [] : FRESH.includes(name) ? FRESH : Object.keys(from.values);
  const agrees = (/** @type {Values} */ values) =>
    kept.every((other) => other === name || !(other in values) || values[other] === from.values[other]);
  return views.find(({ values }) => values[name] === value && agrees(values));
}
