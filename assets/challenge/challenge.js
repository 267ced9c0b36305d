// The challenge: play a puzzle, then see the truth. The server tells only the answers that were paid for.
import { showPlay } from "./play.js";
import { Progress } from "./progress.js";
import { showResult } from "./result.js";

/**
 * @typedef {object} Data
 * @property {string} puzzle
 * @property {string[]} names
 * @property {number} budget
 * @property {[number, number][]} asked
 * @property {boolean[]} answers
 * @property {import("./result.js").Result | null} result
 */

/**
 * @param {HTMLElement} root
 * @param {Data} data
 * @param {import("../shared/dom.js").Host} host
 */
export function mount(root, data, host) {
  const life = new AbortController();
  const progress = new Progress(data, host, () => draw(), life.signal);
  const draw = (data.result ? showResult : showPlay)(root, progress, host, life.signal);
  draw();
  return {
    /** Another puzzle, or the reveal, is mounted afresh. @param {Data} next */
    update(next) {
      if (next.puzzle !== data.puzzle || !next.result !== !data.result) return false;
      progress.receive(next);
      draw();
    },
    destroy: () => life.abort(),
  };
}
