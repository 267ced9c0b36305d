// A drawing is one picture, in pixels. The same drawing goes to the screen and to every export.
import { el } from "../shared/dom.js";
import { asLabel } from "../shared/plot.js";

/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {radius: number}} Disc */
/** @typedef {{colour: string, width: number, dash?: number[], opacity?: number}} Pen */
/** @typedef {Disc & {fill: string, rim: string, rimWidth: number, symbol?: string}} Dot */
/** @typedef {{label: string, pen?: Pen, fill?: string}} Key One entry of the legend. */
/** @typedef {{width: number, height: number, zoom: Point & {scale: number}, palette: Record<string, string>}} Frame */
/**
 * `traces` are what is happening. All else is at rest, and lies beneath them in this order.
 * @typedef {object} Drawing
 * @property {{canvas: HTMLCanvasElement, x: number, y: number, size: number}} [image]
 * @property {Dot[]} [discs]
 * @property {{pen: Pen, segments: number[]}[]} [strokes] Segments run x, y, x, y.
 * @property {Dot[]} [dots]
 * @property {any[]} traces
 * @property {object} [layout] A chart's, whose traces are not in pixels.
 * @property {(Key | false)[]} legend
 * @property {(x: number, y: number) => {tip?: string, mistake?: [number, number]}} [at] What lies under the pointer.
 */

const contextOf = (/** @type {HTMLCanvasElement} */ canvas) =>
  /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
const ruler = contextOf(el("canvas"));

/**
 * @param {string} text
 * @param {number} size
 * @param {string} family
 */
export function textWidth(text, size, family) {
  ruler.font = `600 ${size}px ${family}`;
  return ruler.measureText(text).width;
}

/** The segments of a line through these points. @param {...Point} points */
export const through = (...points) => points.slice(1).flatMap(({ x, y }, i) => [points[i].x, points[i].y, x, y]);

/**
 * The segments of a curve, from 0 up to `end`.
 * @param {(t: number) => Point} curve
 * @param {number} pieces
 */
export const along = (curve, pieces, end = 1) =>
  through(...Array.from({ length: pieces + 1 }, (_, i) => curve((end * i) / pieces)));

/**
 * @param {number[]} segments
 * @param {Pen} pen
 */
export function linesTrace(segments, { colour, width, dash, opacity = 1 }) {
  /** @type {(number | null)[][]} */
  const [x, y] = [[], []];
  for (let i = 0; i < segments.length; i += 4) {
    // A segment that starts where the last one ended continues its line.
    if (segments[i] !== segments[i - 2] || segments[i + 1] !== segments[i - 1]) {
      x.push(null, segments[i]);
      y.push(null, segments[i + 1]);
    }
    x.push(segments[i + 2]);
    y.push(segments[i + 3]);
  }
  const dashes = dash?.map((length) => `${length}px`).join(",") ?? "solid";
  return { x, y, mode: "lines", opacity, line: { color: colour, width, dash: dashes, simplify: false } };
}

/** @param {Dot} dot */
const sizeOf = ({ radius, symbol }) => radius * (symbol === "square" ? 1.75 : 2);

/** @param {Dot[]} dots */
export function dotsTrace(dots, name = "nodes") {
  const each = (/** @type {keyof Dot} */ name) => dots.map((dot) => dot[name]);
  const line = { color: each("rim"), width: each("rimWidth") };
  const marker = { opacity: 1, size: dots.map(sizeOf), symbol: each("symbol"), color: each("fill"), line };
  return { x: each("x"), y: each("y"), mode: "markers", name, marker };
}

/**
 * @param {(Point & {text: string})[]} items
 * @param {object} font
 */
export function textTrace(items, font, position = "middle center") {
  const [x, y, text] = [items.map((i) => i.x), items.map((i) => i.y), items.map((i) => asLabel(i.text))];
  return { x, y, text, mode: "text", textposition: position, textfont: font };
}

/**
 * @param {(Point & {text: string})[]} items
 * @param {number} size
 * @param {string} color
 */
export const headingTrace = (items, size, color) => textTrace(items, { size, color, weight: 600 }, "middle right");

