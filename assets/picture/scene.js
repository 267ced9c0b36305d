// Reads the scene that Python sends. A scene is everything that a player shows: a graph, and one or more lanes.
// A lane is one run, as a list of steps. A frame is one position on the timeline, and names a step of each lane.
// story/steps.py says what the parts of a step mean. Nothing here decides that.
import { bytesOf, memo } from "../shared/values.js";

/** @typedef {[number, number]} Pair */
/**
 * @typedef {number[] | {from: number, bits: string}} Packed A set of pairs. The key of the pair (u, v) is u·n + v.
 * The keys are listed, or else given in base 64 as one bit for each key, starting at the key `from`.
 */
/** @typedef {{prompt: string, options: string[], answer: number, odds: string, nodes?: number[]}} Question */
/** @typedef {{pair: Pair, similar: boolean, fresh: boolean}} Answer It is fresh in the step that asks for it. */
/** @typedef {{lane: number, step: number, pair: Pair, kind: string, sentence: string, sides: string[]}} Mistake */
/**
 * @typedef {object} Step
 * @property {string} sentence
 * @property {"residual" | "graph" | "clusters" | "votes" | "charts"} picture
 * @property {Record<string, number[] | undefined>} nodes
 * @property {Record<string, Packed | undefined>} pairs
 * @property {number} grouping
 * @property {number} placed
 * @property {number[]} lines
 * @property {number} queries
 * @property {number} round
 * @property {number} [cost]
 * @property {number[]} [blame]
 * @property {number} [cause]
 * @property {string} banner
 * @property {Question} [question]
 * @property {string[]} [notes]
 * @property {string[]} [advice]
 * @property {Highlight[]} [highlights]
 * @property {[number, number, string][]} [captions]
 * @property {[number, string][]} [labels]
 * @property {string[]} [charts]
 * @property {string} [example]
 */
/**
 * @typedef {{label: string, colour: string, nodes: number[], edges: Pair[], dissimilar: Pair[], triangles: number[][]}} Highlight
 * @typedef {{theorem: string, steps: {kind: string, html: string, part: string, uses: number[]}[], names?: Record<string, string>}} ProofText
 */
/**
 * @typedef {object} Lane
 * @property {string} title
 * @property {string[]} pseudocode
 * @property {Step[]} steps
 * @property {number[][]} groupings
 * @property {[number, string]} query_limit
 * @property {number[][]} tags
 * @property {string} round_name
 * @property {number[]} causes
 * @property {number} first_line
 */
/**
 * @typedef {{names: string[], shortNames: string[], optimum?: Pair, m: number, edges: Packed, graphKey: string}} Graph
 * @typedef {{positions: Pair[], order: number[], hubs: number[], records?: Record<string, string[]>}} Nodes
 * @typedef {{lanes: Lane[], frames: number[][], parting?: {frame: number, sentence: string}, unscored: boolean}} Runs
 * @typedef {{title: string, credit: string, causes: string[], explanations: Record<string, string[]>[], proof?: ProofText}} Words
 * @typedef {ReturnType<typeof readScene>} Scene
 */

/** The kinds of mistake: a similar pair in two clusters is cut, and a dissimilar pair in one cluster is joined. */
export const MISTAKES = /** @type {const} */ (["cut", "joined"]);

/** The marks on pairs that hold the oracle's answers. The earlier answers come first, and − comes before +. */
const ANSWER_MARKS = [
  { mark: "earlier_minus", similar: false, fresh: false },
  { mark: "earlier_plus", similar: true, fresh: false },
  { mark: "minus", similar: false, fresh: true },
  { mark: "plus", similar: true, fresh: true },
];

const unpackKeys = memo((/** @type {Packed} */ packed) => {
  if (Array.isArray(packed)) return Uint32Array.from(packed);
  const bytes = bytesOf(packed.bits);
  const keys = new Uint32Array(8 * bytes.length);
  let count = 0;
  for (let i = 0; i < keys.length; i++) {
    // Bit i is in byte ⌊i / 8⌋, at position i mod 8 from the lowest bit.
    const isSet = (bytes[i >> 3] >> (i & 7)) & 1;
    if (isSet) {
      keys[count] = packed.from + i;
      count++;
    }
  }
  return keys.slice(0, count);
});

