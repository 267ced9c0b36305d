// ACR's votes: a pile of tags on each node. The tag that leads is solid, and the others are pale.
import { headingTrace, textTrace, textWidth } from "./drawing.js";
import { hasShortNames } from "./names.js";
import { HUES } from "./pens.js";
import { clustersOf } from "./scene.js";

/** @import {View} from "./step.js" */

const MOST_ROWS = 15;
const MARGIN = 8;
const HEADING = 28;
const LEAST_TEXT = 9;

/**
 * A few votes lie in the order of their runs; many are heaped by tag.
 * @param {number[]} votes
 */
function pileOf(votes) {
  /** @type {Map<number, number>} */
  const counts = new Map();
  for (const tag of votes) counts.set(tag, (counts.get(tag) ?? 0) + 1);
  const ranked = [...counts].sort(([tagA, a], [tagB, b]) => b - a || tagA - tagB);
  let top = 0;
  const heaps = votes.length <= MOST_ROWS ? votes.map((tag) => [tag, 1]) : ranked;
  return { ranked, bricks: heaps.map(([tag, count]) => ({ tag, from: top, to: (top += count) })) };
}

/**
 * On a narrow screen the piles wrap onto further shelves, if that makes their tags larger.
 * @param {View} view
 * @param {number} rows
 */
function shelving({ scene, width, height }, rows) {
  const options = [1, 2, 3, 4].map((shelves) => {
    const perShelf = Math.ceil(scene.n / shelves);
    const [column, tall] = [Math.min(90, (width - 2 * MARGIN) / perShelf), (height - HEADING) / shelves];
    return { perShelf, column, tall, cell: Math.min(column, (1.3 * tall) / (rows + 1.5)) };
  });
  const best = options.reduce((a, b) => (b.cell > 1.15 * a.cell ? b : a));
  return best.cell * 0.6 >= LEAST_TEXT ? best : options[0];
}

/**
 * @param {View} view
 * @returns {import("./drawing.js").Drawing}
 */
export function drawVotes(view) {
  const { scene, lane, step, width, palette, zoom } = view;
  const [runs, leaders] = [lane.tags.slice(0, step.round), new Map(scene.pairs(step.pairs.leader))];
  const rows = Math.max(1, Math.min(MOST_ROWS, lane.tags.length));
  const { perShelf, column: unzoomed, tall } = shelving(view, rows);
  const column = unzoomed * zoom.scale;
  const foot = Math.min(44, Math.max(14, (1.3 * tall) / (rows + 1.5)));
  const unit = Math.min(70, (tall - foot - 6) / Math.max(rows, runs.length));
  const left = ((width - perShelf * unzoomed) / 2) * zoom.scale + zoom.x;

  const clusters = clustersOf(lane.groupings[0]);
  const order = clusters.flat();
  const hues = new Map(
    clusters.filter((members) => members.length > 1).map(([first], i) => [first, HUES[i % HUES.length]]),
  );
  const short = hasShortNames(scene);
  const labels = scene.names.map((name) => (short ? name : [...name].slice(0, 3).join("")));
  const widest = Math.max(...labels.map((label) => textWidth(label, 1, palette.font)));
  const size = Math.min(24, (0.78 * column) / widest, 0.8 * foot, 0.8 * unit * Math.max(1, runs.length / rows));

  /** @type {Map<string, {pen: import("./drawing.js").Pen, segments: number[]}>} */
  const strokes = new Map();
  /** @type {Record<"leading" | "other" | "names", {x: number, y: number, text: string}[]>} */
  const texts = { leading: [], other: [], names: [] };
  const piles = order.map((node) => pileOf(runs.map((tags) => tags[node])));
  piles.forEach(({ bricks }, place) => {
    const x = left + ((place % perShelf) + 0.5) * column;
    const floor = HEADING + (Math.floor(place / perShelf) + 1) * tall - foot;
    texts.names.push({ x, y: floor + foot / 2, text: labels[order[place]] });
    for (const { tag, from, to } of bricks) {
      const [leads, hue] = [tag === leaders.get(order[place]), hues.get(tag) ?? "muted"];
      const pen = { colour: palette[hue], width: column > 4 ? column * 0.9 : column, opacity: leads ? 1 : 0.22 };
      const stroke = strokes.get(hue + leads) ?? { pen, segments: /** @type {number[]} */ ([]) };
      const thick = (to - from) * unit;
      stroke.segments.push(x, floor - from * unit, x, floor - to * unit + Math.min(2, thick / 8));
      strokes.set(hue + leads, stroke);
      if (thick >= size)
        texts[leads ? "leading" : "other"].push({ x, y: floor - ((from + to) / 2) * unit, text: labels[tag] });
    }
  });

  const text = `Tags from ${runs.length} ${runs.length === 1 ? "run" : "runs"}, piled on each node`;
  // A banner takes its place.
  const heading = headingTrace(step.banner ? [] : [{ x: 6, y: 13, text }], width < 500 ? 15 : 19, palette.muted);
  const lettering = [
    textTrace(texts.leading, { size, color: palette.paper, weight: 700 }),
    textTrace(texts.other, { size, color: palette.ink }),
    textTrace(texts.names, { size, color: palette.ink, weight: 700 }),
  ];
  return {
    strokes: [...strokes.values()],
    traces: [heading, ...(size >= LEAST_TEXT ? lettering : [])],
    legend: [
      { label: "solid: the node's leading tag", fill: palette.blue },
      { label: "pale: outvoted", fill: `${palette.blue}38` },
    ],
    at(x, y) {
      const across = Math.floor((x - left) / column);
      const place = Math.floor((y - HEADING) / tall) * perShelf + across;
      if (across < 0 || across >= perShelf || !piles[place]) return {};
      const tally = piles[place].ranked.slice(0, 4).map(([tag, count]) => `${count} for ${scene.shortName(tag)}`);
      return { tip: `${scene.shortName(order[place])}: ${tally.join(", ") || "no votes"}` };
    },
  };
}