/** @param {Omit<Frame, "zoom">} frame */
export const pixelLayout = ({ width, height, palette }) => ({
  width,
  height,
  margin: { l: 0, r: 0, t: 0, b: 0 },
  xaxis: { range: [0, width], visible: false },
  yaxis: { range: [height, 0], visible: false },
  font: { family: palette.font, color: palette.ink },
  paper_bgcolor: "rgba(0,0,0,0)",
  plot_bgcolor: "rgba(0,0,0,0)",
  showlegend: false,
});

/**
 * The whole drawing in Plotly's terms.
 * @param {Omit<Drawing, "legend">} drawing
 */
export function plotted({ image, discs = [], strokes = [], dots = [], traces }, xref = "x", yref = "y") {
  const lines = strokes.map(({ segments, pen }) => linesTrace(segments, pen));
  const all = [dotsTrace(discs, "clusters"), ...lines, dotsTrace(dots), ...traces];
  const images = (image ? [image] : []).map(({ canvas, x, y, size }) => {
    // Plotly blurs an image that it enlarges, so it gets a large one.
    const side = canvas.width * Math.ceil(Math.min(1200, size * Math.max(1.5, devicePixelRatio)) / canvas.width);
    const large = el("canvas", { width: side, height: side });
    Object.assign(contextOf(large), { imageSmoothingEnabled: false }).drawImage(canvas, 0, 0, side, side);
    return { xref, yref, layer: "below", source: large.toDataURL(), x, y, sizex: size, sizey: size };
  });
  return {
    images,
    data: all.filter(({ x }) => x.length !== 0).map((trace) => ({ ...trace, xaxis: xref, yaxis: yref })),
  };
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Dot} dot
 */
export function paintDot(context, dot) {
  const size = sizeOf(dot);
  Object.assign(context, { fillStyle: dot.fill, strokeStyle: dot.rim, lineWidth: dot.rimWidth, globalAlpha: 1 });
  context.beginPath();
  if (dot.symbol === "square") context.rect(dot.x - size / 2, dot.y - size / 2, size, size);
  else context.arc(dot.x, dot.y, size / 2, 0, 2 * Math.PI);
  context.fill();
  context.stroke();
}

/**
 * Paint what is at rest, where Plotly would be too slow.
 * @param {HTMLCanvasElement} canvas
 * @param {Drawing} drawing
 * @param {Frame} frame
 */
export function paint(canvas, { image, discs = [], strokes = [], dots = [] }, { width, height }) {
  const [context, size] = [contextOf(canvas), [width, height].map((side) => Math.floor(side * devicePixelRatio))];
  if (canvas.width !== size[0] || canvas.height !== size[1]) [canvas.width, canvas.height] = size;
  context.resetTransform();
  context.clearRect(0, 0, size[0], size[1]);
  context.globalAlpha = 1;
  context.scale(devicePixelRatio, devicePixelRatio);
  if (image) {
    context.imageSmoothingEnabled = image.size * devicePixelRatio < image.canvas.width;
    context.imageSmoothingQuality = "high";
    context.drawImage(image.canvas, image.x, image.y, image.size, image.size);
  }
  for (const disc of discs) paintDot(context, disc);
  for (const { pen, segments } of strokes) {
    Object.assign(context, { strokeStyle: pen.colour, lineWidth: pen.width, globalAlpha: pen.opacity ?? 1 });
    context.setLineDash(pen.dash ?? []);
    // Line by line: one path of thousands of crossing lines is far slower to fill.
    for (let i = 0; i < segments.length; i += 4) {
      context.beginPath();
      context.moveTo(segments[i], segments[i + 1]);
      context.lineTo(segments[i + 2], segments[i + 3]);
      context.stroke();
    }
  }
  context.setLineDash([]);
  for (const dot of dots) paintDot(context, dot);
}

/** The keys of these drawings, each once. @param {Drawing[]} drawings */
export function legendOf(drawings) {
  const keys = drawings.flatMap(({ legend }) => legend).filter((key) => key !== false);
  return [...new Map(keys.map((key) => [key.label, key])).values()];
}

/** @param {Key} key */
export function legendEntry({ label, pen, fill }) {
  const style = pen?.dash ? (pen.dash[0] > 4 ? "dashed" : "dotted") : "solid";
  const line = pen && { class: "cc-line", style: `border-top: ${Math.max(2, pen.width)}px ${style} ${pen.colour}` };
  return el("span", {}, pen || fill ? el("i", line ?? { class: "cc-fill", style: `background: ${fill}` }) : "", label);
}
