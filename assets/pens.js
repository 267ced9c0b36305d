// How each kind of pair is drawn. Every kind has a dash or a weight of its own as well as a colour.
import { memo } from "./scene.js";

/** @typedef {import("./scene.js").Pair} Pair */

/**
 * @param {import("./plot.js").Palette} palette
 * @param {number} weight 1 for a small graph, less for a crowded one.
 */
export function pens(palette, weight) {
  const opacity = Math.min(1, 0.25 + weight);
  return {
    edge: { colour: palette.edge, width: 2 * weight, opacity },
    plus: { colour: palette.blue, width: Math.max(1.2, 4.5 * weight) },
    minus: { colour: palette.muted, width: Math.max(0.6, 1.8 * weight), dash: [2, 5], opacity },
    askedMinus: { colour: palette.edge, width: Math.max(0.6, 1.5 * weight), dash: [2, 5], opacity },
    cut: { colour: palette.red, width: 2.8 * weight, dash: [9, 5], opacity },
    joined: { colour: palette.purple, width: 4 * weight, dash: [3, 3], opacity },
  };
}

export const CUT = "mistake: similar, but apart";
export const JOINED = "mistake: not similar, but together";

/**
 * Whether a step draws a pair's mistake: the step that settles it does, and so does the result.
 * @param {import("./drawing.js").View} view
 * @returns {(label: number) => boolean} For the lower label of the pair.
 */
export function showsMistakes({ lane, index, askedOnly }) {
  if (lane.steps[index].spread) return () => true;
  return (label) => !askedOnly && lane.settlements[label]?.step === index;
}

export const MOST_LISTED = 2000;

/** @type {WeakMap<number[], Pair[]>} */
const listed = new WeakMap();

/**
 * A grouping's first mistakes, in the order in which they were settled.
 * @param {import("./scene.js").Scene} scene
 * @param {number[]} labels
 */
export function firstMistakes(scene, labels) {
  return memo(listed, labels, () => {
    /** @type {Pair[]} */
    const pairs = [];
    const order = scene.clusters(labels).flat();
    for (let i = 0; i < order.length; i++) {
      for (let j = i + 1; j < order.length && pairs.length < MOST_LISTED; j++) {
        const [u, v] = [order[i], order[j]];
        if (scene.similar(u, v) !== (labels[u] === labels[v])) pairs.push([u, v]);
      }
    }
    return pairs;
  });
}
