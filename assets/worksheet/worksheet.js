// Draws the worksheet's pictures with the player's own drawing, in black and white.
import { paint, pixelLayout, plotted } from "../picture/drawing.js";
import { readScene } from "../picture/scene.js";
import { sketch } from "../picture/sketch.js";
import { NO_ZOOM } from "../picture/stage.js";
import { drawStep } from "../picture/step.js";
import { pseudocodeList } from "../player/lane.js";
import { button, el } from "../shared/dom.js";
import { paletteOf, PLOT_CONFIG, plotly } from "../shared/plot.js";

/** A canvas has this many pixels for each pixel of the page, so that it is sharp on paper. */
const PRINT_DENSITY = 3;

await Reflect.get(window, "loadPlotly")();
/** @type {object[]} */
const scenes = JSON.parse(document.getElementById("scene")?.textContent ?? "");
const holders = [...document.querySelectorAll("[data-scene]")];
// All the pictures are measured before any is drawn. Otherwise each measurement would lay the long page out again.
const frames = holders.map((holder) => {
  return { width: holder.clientWidth, height: holder.clientHeight, zoom: NO_ZOOM, palette: paletteOf(holder) };
});
for (const [number, holder] of holders.entries()) {
  const scene = readScene(JSON.stringify(scenes[number]));
  const frame = frames[number];
  const [lane] = scene.lanes;
  document.querySelector(`[data-code="${number}"]`)?.append(pseudocodeList(lane));
  const drawing = drawStep({ scene, lane, index: 0 }, frame);
  if (plotly()) {
    plotly().newPlot(holder, plotted(drawing).data, pixelLayout(frame), { ...PLOT_CONFIG, staticPlot: true });
  } else {
    // One student's file leaves Plotly out, and is then a tenth of the size.
    const canvas = holder.appendChild(el("canvas", { style: "width: 100%" }));
    paint(canvas, drawing, frame, PRINT_DENSITY);
    sketch(canvas, drawing.traces, frame.palette);
  }
}
document.body.prepend(button("Print", () => print()));
