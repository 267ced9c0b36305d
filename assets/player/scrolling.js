// On a small screen the step buttons can be in view while their picture is not. A step then scrolls to it.
import { bringIntoView } from "../shared/dom.js";

/** @import {Playback} from "./playback.js" */

/**
 * Return whether an element is whole on the screen, clear of the page's header and the step buttons.
 * @param {HTMLElement} element
 */
function isInView(element) {
  const { top, bottom } = element.getBoundingClientRect();
  const { scrollMarginTop, scrollMarginBottom } = getComputedStyle(element);
  return top >= parseFloat(scrollMarginTop) - 1 && bottom <= innerHeight - parseFloat(scrollMarginBottom) + 1;
}

/**
 * Return a text for each lane that changes whenever the lane shows something else.
 * @param {Playback} playback
 */
function laneStates({ scene, frame, ending, question, mistake, asMatrix, askedOnly, showsRecords }) {
  const sharedState = `${ending} ${question?.prompt} ${mistake?.pair} ${asMatrix} ${askedOnly} ${showsRecords}`;
  return scene.frames[frame].map((step) => `${step} ${sharedState}`);
}

/**
 * Return a function to call after each change. It keeps a lane that the visitor has just changed in view.
 * @param {Playback} playback
 * @param {() => HTMLElement[][]} partsByLane Returns what must be seen of each lane, with the most important last.
 */
export function followSteps(playback, partsByLane) {
  let previousStates = laneStates(playback);
  let wasPlaying = false;
  return () => {
    const states = laneStates(playback);
    const changedLanes = partsByLane().filter((_, lane) => states[lane] !== previousStates[lane]);
    // A run that plays by itself must not pull back a visitor who scrolls away.
    const byVisitor = !wasPlaying;
    previousStates = states;
    wasPlaying = playback.playing;
    if (!byVisitor || changedLanes.length === 0) return;
    const oneIsInView = changedLanes.some((parts) => parts.every(isInView));
    if (!oneIsInView) changedLanes[0].forEach(bringIntoView);
  };
}