/**
 * Return the keys of a set of pairs. A set that is missing counts as empty.
 * @param {Packed | undefined} packed
 */
export const keysOf = (packed) => (packed ? unpackKeys(packed) : new Uint32Array());

/** Return the members of each cluster, given the cluster label of each node. */
export const clustersOf = memo((/** @type {number[]} */ labels) => {
  /** @type {number[][]} */
  const members = Array.from({ length: Math.max(...labels) + 1 }, () => []);
  labels.forEach((label, node) => members[label].push(node));
  return members;
});

/**
 * Return a step's pivot, or undefined if it has none.
 * @param {Step} step
 */
export const pivotOf = (step) => step.nodes.pivot?.[0];

/**
 * Parse a scene, and return its data together with functions that look things up in it.
 * @param {string} json
 */
export function readScene(json) {
  /** @type {Graph & Nodes & Runs & Words} */
  const data = JSON.parse(json);
  const { names, lanes, frames } = data;
  const n = names.length;
  const shortName = (/** @type {number} */ node) => data.shortNames[node];

  /**
   * Return the pairs of a set, or only the first `most` of them.
   * @param {Packed | undefined} packed
   * @param {number} [most]
   * @returns {Pair[]}
   */
  function pairs(packed, most) {
    const keys = keysOf(packed).subarray(0, most);
    return Array.from(keys, (key) => [Math.floor(key / n), key % n]);
  }

  /** Return the answers that are in view at a step, in the order of `ANSWER_MARKS`. @type {(step: Step) => Answer[]} */
  const answers = memo((step) =>
    ANSWER_MARKS.flatMap(({ mark, similar, fresh }) =>
      pairs(step.pairs[mark]).map((pair) => ({ pair, similar, fresh })),
    ),
  );

  /**
   * Return a pair in the order in which a set holds it, or undefined if the set holds it in neither order.
   * @param {Packed | undefined} packed
   * @param {Pair} pair
   * @returns {Pair | undefined}
   */
  function findPair(packed, [u, v]) {
    const keys = keysOf(packed);
    if (keys.includes(u * n + v)) return [u, v];
    if (keys.includes(v * n + u)) return [v, u];
    return undefined;
  }

  /**
   * Return why a pair is a mistake, and which step of the lane made it one. Return undefined if no step did.
   * @param {number} lane
   * @param {Pair} ends The two nodes, in either order.
   * @returns {Mistake | undefined}
   */
  function explain(lane, ends) {
    // The lane and the nodes may come from a link, so they need not exist.
    if (!lanes[lane] || !ends.every((node) => node in names)) return undefined;
    for (const [stepIndex, step] of lanes[lane].steps.entries()) {
      if (step.cause === undefined) continue;
      for (const kind of MISTAKES) {
        const pair = findPair(step.pairs[kind], ends);
        if (!pair) continue;
        const [template, ...sides] = data.explanations[step.cause][kind];
        /** The node for each of {a}, {b} and {pivot} in the template. @type {Record<string, any>} */
        const roles = { a: pair[0], b: pair[1], pivot: pivotOf(step) };
        const sentence = template.replace(/\{(\w+)\}/g, (_, role) => shortName(roles[role]));
        return { lane, step: stepIndex, pair, kind, sentence, sides };
      }
    }
    return undefined;
  }

  /** Return the step that a lane shows at a frame. */
  const stepAt = (/** @type {number} */ frame, lane = 0) => lanes[lane].steps[frames[frame][lane]];
  /** Whether the scene offers predict mode. */
  const predictable = lanes.length === 1 && lanes[0].steps.some((step) => step.question);
  return { ...data, n, last: frames.length - 1, predictable, shortName, pairs, findPair, answers, explain, stepAt };
}
