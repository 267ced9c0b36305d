// Shows a Plotly figure from Python, in the theme's colours and with type large enough to project.
// A menu beneath it downloads the figure or its table.
import { bringIntoView, button, download, el } from "../shared/dom.js";
import { downloadFigure, exportPalette, paletteOf, PLOT_CONFIG, plotly, themed } from "../shared/plot.js";

/**
 * @typedef {object} Data
 * @property {string} figure The figure, as JSON.
 * @property {string} [table] The figure's numbers, as CSV. Without them, the chart offers no downloads.
 * @property {string} headline What a screen reader says for the figure.
 * @property {string} name The name of a downloaded file, without its extension.
 * @property {number} [height] Without a height, the chart fills its root.
 * @property {boolean} clickable Whether a click on a point is sent to the server.
 */

// All sizes are in pixels.
const DOWNLOAD_SIZE = { width: 1100, height: 620 };
const FONT_SIZE = 17;
const SMALL_FONT_SIZE = 13;
/** The size of the page's text when the page is not magnified. */
const PAGE_FONT_SIZE = 16;
const NARROW_WINDOW = 640;
const NARROW_CHART = 340;

/**
 * Call `listener` once for each click or tap on a point that has `customdata`.
 * Plotly reports a tap twice and a swipe once, so each press is counted here, unless it turns into scrolling.
 * @param {HTMLElement} plot
 * @param {(customdata: unknown) => void} listener
 */
function onPointClick(plot, listener) {
  let pressed = false;
  const onPress = () => {
    pressed = true;
  };
  const onScroll = () => {
    pressed = false;
  };
  plot.addEventListener("pointerdown", onPress, { capture: true });
  plot.addEventListener("pointercancel", onScroll, { capture: true });
  /** @type {any} */ (plot).on("plotly_click", (/** @type {any} */ { points }) => {
    const { customdata } = points[0];
    if (pressed && customdata !== undefined) listener(customdata);
    pressed = false;
  });
}

/**
 * Build the chart inside `root`, and redraw it whenever its size changes.
 * @param {HTMLElement} root
 * @param {Data} data
 * @param {import("../shared/dom.js").Host} host
 */
export function mount(root, data, host) {
  const plot = el("div", { role: "img" });
  /** @param {"png" | "svg"} format */
  async function saveImage(format) {
    const options = { format, ...DOWNLOAD_SIZE, scale: format === "png" ? 2 : 1 };
    await host.plotly();
    await downloadFigure(themed(data.figure, exportPalette(root), FONT_SIZE), options, data.name);
  }
  const saveTable = () => download(`${data.name}.csv`, new Blob([data.table ?? ""], { type: "text/csv" }));
  const downloads = [
    button("PNG", () => saveImage("png")),
    button("SVG", () => saveImage("svg")),
    button("CSV", saveTable),
  ];
  const holder = el("div", {}, plot);
  const frame = el("div", { "data-testid": "chart" }, holder);
  const menu = el("details", { class: "cc-chart-downloads" }, el("summary", {}, "Download"), ...downloads);
  if (data.table) frame.append(menu);
  root.append(frame);

  const roomNow = () => `${root.clientWidth} ${data.height ?? root.clientHeight} ${getComputedStyle(frame).fontSize}`;
  let drawnRoom = "";
  async function drawNow() {
    const width = root.clientWidth;
    // On a large screen the whole chart is magnified, like the text around it.
    const scale = parseFloat(getComputedStyle(frame).fontSize) / PAGE_FONT_SIZE;
    const height = data.height ?? root.clientHeight / scale;
    holder.style.height = `${height * scale}px`;
    Object.assign(plot.style, { width: `${width / scale}px`, transform: `scale(${scale})`, transformOrigin: "0 0" });
    plot.ariaLabel = data.headline;
    frame.dataset.name = data.name;
    const Plotly = await host.plotly();
    if (!width || !plot.isConnected) return;
    const isNarrow = width < NARROW_CHART || innerWidth < NARROW_WINDOW;
    const figure = themed(data.figure, paletteOf(root), isNarrow ? SMALL_FONT_SIZE : FONT_SIZE);
    await Plotly.react(plot, figure.data, { ...figure.layout, width: width / scale, height }, PLOT_CONFIG);
    // Plotly accepts a listener only after the first drawing, and it must get only one.
    if (frame.dataset.drawn) return;
    frame.dataset.drawn = "true";
    onPointClick(plot, (customdata) => {
      if (!data.clickable) return;
      host.send?.(customdata);
      // A click chooses what the page's player shows.
      bringIntoView(document.querySelector(".cc-player"));
    });
  }
  // Plotly mixes up the margins of two drawings that are under way together.
  let lastDrawing = Promise.resolve();
  function draw() {
    drawnRoom = roomNow();
    lastDrawing = lastDrawing.then(drawNow).catch(reportError);
  }
  const resizes = new ResizeObserver(() => {
    if (roomNow() !== drawnRoom) draw();
  });
  resizes.observe(root);
  draw();

  return {
    update(/** @type {Data} */ next) {
      data = next;
      draw();
    },
    destroy() {
      resizes.disconnect();
      plotly()?.purge(plot);
    },
  };
}
