// The scene that Python sends (see views/scene.py), with the look-ups that drawing needs.
import { digest } from "./memory.js";

/** @typedef {{prompt: string, options: string[], answer: number, odds: string, nodes?: number[]}} Question */
/**
 * @typedef {object} Step
 * @property {string} sentence
 * @property {number[]} lines
 * @property {number} queries
 * @property {number} round
 * @property {number} [cost]
 * @property {number[]} [blame]
 * @property {number} grouping
 * @property {number} placed
 * @property {boolean} spread
 * @property {number} [pivot]
 * @property {{from: number, to: string} | {pairs: number[]}} [asked]
 * @property {string} [banner]
 * @property {boolean} gives_up
 * @property {number} [votes]
 * @property {Question} [question]
 * @property {string[]} [notes]
 */
/**
 * @typedef {object} Lane
 * @property {string} title
 * @property {string[]} pseudocode
 * @property {Step[]} steps
 * @property {number[][]} groupings
 * @property {[number, string]} query_limit
 * @property {{step: number, cause: number, pivot: number}[]} settlements
 * @property {number[][]} tags
 * @property {string} round_name
 */
/** @typedef {[number, number]} Pair */

/** @param {string} base64 */
const bytesOf = (base64) => Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));

/**
 * @param {Uint8Array} bytes
 * @param {number} index
 */
const bit = (bytes, index) => ((bytes[index >> 3] >> (index & 7)) & 1) === 1;

/**
 * Compute a thing once for each object that it belongs to.
 * @template {object} Owner
 * @template Value
 * @param {WeakMap<Owner, Value>} store
 * @param {Owner} owner
 * @param {() => Value} compute
 */
export function memo(store, owner, compute) {
  if (!store.has(owner)) store.set(owner, compute());
  return /** @type {Value} */ (store.get(owner));
}

export class Scene {
  #adjacency;
  /** @type {number[] | undefined} */
  #hubs;
  /** @type {WeakMap<Lane, Uint16Array>} */
  #askedAt = new WeakMap();
  /** @type {WeakMap<number[], number[][]>} */
  #clusters = new WeakMap();

  /** @param {string} json */
  constructor(json) {
    const data = JSON.parse(json);
    /** @type {string} */
    this.title = data.title ?? "";
    /** @type {string} */
    this.credit = data.credit ?? "";
    /** @type {string[]} */
    this.names = data.names;
    /** @type {{texts: string[], truth?: string[]} | undefined} */
    this.records = data.records;
    /** @type {number} */
    this.m = data.m;
    /** @type {Pair[]} */
    this.positions = data.positions;
    /** @type {Lane[]} */
    this.lanes = data.lanes;
    /** @type {number[][]} */
    this.frames = data.frames;
    /** @type {{frame: number, sentence: string} | undefined} */
    this.parting = data.parting;
    /** @type {string[]} */
    this.causes = data.causes;
    /** @type {{cut: string, joined: string}[]} */
    this.explanations = data.explanations;
    /** @type {string} */
    this.graphKey = digest(data.adjacency);
    this.n = this.names.length;
    this.last = this.frames.length - 1;
    this.predictable = this.lanes.length === 1 && this.lanes[0].steps.some((step) => step.question);
    this.#adjacency = bytesOf(data.adjacency);
  }

  /**
   * @param {number} u
   * @param {number} v
   */
  similar(u, v) {
    return bit(this.#adjacency, u * this.n + v);
  }

  /** The five nodes with the most similar pairs. */
  get hubs() {
    const degrees = () => this.names.map((_, u) => this.names.filter((_, v) => this.similar(u, v)).length);
    const ranked = (/** @type {number[]} */ degree) => [...degree.keys()].sort((u, v) => degree[v] - degree[u]);
    return (this.#hubs ??= ranked(degrees()).slice(0, 5));
  }

  /** @param {number} node */
  shortName(node) {
    const letters = [...this.names[node]];
    return letters.length > 24 ? `${letters.slice(0, 23).join("")}…` : this.names[node];
  }

  /**
   * @param {number} frame
   * @param {number} lane
   */
  stepAt(frame, lane = 0) {
    return this.lanes[lane].steps[this.frames[frame][lane]];
  }

  /**
   * @param {Step} step
   * @returns {Pair[]}
   */
  questions({ asked }) {
    if (!asked) return [];
    if ("pairs" in asked) {
      return Array.from({ length: asked.pairs.length / 2 }, (_, i) => [asked.pairs[2 * i], asked.pairs[2 * i + 1]]);
    }
    const to = bytesOf(asked.to);
    return [...this.names.keys()].filter((node) => bit(to, node)).map((node) => [asked.from, node]);
  }

  /**
   * For each pair u·n + v, the step that first asked about it.
   * @param {Lane} lane
   */
  askedAt(lane) {
    return memo(this.#askedAt, lane, () => {
      const first = new Uint16Array(this.n * this.n).fill(0xffff);
      for (let index = lane.steps.length - 1; index >= 0; index--) {
        for (const [u, v] of this.questions(lane.steps[index])) first[u * this.n + v] = first[v * this.n + u] = index;
      }
      return first;
    });
  }

  /**
   * The members of each cluster, by label.
   * @param {number[]} labels
   */
  clusters(labels) {
    return memo(this.#clusters, labels, () => {
      /** @type {number[][]} */
      const members = Array.from({ length: Math.max(...labels) + 1 }, () => []);
      labels.forEach((label, node) => members[label].push(node));
      return members;
    });
  }

  /**
   * The frames at which the leading lane starts a round.
   * @returns {number[]}
   */
  roundStarts() {
    const rounds = this.frames.map((_, frame) => Math.max(...this.lanes.map((_, i) => this.stepAt(frame, i).round)));
    return [...rounds.keys()].filter((frame) => frame > 0 && rounds[frame] > rounds[frame - 1]);
  }

  /**
   * Whether the pair is a mistake that some step of the lane settled.
   * @param {number} lane
   * @param {Pair} pair
   */
  canExplain(lane, [u, v]) {
    if (!this.lanes[lane]?.settlements.length || u === v || !(u in this.names && v in this.names)) return false;
    const [labels] = this.lanes[lane].groupings;
    return this.similar(u, v) !== (labels[u] === labels[v]);
  }

  /**
   * Why a pair is a mistake, and the step that settled it.
   * @param {Lane} lane
   * @param {Pair} pair
   */
  explain(lane, pair) {
    const labels = lane.groupings[0];
    const [a, b] = labels[pair[0]] <= labels[pair[1]] ? pair : [pair[1], pair[0]];
    const { step, cause, pivot } = lane.settlements[labels[a]];
    /** @type {Record<string, number>} */
    const nodes = { a, b, pivot };
    const template = this.explanations[cause][this.similar(a, b) ? "cut" : "joined"];
    return { step, cause, sentence: template.replace(/\{(\w+)\}/g, (_, role) => this.shortName(nodes[role])) };
  }
}
