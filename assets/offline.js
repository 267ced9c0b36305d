// Starts the player inside a downloaded file or a notebook, where there is no server.
import { el } from "./dom.js";
import { digest } from "./memory.js";
import { mount } from "./player.js";

const scene = document.getElementById("scene")?.textContent ?? "";
const { title, credit } = JSON.parse(scene);
const root = el("main");
document.body.append(el("header", {}, el("h1", {}, title ?? document.title), credit ?? ""), root);

const dark = matchMedia("(prefers-color-scheme: dark)");
function show() {
  document.body.dataset.theme = dark.matches ? "dark" : "light";
  root.replaceChildren();
  const place = { key: digest(scene), page: "offline", link: null, firstStep: 0 };
  const host = { key: "player", plotly: async () => Reflect.get(window, "Plotly") };
  mount(root, { scene, ...place, reserved: 62, compact: false, steerable: false }, host);
}
dark.onchange = show;
show();
