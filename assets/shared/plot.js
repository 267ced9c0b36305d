// What every Plotly picture shares: the theme's colours, safe labels and image downloads.
import { download } from "./dom.js";
import { bytesOf } from "./values.js";

const COLOURS = "paper panel ink muted edge faint blue orange green purple red gold lit".split(" ");

/** Plotly would otherwise offer to upload the chart to its cloud. */
export const PLOT_CONFIG = { displayModeBar: false, showSendToCloud: false, showTips: false };

/** Undefined until the host has loaded it. @returns {any} */
export const plotly = () => Reflect.get(window, "Plotly");

/**
 * Starting Plotly holds the page up for longer than all else, so a sketch of the picture is shown first.
 * @param {import("./dom.js").Host} host
 */
export const plotlyAfterPaint = (host) =>
  plotly() ? Promise.resolve() : new Promise((go) => requestAnimationFrame(() => setTimeout(go))).then(host.plotly);

/** @typedef {Record<string, string>} Palette The colours of theme.css by name, and `font`. */

/**
 * @param {Element} element
 * @returns {Palette}
 */
export function paletteOf(element) {
  const style = getComputedStyle(element);
  const colours = COLOURS.map((name) => [name, style.getPropertyValue(`--cc-${name}`).trim()]);
  return { ...Object.fromEntries(colours), font: style.fontFamily };
}

/**
 * A saved picture cannot load the page's web font, so it is laid out in one that every computer has.
 * @param {Element} element
 * @returns {Palette}
 */
export const exportPalette = (element) => ({ ...paletteOf(element), font: "Arial, Helvetica, sans-serif" });

/**
 * A figure from Python, in the theme's colours and with type of this size.
 * @param {string} json
 * @param {Palette} palette
 * @param {number} size
 */
export function themed(json, palette, size) {
  const figure = JSON.parse(json, (_, value) => {
    const name = typeof value === "string" && /^var\(--cc-(\w+)\)$/.exec(value)?.[1];
    return (name && palette[name]) || value;
  });
  // Under a finger a drag scrolls the page.
  const touched = matchMedia("(any-pointer: coarse)").matches;
  const axis = {
    automargin: true,
    gridcolor: palette.faint,
    zerolinecolor: palette.edge,
    separatethousands: true,
    fixedrange: touched,
    title: { standoff: 8 },
  };
  if (touched) figure.layout.dragmode = false;
  figure.layout.template = {
    layout: {
      font: { family: palette.font, size, color: palette.ink },
      paper_bgcolor: palette.paper,
      plot_bgcolor: palette.paper,
      margin: { l: 10, r: 14, t: 10, b: 10 },
      legend: { orientation: "h", x: 0, y: 1.01, yanchor: "bottom", font: { size: size - 1 } },
      hovermode: "closest",
      xaxis: axis,
      yaxis: axis,
    },
  };
  return figure;
}

/**
 * A user's text for a Plotly label, which would otherwise render tags.
 * @param {string} text
 */
export const asLabel = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

/**
 * @param {{data: any[], layout: any}} figure
 * @param {{format: "png" | "svg", width: number, height: number, scale?: number}} options
 * @param {string} name
 */
export async function downloadFigure(figure, options, name) {
  const content = await plotly().toImage(figure, { ...options, imageDataOnly: true });
  download(`${name}.${options.format}`, new Blob([options.format === "svg" ? content : bytesOf(content)]));
}
