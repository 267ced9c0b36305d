// The one interactive picture: a drawing on screen, with zoom and a pointer.
import { button, el } from "../shared/dom.js";
import { paletteOf, PLOT_CONFIG, plotly } from "../shared/plot.js";
import { paint, pixelLayout, plotted } from "./drawing.js";
import { sketch } from "./sketch.js";

/** @import {Drawing, Frame} from "./drawing.js" */

const MOST_ZOOM = 32;
/** Plotly draws the whole of a picture up to these sizes. Past them, what is at rest goes to a canvas. */
const [MOST_LINES, MOST_ROWS] = [600, 100];
export const NO_ZOOM = { scale: 1, x: 0, y: 0 };

/** A segment that starts where the last one ended is part of the same line. @param {number[]} segments */
const lineCount = (segments) => segments.filter((x, i) => i % 4 === 0 && x !== segments[i - 2]).length;

/** @param {Drawing} drawing */
const isLarge = ({ image, strokes = [], dots = [] }) =>
  dots.length > 0 ||
  (image?.canvas.width ?? 0) > MOST_ROWS ||
  strokes.reduce((sum, { segments }) => sum + lineCount(segments), 0) > MOST_LINES;

export class Stage {
  #canvas = el("canvas");
  #plot = el("div");
  #picture = el("div", { class: "cc-picture", role: "img" }, this.#canvas, this.#plot);
  element = el("div", { class: "cc-stage" }, this.#picture);
  /** @type {Drawing} */
  drawing = { traces: [], legend: [] };
  zoom = NO_ZOOM;

  /**
   * @param {() => void} redraw Called on a change of size or zoom.
   * @param {(pair: [number, number]) => void} [onMistake]
   */
  constructor(redraw, zoomable = false, onMistake) {
    this.resizes = new ResizeObserver(redraw);
    this.resizes.observe(this.element);
    const picture = this.#picture;
    const point = (/** @type {MouseEvent} */ event) => {
      const box = picture.getBoundingClientRect();
      return /** @type {[number, number]} */ ([event.clientX - box.left, event.clientY - box.top]);
    };
    /** @type {(scale: number, x: number, y: number) => void} */
    const setZoom = (scale, x, y) => {
      const within = (/** @type {number} */ shift, /** @type {number} */ size) =>
        Math.min(0, Math.max(size * (1 - scale), shift));
      this.zoom = { scale, x: within(x, picture.clientWidth), y: within(y, picture.clientHeight) };
      picture.classList.toggle("cc-zoomed", scale > 1);
      redraw();
    };
    const zoomBy = (/** @type {number} */ factor, [x, y] = [picture.clientWidth / 2, picture.clientHeight / 2]) => {
      const scale = Math.max(1, Math.min(MOST_ZOOM, this.zoom.scale * factor));
      const ratio = scale / this.zoom.scale;
      setZoom(scale, x - (x - this.zoom.x) * ratio, y - (y - this.zoom.y) * ratio);
    };

    let dragged = 0;
    picture.onpointerdown = () => (dragged = 0);
    picture.onpointermove = (event) => {
      if (event.buttons && this.zoom.scale > 1) {
        dragged += Math.hypot(event.movementX, event.movementY);
        return setZoom(this.zoom.scale, this.zoom.x + event.movementX, this.zoom.y + event.movementY);
      }
      const under = this.drawing.at?.(...point(event));
      picture.title = under?.tip ?? "";
      picture.style.cursor = under?.mistake ? "pointer" : "";
    };
    picture.onclick = (event) => {
      const mistake = this.drawing.at?.(...point(event)).mistake;
      if (mistake && dragged < 5) onMistake?.(mistake);
    };
    if (!zoomable) return;
    picture.ondblclick = (event) => zoomBy(2, point(event));
    const buttons = [
      button("+", () => zoomBy(2), { "aria-label": "Zoom in" }),
      button("−", () => zoomBy(0.5), { "aria-label": "Zoom out" }),
    ];
    this.element.append(el("div", { class: "cc-zoom" }, ...buttons));
  }

  /**
   * @param {string} label For screen readers.
   * @param {(frame: Frame) => Drawing} make
   * @param {boolean} hurried Whether a sketch will do, until the next call.
   */
  draw(label, make, hurried = false) {
    const [width, height] = [Math.max(120, this.element.clientWidth), Math.max(120, this.element.clientHeight)];
    const frame = { width, height, zoom: this.zoom, palette: paletteOf(this.element) };
    const drawing = (this.drawing = make(frame));
    const sketched = !plotly() || (hurried && !drawing.layout);
    // Zoomed in, Plotly would blur the matrix and lag behind a drag.
    const large = isLarge(drawing) || this.zoom.scale > 1 || sketched;
    this.#plot.style.opacity = sketched ? "0" : "";
    [this.#picture.ariaLabel, this.#canvas.hidden] = [label, !large];
    if (large) paint(this.#canvas, drawing, frame);
    if (sketched) return sketch(this.#canvas, drawing.layout ? [] : drawing.traces, frame.palette);
    const { data, images } = plotted(large ? { traces: drawing.traces } : drawing);
    const layout = drawing.layout ?? { ...pixelLayout(frame), images };
    plotly().react(this.#plot, data, layout, { ...PLOT_CONFIG, staticPlot: true });
  }

  destroy() {
    this.resizes.disconnect();
    plotly()?.purge(this.#plot);
  }
}
