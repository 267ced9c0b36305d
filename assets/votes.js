// ACR's votes: a pile for each node, with its most frequent tag at the bottom.
import { textTrace } from "./drawing.js";

/**
 * @param {import("./drawing.js").View} view
 * @returns {import("./drawing.js").Drawing}
 */
export function drawVotes({ scene, lane, index, width, height, palette }) {
  const runs = lane.tags.slice(0, lane.steps[index].votes);
  const [column, unit] = [(width - 20) / scene.n, (height - 40) / lane.tags.length];
  /** @type {number[][]} */
  const [leading, other] = [[], []];
  for (const node of scene.names.keys()) {
    const counts = new Map();
    for (const tags of runs) counts.set(tags[node], (counts.get(tags[node]) ?? 0) + 1);
    const [x, floor] = [10 + (node + 0.5) * column, height - 10];
    const lead = floor - Math.max(0, ...counts.values()) * unit;
    leading.push(x, floor, x, lead);
    other.push(x, lead, x, floor - runs.length * unit);
  }
  return {
    strokes: [
      { segments: leading, pen: { colour: palette.blue, width: column * 0.8 } },
      { segments: other, pen: { colour: palette.faint, width: column * 0.8 } },
    ],
    traces: [
      textTrace([{ x: 6, y: 13, text: "Votes for each node" }], { size: 16, color: palette.muted }, "middle right"),
    ],
    legend: [
      { label: "its most frequent tag", fill: palette.blue },
      { label: "other tags", fill: palette.faint },
    ],
  };
}
