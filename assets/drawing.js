// A drawing is one picture of one step, in pixels. The same drawing goes to the screen and to every export.
import { el } from "./dom.js";
import { asLabel } from "./plot.js";

/** @typedef {import("./scene.js").Pair} Pair */
/** @typedef {import("./placement.js").Disc} Disc */
/** @typedef {{colour: string, width: number, dash?: number[], opacity?: number}} Pen */
/** @typedef {Disc & {symbol: string, fill: string, rim: string, rimWidth: number}} Dot A node. */
/** @typedef {{label: string, pen?: Pen, fill?: string}} Key One entry of the legend. */
/**
 * What a picture is drawn from.
 * @typedef {object} View
 * @property {import("./scene.js").Scene} scene
 * @property {import("./scene.js").Lane} lane
 * @property {number} index The lane's step.
 * @property {number} from The step that a glide starts from.
 * @property {number} progress Of that glide, from 0 to 1.
 * @property {boolean} askedOnly
 * @property {Pair} [mistake] The one that was chosen.
 * @property {number} width
 * @property {number} height
 * @property {{scale: number, x: number, y: number}} zoom
 * @property {import("./plot.js").Palette} palette
 */
/**
 * Plotly draws `traces`. What would be too slow in it, all the rest, lies on a canvas beneath.
 * @typedef {object} Drawing
 * @property {any[]} traces
 * @property {Key[]} legend
 * @property {(Disc & {fill: string, line: string})[]} [discs]
 * @property {{pen: Pen, segments: number[]}[]} [strokes] Segments run x, y, x, y.
 * @property {Dot[]} [dots]
 * @property {{canvas: HTMLCanvasElement, x: number, y: number, size: number}} [image]
 * @property {(x: number, y: number) => {tip?: string, mistake?: Pair}} [at] What lies under the pointer.
 */

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));

/**
 * @param {string} text
 * @param {number} size
 * @param {string} family
 */
export function textWidth(text, size, family) {
  ruler.font = `600 ${size}px ${family}`;
  return ruler.measureText(text).width;
}

/**
 * @param {number[]} segments
 * @param {Pen} pen
 */
export function linesTrace(segments, pen) {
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
  const dash = pen.dash?.map((length) => `${length}px`).join(",") ?? "solid";
  return {
    x,
    y,
    mode: "lines",
    opacity: pen.opacity ?? 1,
    line: { color: pen.colour, width: pen.width, dash, simplify: false },
  };
}

/** @param {Dot} dot */
const sizeOf = ({ radius, symbol }) => radius * (symbol === "square" ? 1.75 : 2);

/** @param {Dot[]} dots */
export function nodesTrace(dots) {
  const each = (/** @type {keyof Dot} */ name) => dots.map((dot) => dot[name]);
  const line = { color: each("rim"), width: each("rimWidth") };
  const marker = { opacity: 1, size: dots.map(sizeOf), symbol: each("symbol"), color: each("fill"), line };
  return { x: each("x"), y: each("y"), mode: "markers", name: "nodes", marker };
}

/**
 * @param {{x: number, y: number, text: string}[]} items
 * @param {object} font
 * @param {string} [position]
 */
export function textTrace(items, font, position = "middle center") {
  const [x, y, text] = [items.map((i) => i.x), items.map((i) => i.y), items.map((i) => asLabel(i.text))];
  return { x, y, text, mode: "text", textposition: position, textfont: font };
}

/**
 * @param {{width: number, height: number, palette: import("./plot.js").Palette}} view
 */
export function pixelLayout({ width, height, palette }) {
  return {
    width,
    height,
    margin: { l: 0, r: 0, t: 0, b: 0 },
    xaxis: { range: [0, width], visible: false },
    yaxis: { range: [height, 0], visible: false },
    font: { family: palette.font, color: palette.ink },
    paper_bgcolor: "rgba(0,0,0,0)",
    plot_bgcolor: "rgba(0,0,0,0)",
    showlegend: false,
  };
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Drawing} drawing
 * @param {View} view
 */
export function paintBeneath(canvas, { discs = [], strokes = [], dots = [], image }, { width, height }) {
  [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.scale(devicePixelRatio, devicePixelRatio);
  for (const { x, y, radius, fill, line } of discs) {
    Object.assign(context, { fillStyle: fill, strokeStyle: line, lineWidth: 1.5 });
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    context.fill();
    context.stroke();
  }
  if (image) {
    context.imageSmoothingEnabled = image.size * devicePixelRatio < image.canvas.width;
    context.imageSmoothingQuality = "high";
    context.drawImage(image.canvas, image.x, image.y, image.size, image.size);
  }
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
  for (const dot of dots) {
    const size = sizeOf(dot);
    Object.assign(context, { fillStyle: dot.fill, strokeStyle: dot.rim, lineWidth: dot.rimWidth, globalAlpha: 1 });
    context.beginPath();
    if (dot.symbol === "square") context.rect(dot.x - size / 2, dot.y - size / 2, size, size);
    else context.arc(dot.x, dot.y, dot.radius, 0, 2 * Math.PI);
    context.fill();
    context.stroke();
  }
}

/**
 * Plotly blurs an enlarged image, so small matrices are enlarged first.
 * @param {HTMLCanvasElement} source
 */
function crisp(source) {
  const size = source.width * Math.ceil(1200 / source.width);
  const canvas = Object.assign(document.createElement("canvas"), { width: size, height: size });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.imageSmoothingEnabled = false;
  context.drawImage(source, 0, 0, size, size);
  return canvas.toDataURL();
}

/**
 * The whole drawing in Plotly's terms, with nothing left for a canvas: for exports and for print.
 * @param {Drawing} drawing
 * @param {string} xref
 * @param {string} yref
 */
export function vectorParts({ traces, strokes = [], discs = [], dots = [], image }, xref, yref) {
  const beneath = { xref, yref, layer: "below" };
  return {
    traces: [...strokes.map(({ segments, pen }) => linesTrace(segments, pen)), nodesTrace(dots), ...traces]
      .filter((trace) => trace.x.length)
      .map((trace) => ({ ...trace, xaxis: xref, yaxis: yref })),
    shapes: discs.map(({ x, y, radius: r, fill, line }) => {
      const bounds = { x0: x - r, x1: x + r, y0: y - r, y1: y + r };
      return { ...beneath, ...bounds, type: "circle", fillcolor: fill, line: { color: line, width: 1.5 } };
    }),
    images: (image ? [image] : []).map(({ canvas, x, y, size }) => {
      return { ...beneath, source: crisp(canvas), x, y, sizex: size, sizey: size, sizing: "stretch" };
    }),
  };
}

/** @param {Key} key */
export function legendEntry({ label, pen, fill }) {
  const line =
    pen &&
    `border-top: ${Math.max(2, pen.width)}px ${!pen.dash ? "solid" : pen.dash[0] > 4 ? "dashed" : "dotted"} ${pen.colour}`;
  return el(
    "span",
    {},
    line || fill ? el("i", { class: pen ? "cc-line" : "cc-fill", style: line ?? `background: ${fill}` }) : "",
    label,
  );
}
