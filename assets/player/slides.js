// Pictures for slides: PNG and SVG of a step and a GIF of the run, all from the player's own drawing.
import { headingTrace, legendOf, linesTrace, pixelLayout, plotted, textTrace, textWidth } from "../picture/drawing.js";
import { drawStep } from "../picture/step.js";
import { button, download, el, openDialog } from "../shared/dom.js";
import { asLabel, downloadFigure, exportPalette, plotly } from "../shared/plot.js";
import { grouped } from "../shared/values.js";

/** @import {Stage} from "../picture/stage.js" */
/** @import {Playback} from "./playback.js" */

const SLIDE = { width: 1280, height: 720 };
const MOST_FRAMES = 150;

/**
 * @param {string} text
 * @param {(line: string) => boolean} fits
 */
function wrapped(text, fits) {
  const lines = [""];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`.trim();
    if (fits(longer)) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

/**
 * A frame as a Plotly figure the size of a slide. Each lane's drawing gets axes of its own.
 * @param {Playback} playback
 * @param {Stage[]} stages
 * @param {number} frame
 */
function slide(playback, stages, frame) {
  const [column, palette] = [SLIDE.width / stages.length, exportPalette(stages[0].element)];
  const [size, top] = stages.length === 1 ? [24, 130] : [18, 150];
  const [width, height] = [column - 40, SLIDE.height - top - 50];
  /** @type {Record<string, any>} */
  const layout = { ...pixelLayout({ ...SLIDE, palette }), paper_bgcolor: palette.paper, images: [], showlegend: true };
  layout.legend = { orientation: "h", x: 0.01, y: 0.01, yanchor: "bottom", font: { size: 17 } };
  /** @type {any[]} */
  const traces = [];
  const drawings = stages.map(({ zoom: { scale, x, y }, element }, which) => {
    const zoom = { scale, x: (x * width) / element.clientWidth, y: (y * height) / element.clientHeight };
    const moment = playback.moment(which, frame);
    const drawing = drawStep(moment, { width, height, zoom, palette });
    const [left, axis, { xaxis, yaxis }] = [which * column + 20, which + 2, pixelLayout({ width, height, palette })];
    layout[`xaxis${axis}`] = { ...xaxis, anchor: `y${axis}`, domain: [left, left + width].map((x) => x / SLIDE.width) };
    layout[`yaxis${axis}`] = { ...yaxis, anchor: `x${axis}`, domain: [50, 50 + height].map((y) => y / SLIDE.height) };
    const { data, images } = plotted(drawing, `x${axis}`, `y${axis}`);
    layout.images.push(...images);

    const { queries, cost, sentence } = moment.lane.steps[moment.index];
    const title = `${moment.lane.title}: queries ${grouped(queries)}${cost === undefined ? "" : `, cost ${grouped(cost)}`}`;
    const said = wrapped(moment.mistake?.sentence ?? sentence, (line) => textWidth(line, size, palette.font) <= width);
    const lines = said.map((text, i) => ({ x: left, y: 28 + (i + 1.1) * size * 1.25, text }));
    const heading = headingTrace([{ x: left, y: 28, text: title }], size, palette.blue);
    traces.push(...data, heading, textTrace(lines, { size }, "middle right"));
    return drawing;
  });
  const keys = legendOf(drawings).map(({ label, pen, fill }) => ({
    ...(pen ? linesTrace([], pen) : { mode: "markers", marker: { color: fill ?? palette.paper, size: 14 } }),
    ...{ x: [null], y: [null], name: asLabel(label) },
  }));
  return { data: [...traces.map((trace) => ({ ...trace, showlegend: false })), ...keys], layout };
}

/**
 * @param {HTMLElement} root
 * @param {Playback} playback
 * @param {Stage[]} stages
 * @param {string | undefined} gifUrl
 */
export function openSlides(root, playback, stages, gifUrl) {
  playback.setPlaying(false);
  const [{ last }, status] = [playback.scene, el("p", { role: "status" })];
  const choices = /** @type {const} */ (["png", "svg"]).map((format) => {
    const [options, { frame }] = [{ format, ...SLIDE, scale: format === "png" ? 1.5 : 1 }, playback];
    const save = () => downloadFigure(slide(playback, stages, frame), options, `cclust-step-${frame}`);
    return button(`This step as ${format.toUpperCase()}`, save);
  });
  const gif = button("The whole run as GIF", async () => {
    gif.disabled = true;
    playback.go(playback.frame);
    const count = Math.min(last + 1, MOST_FRAMES);
    const frames = [];
    for (let i = 0; i < count; i++) {
      if (!status.isConnected) return; // Closing the dialog stops the work.
      status.textContent = `Drawing frame ${i + 1} of ${count}…`;
      const figure = slide(playback, stages, Math.round((i * last) / (count - 1)));
      frames.push(await plotly().toImage(figure, { format: "png", ...SLIDE, scale: 0.75 }));
    }
    status.textContent = "Joining the frames…";
    const reply = await fetch(`${gifUrl}`, { method: "POST", body: JSON.stringify(frames) }).catch(() => undefined);
    if (reply?.ok) download("cclust-run.gif", await reply.blob());
    const saved = count > last ? "Saved." : `Saved ${count} evenly spaced steps of the ${grouped(last + 1)}.`;
    status.textContent = reply?.ok ? saved : ((await reply?.text()) ?? "The server cannot be reached.");
    gif.disabled = false;
  });
  openDialog(root, "Save a picture for slides", ...choices, ...(gifUrl ? [gif] : []), status);
}
