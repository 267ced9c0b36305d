// How each kind of pair is drawn, on every page. Every kind has a dash or a weight of its own as well as a colour.

export const MISTAKE_LABELS = { cut: "mistake: similar, but apart", joined: "mistake: not similar, but together" };

/**
 * @param {import("../shared/plot.js").Palette} palette
 * @param {number} weight 1 for a small graph, less for a crowded one.
 * @returns {Record<string, import("./drawing.js").Pen>}
 */
export function pens(palette, weight) {
  const opacity = Math.min(1, 0.25 + weight);
  return {
    edge: { colour: palette.edge, width: 2 * weight, opacity },
    plus: { colour: palette.blue, width: Math.max(1.2, 4.5 * weight), opacity: 1 },
    minus: { colour: palette.muted, width: Math.max(0.6, 1.8 * weight), dash: [2, 5], opacity },
    askedMinus: { colour: palette.edge, width: Math.max(0.6, 1.5 * weight), dash: [2, 5], opacity },
    waiting: { colour: palette.gold, width: 4 * weight, dash: [12, 8], opacity },
    cut: { colour: palette.red, width: 2.8 * weight, dash: [9, 5], opacity },
    joined: { colour: palette.purple, width: 4 * weight, dash: [3, 3], opacity },
  };
}

/** For groups, in turn. */
export const HUES = ["blue", "orange", "green", "purple"];
