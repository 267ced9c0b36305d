// Draws the worksheet's pictures with the player's own drawing, in black and white.
// It leaves Plotly out, which makes the file a tenth of the size, and a class's sheets quick to open.
import { paint } from "../picture/drawing.js";
import { readScene } from "../picture/scene.js";
import { sketch } from "../picture/sketch.js";
import { NO_ZOOM } from "../picture/stage.js";
import { drawStep } from "../picture/step.js";
import { pseudocodeList } from "../player/lane.js";
import { button, el } from "../shared/dom.js";
import { paletteOf } from "../shared/plot.js";

/** A canvas has this many pixels for each pixel of the page, so that it is sharp on paper. */
const PRINT_DENSITY = 3;
const JPEG_QUALITY = 0.85;

/**
 * Return a canvas's picture on white paper, as the address of an image.
 * A canvas for each picture of a large class would take gigabytes. Of the images, a JPEG prints the fastest.
 * @param {HTMLCanvasElement} canvas
 */
function imageOf(canvas) {
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.save();
  Object.assign(context, { globalCompositeOperation: "destination-over", globalAlpha: 1, fillStyle: "white" });
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.restore();
  return canvas.toDataURL("image/jpeg", JPEG_QUALITY);
}

/** @type {object[]} */
const scenes = JSON.parse(document.getElementById("scene")?.textContent ?? "");
const holders = [...document.querySelectorAll("[data-scene]")];
// All the pictures are measured before any is drawn. Otherwise each measurement would lay the long page out again.
const frames = holders.map((holder) => {
  return { width: holder.clientWidth, height: holder.clientHeight, zoom: NO_ZOOM, palette: paletteOf(holder) };
});
const canvas = el("canvas");
for (const [number, holder] of holders.entries()) {
  const scene = readScene(JSON.stringify(scenes[number]));
  const frame = frames[number];
  const [lane] = scene.lanes;
  document.querySelector(`[data-code="${number}"]`)?.append(pseudocodeList(lane));
  const drawing = drawStep({ scene, lane, index: 0 }, frame);
  paint(canvas, drawing, frame, PRINT_DENSITY);
  sketch(canvas, drawing.traces, frame.palette);
  holder.append(el("img", { src: imageOf(canvas), width: frame.width, alt: "The graph" }));
}
document.body.prepend(button("Print", () => print()));
