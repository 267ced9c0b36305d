// Starts the player inside a downloaded file or a notebook, where there is no server.
import { el } from "../shared/dom.js";
import { mount } from "./player.js";

const { textContent: scene, dataset } = /** @type {HTMLElement} */ (document.getElementById("scene"));
const { title, credit } = JSON.parse(scene);
const root = el("main");
document.body.append(el("header", {}, el("h1", {}, title || document.title), credit), root);

const host = { plotly: Reflect.get(window, "loadPlotly") };
const dark = matchMedia("(prefers-color-scheme: dark)");
function show() {
  document.body.dataset.theme = dark.matches ? "dark" : "light";
  root.replaceChildren();
  const place = { key: `${dataset.key}`, page: "offline", link: null, firstStep: 0 };
  mount(root, { scene, ...place, reserved: 62, compact: false, steerable: false }, host);
}
dark.onchange = show;
show();
