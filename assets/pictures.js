// Pictures for slides: PNG and SVG of a step and a GIF of the run, all from the player's own drawing.
import { button, download, el, grouped, openDialog } from "./dom.js";
import { linesTrace, pixelLayout, textTrace, textWidth, vectorParts } from "./drawing.js";
import { asLabel, downloadFigure, exportPalette } from "./plot.js";
import { drawingOf, NO_ZOOM } from "./stage.js";

/** @typedef {import("./playback.js").Playback} Playback */
/** @typedef {import("./plot.js").Palette} Palette */

const SLIDE = { width: 1280, height: 720 };
const MOST_FRAMES = 150;

/**
 * @param {string} text
 * @param {number} width
 * @param {number} size
 * @param {string} family
 */
function wrapped(text, width, size, family) {
  const lines = [""];
  for (const word of text.split(" ")) {
    const longer = `${lines[lines.length - 1]} ${word}`.trim();
    if (textWidth(longer, size, family) <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

/**
 * A frame as a Plotly figure the size of a slide. Each lane's drawing gets axes of its own.
 * @param {Playback} playback
 * @param {number} frame
 * @param {Palette} palette
 * @param {(typeof NO_ZOOM)[]} zooms With shifts as shares of the picture's size.
 */
function slide({ scene, asMatrix, askedOnly, mistake: chosen }, frame, palette, zooms) {
  const column = SLIDE.width / scene.lanes.length;
  const [size, top] = scene.lanes.length === 1 ? [24, 130] : [18, 150];
  const [width, height] = [column - 40, SLIDE.height - top - 50];
  /** @type {Record<string, any>} */
  const layout = { ...pixelLayout({ ...SLIDE, palette }), paper_bgcolor: palette.paper, shapes: [], images: [] };
  const [data, legend] = [/** @type {any[]} */ ([]), new Map()];
  scene.lanes.forEach((lane, which) => {
    const index = scene.frames[frame][which];
    const step = lane.steps[index];
    const mistake = chosen?.lane === which ? chosen : undefined;
    const { scale, x, y } = zooms[which] ?? NO_ZOOM;
    const zoom = { scale, x: x * width, y: y * height };
    const view = {
      scene,
      lane,
      index,
      from: index,
      progress: 1,
      askedOnly,
      mistake: mistake?.pair,
      width,
      height,
      zoom,
      palette,
    };
    const drawing = drawingOf(view, asMatrix);
    const [left, xref, yref] = [which * column + 20, `x${which + 2}`, `y${which + 2}`];
    const pixels = pixelLayout(view);
    layout[`xaxis${which + 2}`] = {
      ...pixels.xaxis,
      anchor: yref,
      domain: [left / SLIDE.width, (left + width) / SLIDE.width],
    };
    layout[`yaxis${which + 2}`] = {
      ...pixels.yaxis,
      anchor: xref,
      domain: [50 / SLIDE.height, 1 - top / SLIDE.height],
    };
    const { traces, shapes, images } = vectorParts(drawing, xref, yref);
    layout.shapes.push(...shapes);
    layout.images.push(...images);
    data.push(...traces);

    const counts = `queries ${grouped(step.queries)}${step.cost === undefined ? "" : `, cost ${grouped(step.cost)}`}`;
    const lines = wrapped(mistake?.sentence ?? step.sentence, width, size, palette.font);
    data.push(
      textTrace(
        [{ x: left, y: 28, text: `${lane.title}: ${counts}` }],
        { size, weight: 700, color: palette.blue },
        "middle right",
      ),
      textTrace(
        lines.map((text, i) => ({ x: left, y: 28 + (i + 1.1) * size * 1.25, text })),
        { size },
        "middle right",
      ),
    );
    for (const key of drawing.legend) legend.set(key.label, key);
  });
  const keys = [...legend.values()].map(({ label, pen, fill }) => ({
    ...(pen ? linesTrace([], pen) : { mode: "markers", marker: { color: fill ?? palette.paper, size: 14 } }),
    x: [null],
    y: [null],
    name: asLabel(label),
  }));
  Object.assign(layout, {
    showlegend: true,
    legend: { orientation: "h", x: 0.01, y: 0.01, yanchor: "bottom", font: { size: 17 } },
  });
  return { data: [...data.map((trace) => ({ ...trace, showlegend: false })), ...keys], layout };
}

/**
 * @param {any} Plotly
 * @param {(frame: number) => object} figureAt
 * @param {number} last
 * @param {string} url
 * @param {HTMLElement} status Leaves the page when the dialog is closed, which stops the work.
 */
async function saveGif(Plotly, figureAt, last, url, status) {
  const count = Math.min(last + 1, MOST_FRAMES);
  const frames = [];
  for (let i = 0; i < count; i++) {
    if (!status.isConnected) return;
    status.textContent = `Drawing frame ${i + 1} of ${count}…`;
    frames.push(
      await Plotly.toImage(figureAt(Math.round((i * last) / (count - 1))), { format: "png", ...SLIDE, scale: 0.75 }),
    );
  }
  status.textContent = "Joining the frames…";
  const reply = await fetch(url, { method: "POST", body: JSON.stringify(frames) }).catch(() => undefined);
  if (reply?.ok) download("cclust-run.gif", await reply.blob());
  const saved = count > last ? "Saved." : `Saved ${count} evenly spaced steps of the ${grouped(last + 1)}.`;
  status.textContent = reply?.ok ? saved : ((await reply?.text()) ?? "The server cannot be reached.");
}

/**
 * @param {any} Plotly
 * @param {HTMLElement} root
 * @param {Playback} playback
 * @param {import("./stage.js").Stage[]} stages
 * @param {string | undefined} gifUrl
 */
export function openPictures(Plotly, root, playback, stages, gifUrl) {
  playback.setPlaying(false);
  const palette = exportPalette(root);
  const zooms = stages.map(({ zoom, element }) => ({
    ...zoom,
    x: zoom.x / element.clientWidth,
    y: zoom.y / element.clientHeight,
  }));
  const figureAt = (/** @type {number} */ frame) => slide(playback, frame, palette, zooms);
  const status = el("p", { role: "status" });
  const save = (/** @type {"png" | "svg"} */ format) => () =>
    downloadFigure(
      Plotly,
      figureAt(playback.frame),
      { format, ...SLIDE, scale: format === "png" ? 1.5 : 1 },
      `cclust-step-${playback.frame}`,
    );
  const choices = [button("This step as PNG", save("png")), button("This step as SVG", save("svg"))];
  if (gifUrl) {
    const gif = button("The whole run as GIF", async () => {
      gif.disabled = true;
      playback.go(playback.frame);
      await saveGif(Plotly, figureAt, playback.scene.last, gifUrl, status);
      gif.disabled = false;
    });
    choices.push(gif);
  }
  openDialog(root, "Save a picture for slides", ...choices, status);
}
