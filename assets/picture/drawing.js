// A drawing describes one picture, in pixels. The same drawing goes to the screen and to every export.
// This module builds the parts of a drawing, and turns a drawing into Plotly's data or paints it on a canvas.
//
// A trace is Plotly's word for one layer of lines, markers or text.
// A list of segments holds four numbers for each straight piece of line: x and y of its start, then of its end.
import { el } from "../shared/dom.js";
import { asLabel } from "../shared/plot.js";

/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {radius: number}} Disc */
/** @typedef {{colour: string, width: number, dash?: number[], opacity?: number}} Pen */
/** @typedef {Disc & {fill: string, rim: string, rimWidth: number, symbol?: string}} Dot */
/** @typedef {{label: string, pen?: Pen, fill?: string}} Key One entry of the legend. */
/** @typedef {{width: number, height: number, zoom: Point & {scale: number}, palette: Record<string, string>}} Frame */
/**
 * The `traces` show what is happening in this step. The image, discs, strokes and dots are "at rest": they are the
 * background, and lie beneath the traces in that order.
 * @typedef {object} Drawing
 * @property {{canvas: HTMLCanvasElement, x: number, y: number, size: number}} [image]
 * @property {Dot[]} [discs]
 * @property {{pen: Pen, segments: number[]}[]} [strokes]
 * @property {Dot[]} [dots]
 * @property {any[]} traces
 * @property {object} [layout] Only a chart has a layout. Its traces are not in pixels.
 * @property {(Key | false)[]} legend
 * @property {(x: number, y: number) => {tip?: string, mistake?: [number, number]}} [at] What lies under the pointer.
 */

/** The side of a square dot, in radii. It is less than a diameter, so that the square looks as large as a circle. */
export const SQUARE_SIDE = 1.75;
/** An image for Plotly is enlarged until it is as sharp as the screen, or has this many pixels along a side. */
const LARGE_IMAGE_PIXELS = 1200;

const contextOf = (/** @type {HTMLCanvasElement} */ canvas) =>
  /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
const ruler = contextOf(el("canvas"));

/**
 * Measure the width of bold text, in pixels.
 * @param {string} text
 * @param {number} size
 * @param {string} family
 */
export function textWidth(text, size, family) {
  ruler.font = `600 ${size}px ${family}`;
  return ruler.measureText(text).width;
}

/**
 * Return the segments of a line through these points.
 * @param {...Point} points
 */
export const through = (...points) => points.slice(1).flatMap(({ x, y }, i) => [points[i].x, points[i].y, x, y]);

/**
 * Return the segments that follow a curve from t = 0 to t = `end`, in this many straight pieces.
 * @param {(t: number) => Point} curve
 * @param {number} pieces
 */
export const along = (curve, pieces, end = 1) =>
  through(...Array.from({ length: pieces + 1 }, (_, i) => curve((end * i) / pieces)));

/**
 * Return a trace that draws the segments with one pen. Plotly lifts the pen where a coordinate is null.
 * @param {number[]} segments
 * @param {Pen} pen
 */
