// A drawing, and the edits that make a new one from it. None is changed in place, which makes undo a list.
import { onCircle } from "../picture/placement.js";

/**
 * @typedef {[number, number]} Point Within the unit square.
 * @typedef {{names: string[], pairs: number[][], points: Point[]}} Drawing In a pair, the first node is the lower.
 */

/** @type {Drawing} */
export const EMPTY = { names: [], pairs: [], points: [] };

/**
 * @param {Drawing} drawing
 * @returns {boolean[][]}
 */
export function adjacency({ names, pairs }) {
  const matrix = names.map(() => names.map(() => false));
  for (const [u, v] of pairs) matrix[u][v] = matrix[v][u] = true;
  return matrix;
}

/**
 * @param {Drawing} drawing
 * @param {number} first
 * @param {number} second
 * @returns {Drawing}
 */
export function flipped(drawing, first, second) {
  const [u, v] = [Math.min(first, second), Math.max(first, second)];
  const others = drawing.pairs.filter((pair) => pair[0] !== u || pair[1] !== v);
  return { ...drawing, pairs: others.length < drawing.pairs.length ? others : [...others, [u, v]] };
}

/**
 * @param {Drawing} drawing
 * @param {Point} point
 * @returns {Drawing}
 */
export function withNode({ names, pairs, points }, point = emptiestPoint(points)) {
  const numbered = names.length > 0 && names.every((name) => /^\d+$/.test(name));
  const nameAt = (/** @type {number} */ i) => (numbered || i > 25 ? String(i + 1) : String.fromCharCode(65 + i));
  let index = numbered ? names.length - 1 : 0;
  while (names.includes(nameAt(index))) index++;
  return { names: [...names, nameAt(index)], pairs, points: [...points, point] };
}

/**
 * A free place: on a ring while that has room, since there no line passes through a third node.
 * @param {Point[]} points
 * @returns {Point}
 */
function emptiestPoint(points) {
  const onRing = Array.from({ length: 16 }, (_, i) => onCircle(i / 16, 0.45, 0.5));
  const grid = Array.from({ length: 169 }, (_, i) => /** @type {Point} */ ([(i % 13) / 12, Math.floor(i / 13) / 12]));
  const room = (/** @type {Point} */ [x, y]) => Math.min(9, ...points.map((p) => Math.hypot(p[0] - x, p[1] - y)));
  const roomiest = (/** @type {Point[]} */ places) => places.reduce((a, b) => (room(b) > room(a) + 1e-9 ? b : a));
  return room(roomiest(onRing)) > 0.15 ? roomiest(onRing) : roomiest(grid);
}

/**
 * @param {Drawing} drawing
 * @param {number} node
 * @returns {Drawing}
 */
export function withoutNode({ names, pairs, points }, node) {
  return {
    names: names.filter((_, i) => i !== node),
    pairs: pairs.filter((pair) => !pair.includes(node)).map((pair) => pair.map((end) => (end > node ? end - 1 : end))),
    points: points.filter((_, i) => i !== node),
  };
}

/**
 * Each as [centre, u, v]: the centre is similar to both, and they are not similar to each other.
 * @param {boolean[][]} similar
 */
export function badTriangles(similar) {
  const triangles = [];
  for (const [centre, row] of similar.entries()) {
    const near = [...row.keys()].filter((node) => row[node]);
    for (const u of near) for (const v of near) if (u < v && !similar[u][v]) triangles.push([centre, u, v]);
  }
  return triangles;
}
