// A step's questions in the graph picture: lines that fan out, then a + or − where each arrives.
import { thinned } from "../shared/values.js";
import { along, textTrace } from "./drawing.js";
import { hasShortNames } from "./names.js";

/** @import {Disc, Point} from "./drawing.js" */
/** @import {View} from "./step.js" */

export const MOST_LINES = 12_000;
const MOST_BADGES = 80;
const MOST_TO_BEND = 14;
const BENDS = [0, 0.1, -0.1, 0.18, -0.18, 0.28, -0.28, 0.4, -0.4];
const PIECES = 24;

/**
 * @param {Disc} a
 * @param {Disc} b
 * @param {number} bend
 * @returns {(t: number) => Point} From a at 0 to b at 1.
 */
const arc = (a, b, bend) => (t) => {
  const [dx, dy, aside] = [b.x - a.x, b.y - a.y, 2 * bend * t * (1 - t)];
  return { x: a.x + dx * t - dy * aside, y: a.y + dy * t + dx * aside };
};

/**
 * The least bend that passes through the fewest other nodes, so that the line cannot seem to ask about them.
 * @param {Disc} a
 * @param {Disc} b
 * @param {Disc[]} nodes
 * @param {View} view
 */
function clearestBend(a, b, nodes, { width, height }) {
  const others = nodes.filter((node) => node !== a && node !== b);
  const faults = BENDS.map((bend) => {
    const points = Array.from({ length: PIECES }, (_, i) => arc(a, b, bend)(i / PIECES));
    if (bend && points.some(({ x, y }) => x < 0 || y < 0 || x > width || y > height)) return Infinity;
    return others.filter((node) =>
      points.some(({ x, y }) => (node.x - x) ** 2 + (node.y - y) ** 2 < (node.radius + 4) ** 2),
    ).length;
  });
  return BENDS[faults.indexOf(Math.min(...faults))];
}

/**
 * The lines and badges of the − answers, then those of the + answers.
 * @param {View} view
 * @param {Disc[]} nodes
 */
export function drawAnswers(view, nodes) {
  const { scene, step, progress, palette } = view;
  const [answers, fanned] = [scene.answers(step), "pivot" in step.nodes];
  const freshCount = answers.filter(({ fresh }) => fresh).length;
  const size = Math.max(11, Math.min(20, nodes[0].radius * 1.1));
  const roomy = nodes[0].radius >= 7.5;
  // Among many written names, a badge for every − would hide more than it tells.
  const wordy = scene.n > 30 && !hasShortNames(scene);

  return [false, true].map((similar) => {
    const badged = roomy && answers.length <= MOST_BADGES && (similar || !wordy);
    const segments = [];
    const badges = [];
    for (const { pair, fresh } of thinned(answers, MOST_LINES).filter((answer) => answer.similar === similar)) {
      const [a, b] = pair.map((node) => nodes[node]);
      const few = (fresh ? freshCount : answers.length - freshCount) <= MOST_TO_BEND;
      const bend = roomy && few && !step.captions ? clearestBend(a, b, nodes, view) : 0;
      segments.push(...along(arc(a, b, bend), bend ? PIECES : 1, fresh ? progress : 1));
      if ((fresh && progress < 1) || !badged) continue;
      const rim = 1 - (b.radius + size * 0.3) / Math.hypot(b.x - a.x, b.y - a.y);
      const spots = (fanned ? [Math.max(0.5, rim)] : [0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8]).map(arc(a, b, bend));
      const free = spots.find(({ x, y }) => nodes.every((n) => Math.hypot(n.x - x, n.y - y) > n.radius + size / 2));
      badges.push({ ...(free ?? spots[0]), text: similar ? "+" : "−" });
    }
    const [fill, ink] = similar ? [palette.blue, palette.paper] : [palette.paper, palette.ink];
    const marker = { size, color: fill, line: { width: 1.2, color: similar ? palette.paper : palette.muted } };
    const signs = textTrace(badges, { size, color: ink, weight: 700 });
    return { segments, badges: { ...signs, mode: "markers+text", marker } };
  });
}
