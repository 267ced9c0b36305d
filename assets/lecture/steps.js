// Decides which step of a player a press of the clicker leads to. Nothing here touches the page.

/** @typedef {1 | -1} Direction Forward or back. */

/**
 * Return the step that follows the player's step in a direction, or undefined if the screen has no such step.
 * The lecturer may have moved the player by hand, so its step need not be among the listed ones.
 * @param {number[] | null} listed The steps to show, in order. Null stands for all of them.
 * @param {{step: number, lastStep: number}} player
 * @param {Direction} direction
 */
export function stepAfter(listed, { step, lastStep }, direction) {
  const steps = listed ?? [step - 1, step + 1].filter((near) => near >= 0 && near <= lastStep);
  return direction > 0 ? steps.find((later) => later > step) : steps.findLast((earlier) => earlier < step);
}

/**
 * Return the place at which a screen's player opens: its first listed step, or its last if the clicker came backwards.
 * @param {{steps?: number[] | null, place?: Record<string, string>}} screen
 * @param {Direction} direction
 */
export function openingPlace({ steps, place = {} }, direction) {
  const allSteps = direction > 0 ? 0 : Infinity;
  const step = `${steps?.at(direction > 0 ? 0 : -1) ?? allSteps}`;
  if (step === (place.step ?? "0")) return { ...place, step };
  // A link's mistake or waiting question belongs to its own step.
  return { ...place, mistake: "", question: "", step };
}
