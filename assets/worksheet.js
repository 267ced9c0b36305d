// Draws the worksheet's two pictures with the player's own drawing, in black and white.
import { el } from "./dom.js";
import { pixelLayout, vectorParts } from "./drawing.js";
import { drawGraph } from "./graph.js";
import { pseudocodeList } from "./lane.js";
import { paletteOf, PLOT_CONFIG } from "./plot.js";
import { Scene } from "./scene.js";
import { NO_ZOOM } from "./stage.js";

const scene = new Scene(document.getElementById("scene")?.textContent ?? "");
const [lane] = scene.lanes;
const palette = paletteOf(document.body);
document.getElementById("pseudocode")?.append(pseudocodeList(lane));

for (const [index, holder] of document.querySelectorAll("[data-step]").entries()) {
  const size = { width: holder.clientWidth, height: holder.clientHeight };
  const view = { scene, lane, index, from: index, progress: 1, askedOnly: false, zoom: NO_ZOOM, palette, ...size };
  const { traces, shapes } = vectorParts(drawGraph(view), "x", "y");
  const layout = { ...pixelLayout(view), shapes };
  Reflect.get(window, "Plotly").newPlot(holder, traces, layout, { ...PLOT_CONFIG, staticPlot: true });
}
document.body.prepend(el("button", { onclick: () => print() }, "Print"));
