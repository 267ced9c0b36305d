// Draws the worksheet's two pictures with the player's own drawing, in black and white.
import { pixelLayout, plotted } from "../picture/drawing.js";
import { readScene } from "../picture/scene.js";
import { NO_ZOOM } from "../picture/stage.js";
import { drawStep } from "../picture/step.js";
import { pseudocodeList } from "../player/lane.js";
import { button } from "../shared/dom.js";
import { paletteOf, PLOT_CONFIG, plotly } from "../shared/plot.js";

const scene = readScene(document.getElementById("scene")?.textContent ?? "");
const [lane] = scene.lanes;
document.getElementById("pseudocode")?.append(pseudocodeList(lane));
for (const [index, holder] of document.querySelectorAll("[data-step]").entries()) {
  const frame = { width: holder.clientWidth, height: holder.clientHeight, zoom: NO_ZOOM, palette: paletteOf(holder) };
  const { data } = plotted(drawStep({ scene, lane, index }, frame));
  plotly().newPlot(holder, data, pixelLayout(frame), { ...PLOT_CONFIG, staticPlot: true });
}
document.body.prepend(button("Print", () => print()));
