// Paints a drawing's traces on the canvas, in place of Plotly. The sketch is shown while Plotly loads. It is also shown
// for the one screen frame that answers a key, since Plotly needs longer than a frame for even a few marks.
import { paintDot, SQUARE_SIDE } from "./drawing.js";

/** For each of Plotly's text positions, the canvas alignment that puts the text in the same place. */
const ALIGNMENTS = { "middle center": "center", "middle right": "left", "middle left": "right" };

/**
 * Undo the escaping that a label was given for Plotly.
 * @param {string} label
 */
const unescaped = (label) => label.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");

/**
 * Return a setting's value for point `i`. A trace has either one value for all its points, or a list of values.
 * @param {any} setting
 * @param {number} i
 */
const valueAt = (setting, i) => (Array.isArray(setting) ? setting[i] : setting);

/**
 * Paint a trace of lines, and shade their inside if it has a `fillcolor`.
 * A null coordinate means that a new line starts at the next point.
 * @param {CanvasRenderingContext2D} context
 * @param {any} trace
 */
function sketchLines(context, { x, y, line, fillcolor, opacity = 1 }) {
  Object.assign(context, { strokeStyle: line.color, lineWidth: line.width, globalAlpha: opacity });
  context.setLineDash(line.dash === "solid" ? [] : line.dash.split(",").map(parseFloat));
  context.beginPath();
  for (const i of x.keys()) {
    if (x[i] === null) continue;
    if (x[i - 1] === null) context.moveTo(x[i], y[i]);
    else context.lineTo(x[i], y[i]);
  }
  if (fillcolor) {
    context.fillStyle = fillcolor;
    context.fill();
  }
  // A canvas would ignore a width of 0, and keep the last one.
  if (line.width > 0) context.stroke();
  context.setLineDash([]);
}

/**
 * Paint the marker of a trace's point `i`.
 * @param {CanvasRenderingContext2D} context
 * @param {any} trace
 * @param {number} i
 */
function sketchMarker(context, { x, y, marker }, i) {
  const symbol = valueAt(marker.symbol, i);
  paintDot(context, {
    x: x[i],
    y: y[i],
    radius: valueAt(marker.size, i) / (symbol === "square" ? SQUARE_SIDE : 2),
    fill: valueAt(marker.color, i),
    rim: valueAt(marker.line.color, i),
    rimWidth: valueAt(marker.line.width, i),
    symbol,
  });
}

/**
 * Paint the text of a trace's point `i`.
 * @param {CanvasRenderingContext2D} context
 * @param {any} trace
 * @param {number} i
 * @param {Record<string, string>} palette
 */
function sketchText(context, { x, y, text, textfont, textposition }, i, palette) {
  const size = valueAt(textfont.size, i);
  const font = `${textfont.weight ?? 400} ${size}px ${palette.font}`;
  const textAlign = Reflect.get(ALIGNMENTS, textposition);
  const fillStyle = valueAt(textfont.color, i) ?? palette.ink;
  Object.assign(context, { font, fillStyle, textAlign, globalAlpha: 1, strokeStyle: palette.paper, lineWidth: 4 });
  const baseline = y[i] + size / 4; // This is where Plotly puts it.
  if (textfont.shadow) context.strokeText(unescaped(text[i]), x[i], baseline);
  context.fillText(unescaped(text[i]), x[i], baseline);
}

/**
 * Paint Plotly traces on a canvas.
 * @param {HTMLCanvasElement} canvas It already shows the parts of the drawing that are at rest.
 * @param {any[]} traces
 * @param {Record<string, string>} palette
 */
export function sketch(canvas, traces, palette) {
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  for (const trace of traces) {
    if (trace.line) {
      sketchLines(context, trace);
      continue;
    }
    for (const i of trace.x.keys()) {
      if (trace.marker) sketchMarker(context, trace, i);
      if (trace.text) sketchText(context, trace, i, palette);
    }
  }
}
