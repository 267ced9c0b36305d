// The text beneath the drawing board. It gives OPT, the least cost of any clustering, and describes a bad triangle.
import { button, el } from "../shared/dom.js";
import { grouped, short } from "../shared/values.js";

const OPTIMUM_MEANING = "OPT is the fewest pairs that a clustering can get wrong.";
const NO_TRIANGLE =
  "A bad triangle has two similar pairs and one dissimilar pair. Without any, a clustering can be perfect.";

/**
 * Create the two lines of text, with a button that moves on to the next bad triangle.
 * @param {() => void} onNext
 */
export function createFindings(onNext) {
  const optimum = el("strong", { "data-testid": "optimum" });
  const clusters = el("span");
  const triangleCount = el("strong", { "data-testid": "bad-triangles" });
  const triangleText = el("span");
  const nextButton = button("Next", onNext, { "aria-label": "Next bad triangle" });
  const element = el(
    "div",
    { class: "cc-editor-findings" },
    el("p", { "aria-live": "polite" }, optimum, clusters),
    el("p", {}, triangleCount, triangleText, nextButton),
  );

  /**
   * Show OPT and the best clustering that the server found.
   * @param {import("./editor.js").Data["best"]} best Null while there is no answer for this drawing.
   */
  function drawOptimum(best) {
    let text = OPTIMUM_MEANING;
    if (best) {
      const sets = best.clusters.map((cluster) => `{${cluster.map((name) => short(name, 12)).join(", ")}}`);
      const introduction = best.proved ? "A best clustering" : "The best clustering found";
      text += ` ${introduction}: ${sets.join(" ")}`;
    }
    optimum.textContent = best?.text ?? "OPT …";
    clusters.title = text;
    clusters.textContent = text;
  }

  /**
   * Show the number of bad triangles, and describe one of them.
   * @param {string[]} names
   * @param {number} count
   * @param {number[]} [triangle] Its centre, and then its other two corners.
   */
  function drawTriangles(names, count, triangle) {
    nextButton.hidden = count < 2;
    triangleCount.textContent = `${grouped(count)} bad ${count === 1 ? "triangle" : "triangles"}`;
    if (!triangle) {
      triangleText.textContent = NO_TRIANGLE;
      return;
    }
    const [centre, u, v] = triangle.map((node) => short(names[node], 14));
    const reason = `Node ${centre} is similar to ${u} and ${v}, but they are not similar to each other`;
    triangleText.textContent = `${reason}. So one of these pairs is always a mistake.`;
  }

  return { element, drawOptimum, drawTriangles };
}
