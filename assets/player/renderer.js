// Decides when the player is drawn, and animates the move from one frame of the scene to the next.
// A “screen frame” is one refresh of the screen. There is at most one drawing in a screen frame, and it always
// shows the latest state. So quick key presses are never queued or lost.
import { legendEntry, legendOf } from "../picture/drawing.js";
import { fitText } from "../shared/dom.js";
import { plotly } from "../shared/plot.js";
import { drawHistory } from "./meters.js";
import { followSteps } from "./scrolling.js";

/** @import {Playback} from "./playback.js" */
/** @import {Parts} from "./player.js" */

const ANIMATION_MILLISECONDS = 650;
/** An animation starts this far along, so that its first drawing already shows some movement. */
const ANIMATION_HEAD_START = 0.08;
const MAX_NODES_TO_ANIMATE = 300;
/** The small chart waits this long for a further step before it is drawn. */
const CHART_DELAY_MILLISECONDS = 60;

/**
 * Return a function that tells how far the animation to the playback's frame has come.
 * It returns the frame that the animation started from, and a time from 0 to 1. Only one step forward is animated.
 * @param {Playback} playback
 */
function animationClock(playback) {
  const { scene } = playback;
  const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  let drawnFrame = playback.frame;
  let startFrame = playback.frame;
  let startTime = 0;
  return () => {
    const { frame, asMatrix } = playback;
    if (frame !== drawnFrame) {
      const staysStill = asMatrix || scene.n > MAX_NODES_TO_ANIMATE || reducedMotion.matches;
      const animates = frame === drawnFrame + 1 && !staysStill;
      startFrame = animates ? drawnFrame : frame;
      drawnFrame = frame;
      startTime = performance.now();
    }
    if (startFrame === frame) return { startFrame, time: 1 };
    const elapsed = (performance.now() - startTime) * Math.max(1, playback.speed);
    return { startFrame, time: Math.min(1, ANIMATION_HEAD_START + elapsed / ANIMATION_MILLISECONDS) };
  };
}

/**
 * List in the legend what the pictures show, if that or the legend's width has changed.
 * @param {Parts} parts
 */
function updateLegend({ legend, stages }) {
  const entries = legendOf(stages.map((stage) => stage.drawing));
  const state = `${legend.clientWidth} ${entries.map(({ label }) => label)}`;
  if (state === legend.dataset.listed) return;
  legend.replaceChildren(...entries.map(legendEntry));
  legend.dataset.listed = state;
  fitText(legend);
}

/**
 * Fit the text of the side panel. Fitting takes several layouts, so it waits for a change of room or of contents.
 * @param {Parts} parts
 */
function fitSidePanel({ side, lanes, player }) {
  const state = `${side.clientHeight} ${side.clientWidth} ${lanes[0].feedback.textContent} ${player.className}`;
  if (state !== side.dataset.room || side.scrollHeight > side.clientHeight + 1) fitText(side);
  side.dataset.room = state;
}

/**
 * Return the renderer of a player. Call its `requestDraw` after each change of the playback, and `stop` at the end.
 * @param {Playback} playback
 * @param {Parts} parts
 * @param {AbortSignal} signal Nothing is drawn after it is aborted.
 */
export function createRenderer(playback, parts, signal) {
  const { player, lanes, chart, race, records, controlBar } = parts;
  const keepInView = followSteps(playback, () =>
    lanes.map((lane, laneIndex) => {
      if (race && playback.ending) return [race.bars, race.chart, race.sentence].filter((part) => !part.hidden);
      const content = records && playback.showsRecords ? records.panels[laneIndex] : lane.stage.element;
      return [content, (race ?? lane).sentence];
    }),
  );
  const readClock = animationClock(playback);
  let frameRequest = 0;
  let chartTimer = 0;
  /** Whether a change has yet to be drawn. It is false later in an animation, when only the picture moves. */
  let changed = true;
  /** Whether the picture must be drawn again, even without a change. */
  let moving = false;
  /** Whether the screen has shown the last drawing. */
  let painted = true;

  /** Draw the small chart once the picture rests, so that the chart never delays a step. */
  function scheduleChart() {
    clearTimeout(chartTimer);
    if (race || moving || !plotly()) return;
    const delay = playback.playing ? 0 : CHART_DELAY_MILLISECONDS;
    chartTimer = setTimeout(() => drawHistory(chart, playback), delay);
  }

  function draw() {
    const { startFrame, time } = readClock();
    if (changed) {
      for (const part of [...lanes, race, controlBar, records]) part?.update();
    }
    if (!playback.ending) {
      for (const lane of lanes) lane.drawPicture(startFrame, time, changed);
    }
    if (changed) {
      fitText((race ?? lanes[0]).sentence);
      updateLegend(parts);
      fitSidePanel(parts);
      keepInView();
    }

    const isAnimating = time < 1;
    // The first drawing after a change may be a quick sketch. Plotly makes all the later ones.
    const plotlyDrawsNext = changed && Boolean(plotly());
    moving = isAnimating || plotlyDrawsNext;
    painted = false;
    changed = false;
    player.dataset.step = `${playback.step}`;
    if (moving || !plotly()) player.dataset.moving = isAnimating ? "glide" : "sketch";
    else delete player.dataset.moving;
    scheduleChart();
  }

  function onScreenFrame() {
    // Only a change replaces a drawing that the screen has not shown yet.
    if (changed || (moving && painted)) draw();
    // A timer that is set now fires after the screen has been painted.
    setTimeout(() => {
      painted = true;
    });
    frameRequest = moving ? requestAnimationFrame(onScreenFrame) : 0;
  }

  /** Draw the latest change. From rest this happens at once. In a burst of changes it happens once a screen frame. */
  function requestDraw() {
    changed = true;
    if (frameRequest) return;
    queueMicrotask(() => {
      if (changed && !signal.aborted) draw();
    });
    frameRequest = requestAnimationFrame(onScreenFrame);
  }

  function stop() {
    cancelAnimationFrame(frameRequest);
    clearTimeout(chartTimer);
    for (const stage of parts.stages) stage.destroy();
    plotly()?.purge(chart);
  }
  return { requestDraw, stop };
}
