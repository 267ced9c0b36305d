// The picture of a proof's example: its graph and its charts side by side, above a legend.
// The player shows it for each step, and the notes print one for each proof.
import { legendEntry, legendOf } from "../picture/drawing.js";
import { Stage } from "../picture/stage.js";
import { drawStep } from "../picture/step.js";
import { el } from "../shared/dom.js";
import { themed } from "../shared/plot.js";

/** @import {Drawing, Frame} from "../picture/drawing.js" */
/** @import {Scene} from "../picture/scene.js" */

const MIN_NODES_TO_ZOOM = 50;
const CHART_TYPE = 0.9;
const LEAST_FONT_SIZE = 12;

/**
 * Draw a chart so that it fills the frame.
 * @param {string} figure The figure, as JSON.
 * @param {Frame} frame
 * @param {number} fontSize
 * @returns {Drawing}
 */
function drawChart(figure, { width, height, palette }, fontSize) {
  const size = Math.max(LEAST_FONT_SIZE, Math.min(fontSize, width / 18));
  const { data, layout } = themed(figure, palette, size);
  // So narrow a chart has no room for large titles.
  const { xaxis, yaxis } = layout.template.layout;
  for (const axis of [xaxis, yaxis]) axis.title.font = { size };
  return { traces: data, layout: { ...layout, width, height }, legend: [] };
}

/**
 * Build the picture of a proof's example. The returned `draw` shows one step in it.
 * @param {Scene} scene
 * @param {() => void} redraw Called when the picture's size or zoom changes.
 */
export function examplePicture(scene, redraw) {
  const lane = scene.lanes[0];
  const stages = [new Stage(redraw, scene.n >= MIN_NODES_TO_ZOOM), new Stage(redraw)];
  const panes = el("div", { class: "cc-panes" }, ...stages.map((stage) => stage.element));
  const legend = el("div", { class: "cc-legend" });

  /**
   * @param {number} index
   * @param {boolean} hurried Whether a quick sketch of the graph will do, until the next call.
   */
  function draw(index, hurried = false) {
    const step = lane.steps[index];
    // A chart's type is a little smaller than the text around it.
    const fontSize = CHART_TYPE * parseFloat(getComputedStyle(panes).fontSize);
    const contents = (step.charts ?? []).map((figure) => ({
      kind: "Chart",
      make: (/** @type {Frame} */ frame) => drawChart(figure, frame, fontSize),
    }));
    if (step.picture !== "charts") {
      contents.unshift({ kind: "Graph", make: (frame) => drawStep({ scene, lane, index }, frame) });
    }
    stages[1].element.hidden = contents.length < 2;
    contents.forEach(({ kind, make }, pane) =>
      stages[pane].draw(`${kind} of the example; its text describes it`, make, hurried),
    );
    legend.replaceChildren(...legendOf([stages[0].drawing]).map(legendEntry));
  }

  function destroy() {
    for (const stage of stages) stage.destroy();
  }
  return { elements: [panes, legend], draw, destroy };
}
