// A figure from Python, in the theme's colours and type large enough to project, with its downloads.
import { button, download, el } from "../shared/dom.js";
import { downloadFigure, exportPalette, paletteOf, PLOT_CONFIG, plotly } from "../shared/plot.js";

/** @typedef {{figure: string, table: string, headline: string, name: string, height: number, clickable: boolean}} Data */

/**
 * @param {string} json
 * @param {import("../shared/plot.js").Palette} palette
 * @param {boolean} narrow
 */
function themed(json, palette, narrow) {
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
      font: { family: palette.font, size: narrow ? 13 : 17, color: palette.ink },
      paper_bgcolor: palette.paper,
      plot_bgcolor: palette.paper,
      margin: { l: 10, r: 14, t: 10, b: 10 },
      legend: { orientation: "h", x: 0, y: 1.01, yanchor: "bottom", font: { size: narrow ? 12 : 16 } },
      hovermode: "closest",
      xaxis: axis,
      yaxis: axis,
    },
  };
  return figure;
}

/**
 * @param {HTMLElement} root
 * @param {Data} data
 * @param {import("../shared/dom.js").Host} host
 */
export function mount(root, data, host) {
  const plot = el("div", { role: "img" });
  const save = (/** @type {"png" | "svg"} */ format) => async () => {
    const options = { format, width: 1100, height: 620, scale: format === "png" ? 2 : 1 };
    await host.plotly();
    await downloadFigure(themed(data.figure, exportPalette(root), false), options, data.name);
  };
  const saveTable = () => download(`${data.name}.csv`, new Blob([data.table], { type: "text/csv" }));
  const downloads = [button("PNG", save("png")), button("SVG", save("svg")), button("CSV", saveTable)];
  const holder = el("div", {}, plot);
  const frame = el("div", { "data-testid": "chart" }, holder);
  frame.append(el("div", { class: "cc-row cc-chart-downloads" }, "Download", ...downloads));
  root.append(frame);

  let width = 0;
  async function draw() {
    width = root.clientWidth;
    // On a large screen the whole chart is magnified, like the text around it.
    const scale = parseFloat(getComputedStyle(frame).fontSize) / 16;
    holder.style.height = `${data.height * scale}px`;
    Object.assign(plot.style, { width: `${width / scale}px`, transform: `scale(${scale})`, transformOrigin: "0 0" });
    plot.ariaLabel = data.headline;
    frame.dataset.name = data.name;
    const Plotly = await host.plotly();
    if (!width) return;
    const figure = themed(data.figure, paletteOf(root), Math.min(width + 300, innerWidth) < 640);
    await Plotly.react(plot, figure.data, { ...figure.layout, width: width / scale, height: data.height }, PLOT_CONFIG);
    if (frame.dataset.drawn) return;
    frame.dataset.drawn = "true";
    /** @type {any} */ (plot).on("plotly_click", (/** @type {any} */ { points: [{ customdata }] }) => {
      if (data.clickable && customdata !== undefined) host.send?.(customdata);
    });
  }
  const resizes = new ResizeObserver(() => root.clientWidth !== width && draw());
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
