// The way of a line between two nodes: bent where a straight one would seem to end at a third.

/** @import {Disc, Point} from "./drawing.js" */

const BENDS = [0, 0.08, -0.08, 0.15, -0.15, 0.24, -0.24, 0.35, -0.35, 0.5, -0.5];
const CLEARANCE = 3;
export const PIECES = 12;

/**
 * @param {Point} a
 * @param {Point} b
 * @param {Point} point
 */
export function distanceToSegment(a, b, { x, y }) {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const t = Math.max(0, Math.min(1, ((x - a.x) * dx + (y - a.y) * dy) / (dx * dx + dy * dy)));
  return Math.sqrt((a.x + t * dx - x) ** 2 + (a.y + t * dy - y) ** 2);
}

/**
 * @param {Point} a
 * @param {Point} b
 * @param {number} bend
 * @returns {(t: number) => Point} From a at 0 to b at 1.
 */
export const arc = (a, b, bend) => (t) => {
  const [dx, dy, aside] = [b.x - a.x, b.y - a.y, 2 * bend * t * (1 - t)];
  return { x: a.x + dx * t - dy * aside, y: a.y + dy * t + dx * aside };
};

/**
 * The least bend that passes through the fewest other nodes, the same from either end.
 * @param {Disc[]} nodes
 * @param {number} u
 * @param {number} v
 * @param {{width: number, height: number}} frame
 */
export function route(nodes, u, v, { width, height }) {
  const [a, b] = [nodes[Math.min(u, v)], nodes[Math.max(u, v)]];
  const reach = Math.hypot(b.x - a.x, b.y - a.y) / 4 + CLEARANCE;
  const near = nodes.filter((node) => node !== a && node !== b && distanceToSegment(a, b, node) < node.radius + reach);
  let [best, fewest] = [0, Infinity];
  for (const bend of BENDS) {
    const points = bend ? Array.from({ length: 7 }, (_, i) => arc(a, b, bend)(i / 6)) : [a, b];
    if (bend && points.some(({ x, y }) => x < 0 || y < 0 || x > width || y > height)) continue;
    const crosses = (/** @type {Disc} */ node) =>
      points.some((point, i) => i > 0 && distanceToSegment(points[i - 1], point, node) < node.radius + CLEARANCE);
    const crossed = near.filter(crosses).length;
    if (crossed < fewest) [best, fewest] = [bend, crossed];
    if (!fewest) break;
  }
  const bend = u < v ? best : -best;
  return { bend, at: arc(nodes[u], nodes[v], bend) };
}
