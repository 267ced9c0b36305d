// Node names in the graph picture: inside the node if they fit, else wherever they hide nothing.
import { memo } from "../shared/values.js";
import { textTrace, textWidth } from "./drawing.js";

/** @import {Disc} from "./drawing.js" */

const MOST_NAMED = 250;
/** So few nodes can be large enough to hold a word. */
const HANDFUL = 6;

/** @type {(scene: import("./scene.js").Scene) => boolean} */
export const hasShortNames = memo(({ names, n }) =>
  names.every((name) => name.length <= (n <= HANDFUL ? 5 : n > 99 ? 4 : 2)),
);

/** The largest radius of a node, at a magnification of 1. @param {import("./scene.js").Scene} scene */
export const nodeRadius = (scene) =>
  !hasShortNames(scene) ? 11 : scene.n <= HANDFUL && scene.names.some((name) => name.length > 2) ? 38 : 20;

/**
 * @param {import("./step.js").View} view
 * @param {(Disc & {ink: string, within?: Disc})[]} nodes
 * @param {number[][]} taken Boxes to keep clear: left, top, right, bottom.
 */
export function nameTraces({ scene, step, mistake, width, height, palette }, nodes, taken) {
  const visible = [...nodes.keys()].filter(
    (i) => nodes[i].x > 0 && nodes[i].x < width && nodes[i].y > 0 && nodes[i].y < height,
  );
  const short = hasShortNames(scene);
  const longest = Math.max(...scene.names.map((name) => name.length));
  const sizeInside = (/** @type {number} */ i) => nodes[i].radius * (longest <= 2 ? 1.28 : 3.2 / longest);
  // Hundreds of tiny names are noise, and slow to draw; zooming in brings them back.
  const legible = (/** @type {number} */ i) => sizeInside(i) >= (longest > 2 ? 13 : 9);
  const inside = new Set(short ? visible.filter(legible) : []);
  const within = [...inside];
  const written = (!short || scene.n <= HANDFUL) && visible.length <= MOST_NAMED;
  const essential = [step.nodes.pivot ?? [], mistake?.pair ?? [], written ? scene.hubs : []].flat();
  const similar = scene.answers(step).flatMap((answer) => (answer.similar ? answer.pair : []));
  const wanted = written ? [...essential, ...similar, ...visible] : essential;

  const size = Math.max(short ? 15 : 11, Math.min(26, Math.sqrt((width * height) / visible.length) / 8.5));
  const boxes = [...taken];
  const bodies = visible.map((i) => nodes[i]).map(({ x, y, radius: r }) => [x - r, y - r, x + r, y + r]);
  const clear = (/** @type {number[]} */ a, /** @type {number[][]} */ others) =>
    others.every((b) => a[2] <= b[0] || b[2] <= a[0] || a[3] <= b[1] || b[3] <= a[1]);
  const beside = [];
  for (const node of new Set(wanted.filter((i) => !inside.has(i)))) {
    const { x, y, radius, within: cluster } = nodes[node];
    const outward = (/** @type {number[]} */ [cx, cy]) =>
      cluster ? ((cx - x) * (x - cluster.x) + (cy - y) * (y - cluster.y)) / Math.hypot(cx - x, cy - y) : 0;
    const text = scene.shortName(node);
    const [halfWidth, halfHeight] = [textWidth(text, size, palette.font) / 2 + 2, size * 0.52];
    const [across, down] = [radius + halfWidth + 1, radius + halfHeight + 1];
    const kept = Math.min(Math.max(x, halfWidth), width - halfWidth);
    const stacked = (/** @type {number} */ cx) => [y + down, y - down].map((cy) => [cx, cy]);
    const spots = [
      ...stacked(kept),
      [x + across, y],
      [x - across, y],
      ...[x + halfWidth, x - halfWidth].flatMap(stacked),
    ]
      .sort((a, b) => outward(b) - outward(a))
      .map(([cx, cy]) => [cx - halfWidth, cy - halfHeight, cx + halfWidth, cy + halfHeight])
      .filter((box) => box[0] >= 0 && box[2] <= width && box[1] >= 0 && box[3] <= height && clear(box, boxes));
    const spot = spots.find((box) => clear(box, bodies)) ?? (essential.includes(node) ? spots[0] : undefined);
    if (!spot) continue;
    boxes.push(spot);
    beside.push({ x: spot[0] + halfWidth, y: spot[1] + halfHeight, text });
  }
  const halo = [-1.5, 1.5].flatMap((dx) => [-1.5, 1.5].map((dy) => `${dx}px ${dy}px 2px ${palette.paper}`)).join(", ");
  return [
    textTrace(
      within.map((i) => ({ ...nodes[i], text: scene.names[i] })),
      { size: within.map(sizeInside), color: within.map((i) => nodes[i].ink), weight: 600 },
    ),
    textTrace(beside, { size, color: palette.ink, weight: 600, shadow: halo }),
  ];
}
