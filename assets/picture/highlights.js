// Draws the highlights of a proof's picture: nodes, pairs and triangles in the colour of the symbol that names them.
import { colourOf } from "../shared/plot.js";
import { along, linesTrace } from "./drawing.js";
import { arc, piecesOf } from "./routes.js";

/** @import {Disc} from "./drawing.js" */
/** @import {Bend} from "./routes.js" */
/** @import {View} from "./step.js" */

const LINE_WIDTH = 4;
/** Among more lines than this, each is drawn thinner. */
const MOST_FULL_LINES = 12;
/** This is added to a colour in hexadecimal, to let the graph show through a shaded triangle. */
const SHADE = "30";

/**
 * Return the colour of each highlighted node. If two highlights hold a node, the later one wins.
 * @param {View} view
 * @returns {Map<number, string>}
 */
export const highlightedNodes = ({ step, palette }) =>
  new Map(
    (step.highlights ?? []).flatMap(({ nodes, colour }) => nodes.map((node) => [node, colourOf(colour, palette)])),
  );

/**
 * Return the traces of the highlighted triangles and pairs, which go beneath the nodes.
 * @param {View} view
 * @param {Disc[]} nodes
 * @param {(u: number, v: number) => Bend} bendOf
 * @param {(u: number, v: number) => boolean} isDrawnAlready Whether a pair has a line of its own, as a mistake has.
 */
export function highlightTraces({ step, palette }, nodes, bendOf, isDrawnAlready) {
  /** Return the segments of the line from u to v. Its bend is that of the pair with the smaller node first. */
  function segmentsOf(/** @type {number} */ u, /** @type {number} */ v) {
    const [first, second] = u < v ? [u, v] : [v, u];
    const bend = bendOf(first, second);
    const curve = arc(nodes[first], nodes[second], bend);
    return along((share) => curve(u < v ? share : 1 - share), piecesOf(bend));
  }

  return (step.highlights ?? []).flatMap(({ edges, dissimilar, triangles, colour: name }) => {
    const colour = colourOf(name, palette);
    const width = Math.max(1, LINE_WIDTH * Math.min(1, Math.sqrt(MOST_FULL_LINES / edges.length)));
    const linesOf = (/** @type {number[][]} */ pairs) =>
      pairs.flatMap(([u, v]) => (isDrawnAlready(u, v) ? [] : segmentsOf(u, v)));
    const areas = triangles.map(([a, b, c]) => {
      const outline = [...segmentsOf(a, b), ...segmentsOf(b, c), ...segmentsOf(c, a)];
      return { ...linesTrace(outline, { colour, width: 0 }), fill: "toself", fillcolor: colour + SHADE };
    });
    return [
      ...areas,
      linesTrace(linesOf(edges), { colour, width }),
      linesTrace(linesOf(dissimilar), { colour, width: 3, dash: [3, 5] }),
    ];
  });
}

/**
 * Return the legend's entries for the highlights that have something to show.
 * @param {View} view
 */
export const highlightLegend = ({ step, palette }) =>
  (step.highlights ?? []).map(({ label, nodes, edges, dissimilar, triangles, colour: name }) => {
    const colour = colourOf(name, palette);
    if (nodes.length || triangles.length) return { label, fill: colour };
    if (edges.length) return { label, pen: { colour, width: LINE_WIDTH } };
    return dissimilar.length > 0 && { label, pen: { colour, width: 3, dash: [3, 5] } };
  });
