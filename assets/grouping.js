// The lesson's exercise: the student groups a few items, and the player's picture shows the mistakes.
import { el } from "./dom.js";
import { legendEntry } from "./drawing.js";
import { keep, recall } from "./memory.js";
import { firstMistakes } from "./pens.js";
import { paletteOf } from "./plot.js";
import { Scene } from "./scene.js";
import { Stage } from "./stage.js";

const ALONE = "Alone";

/**
 * Labels counted from 0 in order of first appearance, so equal groupings get equal labels.
 * @param {string[]} choices
 */
function labelsOf(choices) {
  const keys = choices.map((choice, node) => (choice === ALONE ? node : choice));
  const distinct = [...new Set(keys)];
  return keys.map((key) => distinct.indexOf(key));
}

/**
 * @param {number} cut
 * @param {number} joined
 */
function reckoning(cut, joined) {
  const pairs = (/** @type {number} */ count, /** @type {string} */ kind) =>
    `${count} ${kind} ${count === 1 ? "pair is" : "pairs are"}`;
  const parts = [cut && `${pairs(cut, "similar")} apart`, joined && `${pairs(joined, "dissimilar")} together`];
  return `${parts.filter(Boolean).join(", and ")}: the cost is ${cut + joined}.`;
}

/**
 * @param {HTMLElement} root
 * @param {{scene: string, optimum: number}} data
 * @param {import("./dom.js").Host} host
 */
export function mount(root, data, host) {
  const scene = new Scene(data.scene);
  const key = `grouping:${scene.names}`;
  /** @type {string[]} */
  const choices = recall(key) ?? scene.names.map(() => ALONE);
  const options = [ALONE, ..."ABC".slice(0, Math.floor(scene.n / 2))];
  const sentence = el("p", { role: "status", "data-testid": "reckoning" });
  const [picture, legend] = [el("div", { class: "cc-main" }), el("div", { class: "cc-legend" })];
  const rows = scene.names.map((name, node) => {
    const radios = options.map((option) => {
      const onchange = () => {
        choices[node] = option;
        keep(key, choices);
        draw();
      };
      const radio = el("input", { type: "radio", name: `group-${node}`, checked: option === choices[node], onchange });
      return el("label", {}, radio, option === ALONE ? option : `Group ${option}`);
    });
    return el("div", { role: "radiogroup", "aria-label": name }, el("b", {}, name), ...radios);
  });
  root.append(el("div", { class: "cc-grouping" }, picture, el("div", {}, ...rows, sentence)));

  /** @type {Stage | undefined} */
  let stage;
  function draw() {
    const labels = labelsOf(choices);
    const mistakes = firstMistakes(scene, labels);
    const cut = mistakes.filter((pair) => scene.similar(...pair)).length;
    const best = mistakes.length === data.optimum ? "No grouping does better." : "Can you do better?";
    sentence.textContent = `${reckoning(cut, mistakes.length - cut)} ${best}`;
    const lane = { ...scene.lanes[0], groupings: [labels] };
    stage?.draw({ scene, lane, index: 0, from: 0, progress: 1, askedOnly: false, palette: paletteOf(root) }, false);
    legend.replaceChildren(...(stage?.drawing?.legend ?? []).map(legendEntry));
  }
  const resizes = new ResizeObserver(draw);
  host.plotly().then((Plotly) => {
    stage = new Stage(Plotly, false, draw, () => {});
    picture.append(stage.element, legend);
    resizes.observe(stage.element);
  });
  return {
    destroy() {
      resizes.disconnect();
      stage?.destroy();
    },
  };
}
