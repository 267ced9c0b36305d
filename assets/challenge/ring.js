// The puzzle's nodes on a ring, which says nothing about the hidden graph, with lines between them.
import { createBoard } from "../picture/board.js";
import { along, legendEntry, legendOf, linesTrace } from "../picture/drawing.js";
import { HUES, pens } from "../picture/pens.js";
import { onCircle } from "../picture/placement.js";
import { el } from "../shared/dom.js";
import { groupsOf } from "./groups.js";

const PIECES = 16;

/** @param {number} group */
export const groupStyle = (group) => `--group: var(--cc-${HUES[group % HUES.length]})`;

/**
 * @param {import("../shared/dom.js").Host} host
 * @param {string[]} names
 * @param {Record<string, string[]>} words By pen: how a screen reader names such a line, and any legend.
 * @param {(node: number) => void} tap
 */
export function createRing(host, names, words, tap) {
  const [board, legend] = [createBoard(host, tap), el("div", { class: "cc-legend" })];
  board.element.style.setProperty("--node", `${Math.min(14, 260 / names.length)}cqw`);

  /**
   * With `gathered`, each group's nodes move side by side, on a band.
   * @param {{labels: number[], pairs: Record<string, number[][]>, chosen: number | null, gathered?: boolean}} shown
   */
  function draw({ labels, pairs, chosen, gathered }) {
    const groups = groupsOf(labels);
    const order = [...new Set([...(gathered ? groups.flat() : []), ...names.keys()])];
    const seat = (/** @type {number} */ node, onward = 0) =>
      onCircle((order.indexOf(node) + onward) / names.length, 0.42, 0.5);
    const faces = names.map((name, node) => {
      const group = groups.findIndex((members) => members.includes(node));
      const known = Object.entries(pairs).flatMap(([kind, some]) =>
        some.filter((pair) => pair.includes(node)).map(([u, v]) => `${words[kind][0]} ${names[u + v - node]}`),
      );
      const spoken = [name, group < 0 ? "alone" : `group ${group + 1}`, ...known].join(", ");
      const style = group < 0 ? "" : `${groupStyle(group)}; --number: "${group + 1}"; color: var(--cc-paper)`;
      return { name, text: name, spoken, place: seat(node), style };
    });
    /** Lines bow inwards, so that those between near nodes do not hide behind the nodes in between. */
    const bow = (/** @type {number[]} */ [u, v], /** @type {number} */ t) =>
      [0, 1].map((axis) => {
        const [from, to] = [seat(u)[axis] - 0.5, seat(v)[axis] - 0.5];
        return 0.5 + (1 - t) ** 2 * from + 0.55 * t * (1 - t) * (from + to) + t ** 2 * to;
      });

    /** @type {import("../picture/board.js").Lines} */
    const lines = ({ palette, width }, at) => {
      const [pen, size] = [pens(palette, 1.05), 0.15 * width];
      const bands = (gathered ? groups : []).map((members, group) => {
        const arc = along((t) => at(seat(members[0], t * (members.length - 1))), 3 * PIECES);
        const band = linesTrace(arc, { colour: palette[HUES[group % HUES.length]], width: size, opacity: 0.2 });
        return { ...band, mode: "lines+markers", marker: { size, color: band.line.color } };
      });
      const curves = Object.entries(pairs).flatMap(([name, some]) =>
        [true, false].map((faded) => {
          const those = some.filter((pair) => faded === (chosen !== null && !pair.includes(chosen)));
          const segments = those.flatMap((pair) => along((t) => at(bow(pair, t)), PIECES));
          return { ...linesTrace(segments, { ...pen[name], opacity: faded ? 0.22 : 1 }), name };
        }),
      );
      const keys = Object.entries(words).map(([kind, [, label]]) => Boolean(label) && { label, pen: pen[kind] });
      return { traces: [...bands, ...curves], legend: keys };
    };
    board.draw(faces, chosen, lines, order);
    legend.replaceChildren(...legendOf([board.stage.drawing]).map(legendEntry));
  }
  return { ...board, legend, draw };
}