export function linesTrace(segments, { colour, width, dash, opacity = 1 }) {
  /** @type {(number | null)[]} */
  const x = [];
  /** @type {(number | null)[]} */
  const y = [];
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

/**
 * Return the width of a dot, in pixels.
 * @param {Dot} dot
 */
const sizeOf = ({ radius, symbol }) => radius * (symbol === "square" ? SQUARE_SIDE : 2);

/**
 * Return a trace that draws the dots.
 * @param {Dot[]} dots
 */
export function dotsTrace(dots, name = "nodes") {
  const valuesOf = (/** @type {keyof Dot} */ property) => dots.map((dot) => dot[property]);
  const line = { color: valuesOf("rim"), width: valuesOf("rimWidth") };
  const marker = { opacity: 1, size: dots.map(sizeOf), symbol: valuesOf("symbol"), color: valuesOf("fill"), line };
  return { x: valuesOf("x"), y: valuesOf("y"), mode: "markers", name, marker };
}

/**
 * Return a trace that writes each item's text at its point.
 * @param {(Point & {text: string})[]} items
 * @param {object} font
 */
export function textTrace(items, font, position = "middle center") {
  const x = items.map((item) => item.x);
  const y = items.map((item) => item.y);
  const text = items.map((item) => asLabel(item.text));
  return { x, y, text, mode: "text", textposition: position, textfont: font };
}

/**
 * Return a trace of bold headings. Each heading starts at its point and runs to the right.
 * @param {(Point & {text: string})[]} items
 * @param {number} size
 * @param {string} color
 */
export const headingTrace = (items, size, color) => textTrace(items, { size, color, weight: 600 }, "middle right");

/**
 * Return a transparent Plotly layout whose coordinates are pixels, counted from the top left corner.
 * @param {Omit<Frame, "zoom">} frame
 */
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
 * Return a drawing's image as a Plotly image on the axes `xref` and `yref`.
 * @param {NonNullable<Drawing["image"]>} image
 * @param {string} xref
 * @param {string} yref
 */
function plottedImage({ canvas, x, y, size }, xref, yref) {
  // Plotly blurs an image that it enlarges, so we enlarge it first, by a whole factor.
  const wantedSide = Math.min(LARGE_IMAGE_PIXELS, size * Math.max(1.5, devicePixelRatio));
  const side = canvas.width * Math.ceil(wantedSide / canvas.width);
  const large = el("canvas", { width: side, height: side });
  const context = contextOf(large);
  context.imageSmoothingEnabled = false;
  context.drawImage(canvas, 0, 0, side, side);
  return { xref, yref, layer: "below", source: large.toDataURL(), x, y, sizex: size, sizey: size };
}

/**
 * Convert a whole drawing to Plotly's traces (`data`) and images, on the axes `xref` and `yref`.
 * @param {Omit<Drawing, "legend">} drawing
 */
export function plotted({ image, discs = [], strokes = [], dots = [], traces }, xref = "x", yref = "y") {
  const lines = strokes.map(({ segments, pen }) => linesTrace(segments, pen));
  const allTraces = [dotsTrace(discs, "clusters"), ...lines, dotsTrace(dots), ...traces];
  return {
    images: image ? [plottedImage(image, xref, yref)] : [],
    data: allTraces.filter(({ x }) => x.length !== 0).map((trace) => ({ ...trace, xaxis: xref, yaxis: yref })),
  };
}

/**
 * Paint one dot with its rim on a canvas.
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
 * Paint the parts of a drawing that are at rest on a canvas. This is for pictures on which Plotly would be too slow.
 * @param {HTMLCanvasElement} canvas
 * @param {Drawing} drawing
 * @param {Frame} frame
 * @param {number} density The canvas's pixels for each pixel of the drawing, along one side.
 */
export function paint(
  canvas,
  { image, discs = [], strokes = [], dots = [] },
  { width, height },
  density = devicePixelRatio,
) {
  const context = contextOf(canvas);
  const deviceWidth = Math.floor(width * density);
  const deviceHeight = Math.floor(height * density);
  if (canvas.width !== deviceWidth || canvas.height !== deviceHeight) {
    canvas.width = deviceWidth;
    canvas.height = deviceHeight;
  }
  context.resetTransform();
  context.clearRect(0, 0, deviceWidth, deviceHeight);
  context.globalAlpha = 1;
  context.scale(density, density);
  if (image) {
    // An image is smoothed only when it shrinks, so that enlarged cells keep their sharp edges.
    context.imageSmoothingEnabled = image.size * density < image.canvas.width;
    context.imageSmoothingQuality = "high";
    context.drawImage(image.canvas, image.x, image.y, image.size, image.size);
  }
  for (const disc of discs) paintDot(context, disc);
  for (const { pen, segments } of strokes) {
    Object.assign(context, { strokeStyle: pen.colour, lineWidth: pen.width, globalAlpha: pen.opacity ?? 1 });
    context.setLineDash(pen.dash ?? []);
    // Each segment is stroked alone, because one path of thousands of crossing lines is far slower to fill.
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

/**
 * Return the legend entries of these drawings, with each label only once.
 * @param {Drawing[]} drawings
 */
export function legendOf(drawings) {
  const keys = drawings.flatMap(({ legend }) => legend).filter((key) => key !== false);
  return [...new Map(keys.map((key) => [key.label, key])).values()];
}

/**
 * Return the CSS border style that looks most like a pen's line.
 * @param {Pen} pen
 */
function borderStyle({ dash }) {
  if (!dash) return "solid";
  return dash[0] > 4 ? "dashed" : "dotted";
}

/**
 * Return the element for one entry of the legend: a sample of its line or colour, if it has one, and its label.
 * @param {Key} key
 */
export function legendEntry({ label, pen, fill }) {
  /** @type {HTMLElement | string} */
  let sample = "";
  if (pen) {
    const style = `border-top: ${Math.max(2, pen.width)}px ${borderStyle(pen)} ${pen.colour}`;
    sample = el("i", { class: "cc-line", style });
  } else if (fill) {
    sample = el("i", { class: "cc-fill", style: `background: ${fill}` });
  }
  return el("span", {}, sample, label);
}
