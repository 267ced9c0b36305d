// What every Plotly picture shares: the theme's colours, safe labels and image downloads.
import { download } from "./dom.js";
import { bytesOf } from "./values.js";

const COLOURS = "paper panel ink muted edge faint blue orange green purple red gold lit".split(" ");

/** The configuration of every plot. Plotly would otherwise offer to upload the chart to its cloud. */
export const PLOT_CONFIG = { displayModeBar: false, showSendToCloud: false, showTips: false };

/** Return Plotly, or undefined until the host has loaded it. @returns {any} */
export const plotly = () => Reflect.get(window, "Plotly");

/**
 * Load Plotly after the next paint, and resolve when it is there.
 * Starting Plotly holds the page up for longer than all else, so a sketch of the picture is shown first.
 * @param {import("./dom.js").Host} host
 */
export function plotlyAfterPaint(host) {
  if (plotly()) return Promise.resolve();
  // A timer that is set in an animation frame fires after that frame has been painted.
  const painted = new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  return painted.then(host.plotly);
}

/** @typedef {Record<string, string>} Palette The colours of theme.css by name, and `font`. */

/**
 * Return the theme's colours and font, as they apply to an element.
 * @param {Element} element
 * @returns {Palette}
 */
export function paletteOf(element) {
  const style = getComputedStyle(element);
  const colours = COLOURS.map((name) => [name, style.getPropertyValue(`--cc-${name}`).trim()]);
  return { ...Object.fromEntries(colours), font: style.fontFamily };
}

/**
 * Return the palette for a picture that is saved as a file.
 * Such a picture cannot load the page's web font, so it is laid out in a font that every computer has.
 * @param {Element} element
 * @returns {Palette}
 */
export const exportPalette = (element) => ({ ...paletteOf(element), font: "Arial, Helvetica, sans-serif" });

/**
 * Return the value of a colour that Python wrote as `var(--cc-name)`, which Plotly cannot read.
 * Any other text is returned as it is.
 * @param {string} text
 * @param {Palette} palette
 */
export const colourOf = (text, palette) => palette[/^var\(--cc-(\w+)\)$/.exec(text)?.[1] ?? ""] ?? text;

/**
 * Return a figure from Python in the theme's colours, with type of the given size.
 * @param {string} json
 * @param {Palette} palette
 * @param {number} size
 */
export function themed(json, palette, size) {
  const figure = JSON.parse(json, (_, value) => (typeof value === "string" ? colourOf(value, palette) : value));
  // On a touch screen, a drag must scroll the page and not zoom the chart.
  const isTouchScreen = matchMedia("(any-pointer: coarse)").matches;
  const axis = {
    automargin: true,
    gridcolor: palette.faint,
    zerolinecolor: palette.edge,
    separatethousands: true,
    fixedrange: isTouchScreen,
    title: { standoff: 8 },
  };
  if (isTouchScreen) figure.layout.dragmode = false;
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
 * Escape a user's text for a Plotly label. Plotly would otherwise render any tags in it.
 * @param {string} text
 */
export const asLabel = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

/**
 * Save a figure as an image file.
 * @param {{data: any[], layout: any}} figure
 * @param {{format: "png" | "svg", width: number, height: number, scale?: number}} options
 * @param {string} name The file's name, without its extension.
 */
export async function downloadFigure(figure, options, name) {
  const content = await plotly().toImage(figure, { ...options, imageDataOnly: true });
  // Plotly gives an SVG as text, and a PNG in base 64.
  const file = new Blob([options.format === "svg" ? content : bytesOf(content)]);
  download(`${name}.${options.format}`, file);
}
