// The lesson's exercise: the student groups a few items, and the scene's step for that grouping shows the mistakes.
import { legendEntry, legendOf } from "../picture/drawing.js";
import { readScene } from "../picture/scene.js";
import { Stage } from "../picture/stage.js";
import { drawStep } from "../picture/step.js";
import { el } from "../shared/dom.js";
import { keep, recall } from "../shared/memory.js";
import { plotlyAfterPaint } from "../shared/plot.js";

const ALONE = "Alone";

/**
 * @param {HTMLElement} root
 * @param {string} json
 * @param {import("../shared/dom.js").Host} host
 */
export function mount(root, json, host) {
  const scene = readScene(json);
  const [key, [lane]] = [`grouping:${scene.names}`, scene.lanes];
  /** @type {string[]} */
  const choices = recall(key) ?? scene.names.map(() => ALONE);
  const options = [ALONE, ..."ABC".slice(0, Math.floor(scene.n / 2))];
  const sentence = el("p", { role: "status", "data-testid": "reckoning" });
  const [picture, legend, stage] = [
    el("div", { class: "cc-main" }),
    el("div", { class: "cc-legend" }),
    new Stage(draw),
  ];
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
  picture.append(stage.element, legend);
  picture.toggleAttribute("data-moving", true);
  plotlyAfterPaint(host).then(() => {
    picture.toggleAttribute("data-moving", false);
    draw();
  });

  function draw() {
    // The scene's labels count from 0 in order of first appearance.
    const groups = choices.map((choice, node) => (choice === ALONE ? node : choice));
    const labels = groups.map((group) => [...new Set(groups)].indexOf(group));
    const index = lane.groupings.map(String).indexOf(`${labels}`);
    sentence.textContent = lane.steps[index].sentence;
    stage.draw("Graph of your grouping; the sentence describes it", (frame) => drawStep({ scene, lane, index }, frame));
    legend.replaceChildren(...legendOf([stage.drawing]).map(legendEntry));
  }
  return { destroy: () => stage.destroy() };
}
