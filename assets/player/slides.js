// Saves pictures for slides: a step as PNG or SVG, and the run as GIF. All come from the player's own drawing.
import { headingTrace, legendOf, linesTrace, pixelLayout, plotted, textTrace, textWidth } from "../picture/drawing.js";
import { drawStep } from "../picture/step.js";
import { button, download, el, openDialog } from "../shared/dom.js";
import { asLabel, colourOf, downloadFigure, exportPalette, plotly } from "../shared/plot.js";
import { grouped } from "../shared/values.js";

/** @import {Stage} from "../picture/stage.js" */
/** @import {Playback} from "./playback.js" */

// All sizes are in pixels.
const SLIDE = { width: 1280, height: 720 };
/** The room on each side of a lane's picture. */
const SIDE_MARGIN = 20;
/** The room below the pictures. */
const LEGEND_HEIGHT = 50;
/** How far a lane's title is from the top. */
const TITLE_Y = 28;
/** The size of the type above a picture, and the room for that text. */
const SINGLE_RUN_TEXT = { size: 24, height: 130 };
const RACE_TEXT = { size: 18, height: 150 };
const LINE_SPACING = 1.25;
const MAX_GIF_FRAMES = 150;

/**
 * Break a text at its spaces into lines that fit.
 * @param {string} text
 * @param {(line: string) => boolean} fits
 */
