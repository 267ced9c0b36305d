// What is happening in a drawing, on the canvas: it stands in for Plotly while that loads, and for the one
// screen frame that answers a key, since Plotly needs longer than a frame for even a few marks.
import { paintDot } from "./drawing.js";

const ALIGNMENTS = { "middle center": "center", "middle right": "left", "middle left": "right" };

/** @param {string} label */
const plain = (label) => label.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");

/**
 * @param {HTMLCanvasElement} canvas Already painted with what is at rest.
 * @param {any[]} traces
 * @param {Record<string, string>} palette
 */
export function sketch(canvas, traces, palette) {
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  for (const { x, y, line, opacity = 1, marker, text, textfont, textposition } of traces) {
    if (line) {
      Object.assign(context, { strokeStyle: line.color, lineWidth: line.width, globalAlpha: opacity });
      context.setLineDash(line.dash === "solid" ? [] : line.dash.split(",").map(parseFloat));
      context.beginPath();
      for (const i of x.keys()) if (x[i] !== null) context[x[i - 1] === null ? "moveTo" : "lineTo"](x[i], y[i]);
      context.stroke();
      context.setLineDash([]);
    }
    for (const i of line ? [] : x.keys()) {
      const own = (/** @type {any} */ values) => (Array.isArray(values) ? values[i] : values);
      if (marker) {
        const [symbol, rim, rimWidth] = [marker.symbol, marker.line.color, marker.line.width].map(own);
        const radius = own(marker.size) / (symbol === "square" ? 1.75 : 2);
        paintDot(context, { x: x[i], y: y[i], radius, fill: own(marker.color), rim, rimWidth, symbol });
      }
      if (!text) continue;
      const font = `${textfont.weight ?? 400} ${own(textfont.size)}px ${palette.font}`;
      const textAlign = Reflect.get(ALIGNMENTS, textposition);
      const fillStyle = own(textfont.color) ?? palette.ink;
      Object.assign(context, { font, fillStyle, textAlign, globalAlpha: 1, strokeStyle: palette.paper, lineWidth: 4 });
      const baseline = y[i] + own(textfont.size) / 4; // Where Plotly puts it.
      if (textfont.shadow) context.strokeText(plain(text[i]), x[i], baseline);
      context.fillText(plain(text[i]), x[i], baseline);
    }
  }
}
