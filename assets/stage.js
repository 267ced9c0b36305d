// One lane's picture on screen: Plotly over a canvas, with zoom and a pointer.
import { button, el } from "./dom.js";
import { paintBeneath, pixelLayout } from "./drawing.js";
import { drawGraph } from "./graph.js";
import { drawMatrix } from "./matrix.js";
import { PLOT_CONFIG } from "./plot.js";
import { drawVotes } from "./votes.js";

/** @typedef {import("./drawing.js").View} View */

const MOST_ZOOM = 32;
export const NO_ZOOM = { scale: 1, x: 0, y: 0 };

/**
 * @param {View} view
 * @param {boolean} asMatrix
 */
export function drawingOf(view, asMatrix) {
  if (view.lane.steps[view.index].votes !== undefined) return drawVotes(view);
  return asMatrix ? drawMatrix(view) : drawGraph(view);
}

export class Stage {
  #canvas = el("canvas");
  #plot = el("div");
  #picture = el("div", { class: "cc-picture", role: "img" }, this.#canvas, this.#plot);
  /** @type {import("./drawing.js").Drawing | undefined} */
  drawing;
  zoom = NO_ZOOM;

  /**
   * @param {any} Plotly
   * @param {boolean} zoomable
   * @param {() => void} redraw
   * @param {(pair: import("./scene.js").Pair) => void} onMistake
   */
  constructor(Plotly, zoomable, redraw, onMistake) {
    this.Plotly = Plotly;
    this.element = el("div", { class: "cc-stage" }, this.#picture);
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
      const under = this.drawing?.at?.(...point(event));
      picture.title = under?.tip ?? "";
      picture.style.cursor = under?.mistake ? "pointer" : "";
    };
    picture.onclick = (event) => {
      const mistake = this.drawing?.at?.(...point(event)).mistake;
      if (mistake && dragged < 5) onMistake(mistake);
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
   * @param {Omit<View, "width" | "height" | "zoom">} partial
   * @param {boolean} asMatrix
   */
  draw(partial, asMatrix) {
    const [width, height] = [Math.max(120, this.element.clientWidth), Math.max(120, this.element.clientHeight)];
    const view = { ...partial, width, height, zoom: this.zoom };
    this.drawing = drawingOf(view, asMatrix);
    paintBeneath(this.#canvas, this.drawing, view);
    this.#picture.ariaLabel = `${asMatrix ? "Pair matrix" : "Graph"} of ${view.lane.title}; the sentence describes it`;
    const traces = this.drawing.traces.filter((trace) => trace.x.length);
    this.Plotly.react(this.#plot, traces, pixelLayout(view), { ...PLOT_CONFIG, staticPlot: true });
  }

  destroy() {
    this.Plotly.purge(this.#plot);
  }
}