function wrapText(text, fits) {
  const lines = [""];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`.trim();
    if (fits(longer)) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

/**
 * Return the Plotly traces of the text above a lane's picture: its title with the counts, and its sentence.
 * @param {import("../picture/step.js").Moment} moment
 * @param {{left: number, width: number, size: number, colour: string}} box Where the text goes, the size of its
 *   type, and the colour of its title.
 * @param {import("../shared/plot.js").Palette} palette
 */
function captionTraces({ lane, index, mistake }, { left, width, size, colour }, palette) {
  const { queries, cost, sentence } = lane.steps[index];
  let title = `${lane.title}: queries ${grouped(queries)}`;
  if (cost !== undefined) title += `, cost ${grouped(cost)}`;
  const lines = wrapText(mistake?.sentence ?? sentence, (line) => textWidth(line, size, palette.font) <= width);
  // The sentence starts a little more than one line below the title.
  const labels = lines.map((text, i) => ({ x: left, y: TITLE_Y + (i + 1.1) * size * LINE_SPACING, text }));
  const heading = headingTrace([{ x: left, y: TITLE_Y, text: title }], size, colour);
  return [heading, textTrace(labels, { size }, "middle right")];
}

/**
 * Return a Plotly trace for each entry of the legend. These traces have no points, so they show only in the legend.
 * @param {Parameters<typeof legendOf>[0]} drawings
 * @param {import("../shared/plot.js").Palette} palette
 */
function legendTraces(drawings, palette) {
  return legendOf(drawings).map(({ label, pen, fill }) => {
    const style = pen ? linesTrace([], pen) : { mode: "markers", marker: { color: fill ?? palette.paper, size: 14 } };
    return { ...style, x: [null], y: [null], name: asLabel(label) };
  });
}

/**
 * Return a frame as a Plotly figure the size of a slide. Each lane's drawing gets axes of its own.
 * @param {Playback} playback
 * @param {Stage[]} stages
 * @param {number} frame
 */
function slideFigure(playback, stages, frame) {
  const palette = exportPalette(stages[0].element);
  const text = stages.length === 1 ? SINGLE_RUN_TEXT : RACE_TEXT;
  const columnWidth = SLIDE.width / stages.length;
  const width = columnWidth - 2 * SIDE_MARGIN;
  const height = SLIDE.height - text.height - LEGEND_HEIGHT;
  /** @type {Record<string, any>} */
  const layout = { ...pixelLayout({ ...SLIDE, palette }), paper_bgcolor: palette.paper, images: [], showlegend: true };
  layout.legend = { orientation: "h", x: 0.01, y: 0.01, yanchor: "bottom", font: { size: 17 } };
  /** @type {any[]} */
  const traces = [];
  const drawings = [];
  for (const [laneIndex, stage] of stages.entries()) {
    // The slide shows the same part of the picture as the screen does.
    const zoom = {
      scale: stage.zoom.scale,
      x: (stage.zoom.x * width) / stage.element.clientWidth,
      y: (stage.zoom.y * height) / stage.element.clientHeight,
    };
    const moment = playback.moment(laneIndex, frame);
    const drawing = drawStep(moment, { width, height, zoom, palette });
    drawings.push(drawing);

    const left = laneIndex * columnWidth + SIDE_MARGIN;
    const axis = laneIndex + 2; // The first axes belong to the whole slide.
    const { xaxis, yaxis } = pixelLayout({ width, height, palette });
    const xDomain = [left, left + width].map((x) => x / SLIDE.width);
    const yDomain = [LEGEND_HEIGHT, LEGEND_HEIGHT + height].map((y) => y / SLIDE.height);
    layout[`xaxis${axis}`] = { ...xaxis, anchor: `y${axis}`, domain: xDomain };
    layout[`yaxis${axis}`] = { ...yaxis, anchor: `x${axis}`, domain: yDomain };
    const { data, images } = plotted(drawing, `x${axis}`, `y${axis}`);
    layout.images.push(...images);
    const colour = colourOf(playback.scene.race?.colours[laneIndex] ?? palette.blue, palette);
    traces.push(...data, ...captionTraces(moment, { left, width, size: text.size, colour }, palette));
  }
  const pictureTraces = traces.map((trace) => ({ ...trace, showlegend: false }));
  return { data: [...pictureTraces, ...legendTraces(drawings, palette)], layout };
}

/**
 * Build the button that saves the run as a GIF. The browser draws the frames, and the server joins them.
 * @param {Playback} playback
 * @param {Stage[]} stages
 * @param {string} gifUrl
 * @param {HTMLElement} status The line of the dialog that tells how the work is going.
 */
function gifButton(playback, stages, gifUrl, status) {
  const { last } = playback.scene;

  async function saveGif() {
    element.disabled = true;
    playback.go(playback.frame); // This closes any question or mistake.
    const count = Math.min(last + 1, MAX_GIF_FRAMES);
    const images = [];
    for (let i = 0; i < count; i++) {
      if (!status.isConnected) return; // Closing the dialog stops the work.
      status.textContent = `Drawing frame ${i + 1} of ${count}…`;
      const frame = Math.round((i * last) / (count - 1));
      const figure = slideFigure(playback, stages, frame);
      images.push(await plotly().toImage(figure, { format: "png", ...SLIDE, scale: 0.75 }));
    }
    status.textContent = "Joining the frames…";
    const reply = await fetch(gifUrl, { method: "POST", body: JSON.stringify(images) }).catch(() => undefined);
    if (!reply) {
      status.textContent = "The server cannot be reached.";
    } else if (!reply.ok) {
      status.textContent = await reply.text();
    } else {
      download("cclust-run.gif", await reply.blob());
      status.textContent = count > last ? "Saved." : `Saved ${count} evenly spaced steps of the ${grouped(last + 1)}.`;
    }
    element.disabled = false;
  }
  const element = button("The whole run as GIF", saveGif);
  return element;
}

/**
 * Pause the player, and open the dialog that saves pictures.
 * @param {HTMLElement} root
 * @param {Playback} playback
 * @param {Stage[]} stages
 * @param {string | undefined} gifUrl Without a server there is no such address, and no GIF is offered.
 */
export function openSlides(root, playback, stages, gifUrl) {
  playback.setPlaying(false);
  const { frame } = playback;
  const status = el("p", { role: "status" });
  const buttons = /** @type {const} */ (["png", "svg"]).map((format) => {
    const options = { format, ...SLIDE, scale: format === "png" ? 1.5 : 1 };
    const save = () => downloadFigure(slideFigure(playback, stages, frame), options, `cclust-step-${frame}`);
    return button(`This step as ${format.toUpperCase()}`, save);
  });
  if (gifUrl) buttons.push(gifButton(playback, stages, gifUrl, status));
  openDialog(root, "Save a picture for slides", ...buttons, status);
}
