// The challenge: play a puzzle, then see the truth. The server tells only the answers that were paid for.
import { showPlay } from "./challenge-play.js";
import { Progress } from "./challenge-progress.js";
import { showResult } from "./challenge-result.js";

/**
 * @typedef {object} Data
 * @property {string} puzzle
 * @property {string[]} names
 * @property {number} budget
 * @property {[number, number][]} asked
 * @property {boolean[]} answers
 * @property {import("./challenge-result.js").Result | null} result
 */

/**
 * @param {HTMLElement} root
 * @param {Data} data
 * @param {import("./dom.js").Host} host
 */
export function mount(root, data, host) {
  const open = () =>
    new Progress(
      data,
      (message) => host.send?.(message),
      () => view.draw(),
    );
  const show = () => (data.result ? showResult(root, progress, host) : showPlay(root, progress));
  let progress = open();
  let view = show();
  view.draw();

  return {
    update(/** @type {Data} */ next) {
      const samePuzzle = next.puzzle === data.puzzle;
      const sameView = samePuzzle && !next.result === !data.result;
      data = next;
      if (samePuzzle) progress.receive(data);
      else {
        progress.close();
        progress = open();
      }
      if (!sameView) {
        view.destroy();
        root.replaceChildren();
        view = show();
      }
      view.draw();
    },
    destroy() {
      progress.close();
      view.destroy();
    },
  };
}
