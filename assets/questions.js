// A step's questions in the graph picture: lines that fan out, then a + or − where each arrives.
import { textTrace } from "./drawing.js";
import { hasShortNames } from "./names.js";

/** @typedef {import("./drawing.js").View} View */
/** @typedef {import("./placement.js").Disc} Disc */
/** @typedef {(t: number) => {x: number, y: number}} Path From one node at 0 to the other at 1. */

const MOST_LINES = 12_000;
const MOST_BADGES = 80;
const MOST_TO_BEND = 14;
const BENDS = [0, 0.1, -0.1, 0.18, -0.18, 0.28, -0.28, 0.4, -0.4];
const PIECES = 24;

/**
 * The questions in view: this step's, and the earlier ones of the same pivot.
 * @param {View} view
 */
export function openQuestions({ scene, lane, index }) {
  const [step, before] = [lane.steps[index], lane.steps[index - 1]];
  const continued = step.asked && step.pivot !== undefined && before?.pivot === step.pivot;
  return { fresh: scene.questions(step), earlier: continued ? scene.questions(before) : [] };
}

/**
 * @param {Disc} a
 * @param {Disc} b
 * @param {number} bend
 * @returns {Path}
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
 * @param {ReturnType<typeof openQuestions>} open
 */
export function drawQuestions(view, nodes, { fresh, earlier }) {
  const { scene, lane, index, progress, palette } = view;
  const fanned = lane.steps[index].pivot !== undefined;
  const size = Math.max(11, Math.min(20, nodes[0].radius * 1.1));
  const roomy = nodes[0].radius >= 7.5;
  // Among many written names, a badge for every − would hide more than it tells.
  const wordy = scene.n > 30 && !hasShortNames(scene);

  return [false, true].map((similar) => {
    const badged = roomy && fresh.length + earlier.length <= MOST_BADGES && (similar || !wordy);
    /** @type {number[]} */
    const segments = [];
    const badges = [];
    for (const batch of [earlier, fresh]) {
      const grown = batch === earlier ? 1 : progress;
      for (const [u, v] of batch.slice(-MOST_LINES).filter((pair) => scene.similar(...pair) === similar)) {
        const [a, b] = [nodes[u], nodes[v]];
        const bend = roomy && batch.length <= MOST_TO_BEND ? clearestBend(a, b, nodes, view) : 0;
        const [path, pieces] = [arc(a, b, bend), bend ? PIECES : 1];
        for (let i = 0; i < pieces; i++) {
          const [from, to] = [path((grown * i) / pieces), path((grown * (i + 1)) / pieces)];
          segments.push(from.x, from.y, to.x, to.y);
        }
        if (grown < 1 || !badged) continue;
        const rim = 1 - (b.radius + size * 0.3) / Math.hypot(b.x - a.x, b.y - a.y);
        const spots = (fanned ? [Math.max(0.5, rim)] : [0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8]).map(path);
        const free = spots.find(({ x, y }) =>
          nodes.every((node) => Math.hypot(node.x - x, node.y - y) > node.radius + size / 2),
        );
        badges.push({ ...(free ?? spots[0]), text: similar ? "+" : "−" });
      }
    }
    const [fill, ink] = similar ? [palette.blue, palette.paper] : [palette.paper, palette.ink];
    const marker = { size, color: fill, line: { width: 1.2, color: similar ? palette.paper : palette.muted } };
    return {
      segments,
      badges: { ...textTrace(badges, { size, color: ink, weight: 700 }), mode: "markers+text", marker },
    };
  });
}
