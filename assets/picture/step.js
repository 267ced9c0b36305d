// Draws one step of a run, with the kind of picture that the step asks for.
import { drawGraph } from "./graph.js";
import { drawMatrix } from "./matrix.js";
import { enlargedMistake } from "./mistake.js";
import { drawVotes } from "./votes.js";

/** @import {Lane, Mistake, Scene, Step} from "./scene.js" */
/**
 * @typedef {object} Moment What is to be drawn. A glide is the animation that leads from one step to another.
 * @property {Scene} scene
 * @property {Lane} lane
 * @property {number} index The number of the step in its lane.
 * @property {number} [from] The number of the step at which the glide started.
 * @property {number} [progress] How far the glide has come, from 0 to 1.
 * @property {boolean} [askedOnly] Whether to hide the pairs that the algorithm has not asked about.
 * @property {boolean} [asMatrix]
 * @property {Mistake} [mistake] The mistake that the student has chosen.
 */
/**
 * A moment together with its frame, its step, and each node's cluster label.
 * @typedef {Moment & import("./drawing.js").Frame & {step: Step, labels: number[], progress: number}} View
 */

/** The share of the frame that the picture keeps while a chosen mistake is shown beside it. */
const PICTURE_SHARE = 0.6;

/**
 * Draw a step as piles of votes, as a matrix or as a graph.
 * @param {Moment} moment
 * @param {import("./drawing.js").Frame} frame
 * @returns {import("./drawing.js").Drawing}
 */
export function drawStep(moment, frame) {
  const step = moment.lane.steps[moment.index];
  const view = { progress: 1, ...moment, ...frame, step, labels: moment.lane.groupings[step.grouping] };
  let draw = drawGraph;
  if (step.picture === "votes") draw = drawVotes;
  else if (moment.asMatrix) draw = drawMatrix;
  return view.mistake ? besideMistake(draw, view, view.mistake) : draw(view);
}

/**
 * Draw the picture in part of the frame, and the chosen mistake, enlarged, in the rest.
 * @param {(view: View) => import("./drawing.js").Drawing} draw
 * @param {View} view
 * @param {Mistake} mistake
 * @returns {import("./drawing.js").Drawing}
 */
function besideMistake(draw, view, mistake) {
  const { width, height, zoom } = view;
  const sideBySide = width > height;
  const picture = sideBySide ? { width: PICTURE_SHARE * width, height } : { width, height: PICTURE_SHARE * height };
  const x = sideBySide ? picture.width : 0;
  const y = sideBySide ? 0 : picture.height;
  const mistakeBox = { x, y, width: width - x, height: height - y };
  // The same part of the picture stays in view, though its frame is smaller.
  const shiftedZoom = { ...zoom, x: (zoom.x * picture.width) / width, y: (zoom.y * picture.height) / height };
  const drawing = draw({ ...view, ...picture, zoom: shiftedZoom });
  return {
    ...drawing,
    traces: [...drawing.traces, ...enlargedMistake(view, mistake, mistakeBox)],
    at(left, top) {
      const inPicture = left < picture.width && top < picture.height;
      if (!inPicture) return {};
      return drawing.at?.(left, top) ?? {};
    },
  };
}
