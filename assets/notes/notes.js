// Shows the lecture notes, and draws the figure of each proof in its place.
// The HTML comes from topics/why/notes.py, and holds no text from a user.
import { readScene } from "../picture/scene.js";
import { examplePicture } from "../proof/example.js";
import { button, withOwnHtml } from "../shared/dom.js";
import { plotlyAfterPaint } from "../shared/plot.js";

/**
 * Mark the part of the notes that the address names, and scroll to it.
 * @param {HTMLElement} notes
 */
function showTarget(notes) {
  const target = document.getElementById(location.hash.slice(1));
  notes.querySelector(".cc-target")?.classList.remove("cc-target");
  if (!target || !notes.contains(target)) return;
  target.classList.add("cc-target");
  target.scrollIntoView();
}

/**
 * Follow the links within the notes, and let Back return to the link that was clicked.
 * The browser would do that only if the whole window scrolled, which it does not in the app.
 * @param {HTMLElement} notes
 * @param {AbortSignal} signal
 */
function rememberJumps(notes, signal) {
  /** The link that last led away from each address. @type {Map<string, Element>} */
  const leftBy = new Map();
  notes.onclick = ({ target }) => {
    const link = /** @type {Element} */ (target).closest("a");
    if (!link) return;
    leftBy.set(location.hash, link);
    leftBy.delete(link.hash);
  };
  function onJump() {
    showTarget(notes);
    leftBy.get(location.hash)?.scrollIntoView({ block: "center" });
  }
  addEventListener("hashchange", onJump, { signal });
}

/**
 * Show the notes in `root`.
 * @param {HTMLElement} root
 * @param {{notes: string}} data The notes as JSON, with their HTML and the scene of each figure.
 * @param {import("../shared/dom.js").Host} host
 */
export function mount(root, data, host) {
  /** @type {{html: string, figures: Record<string, string>}} */
  const { html, figures } = JSON.parse(data.notes);
  const notes = withOwnHtml("article", { class: "cc-notes", "data-moving": true }, html);
  notes.querySelector("h1")?.after(button("Print, or save as PDF", () => print(), { "data-needs-no-run": true }));
  root.append(notes);

  const pictures = Object.entries(figures).map(([name, scene]) => {
    const picture = examplePicture(readScene(scene), () => picture.draw(0));
    notes.querySelector(`[data-proof="${name}"]`)?.append(...picture.elements);
    return picture;
  });
  const controller = new AbortController();
  const { signal } = controller;

  function drawAll() {
    if (signal.aborted) return;
    for (const picture of pictures) picture.draw(0);
  }

  /**
   * Give the notes the size and the light colours of paper, or those of the screen again.
   * @param {boolean} onPaper
   */
  function prepareFor(onPaper) {
    notes.classList.toggle("cc", onPaper);
    notes.classList.toggle("cc-on-paper", onPaper);
    drawAll();
  }

  addEventListener("beforeprint", () => prepareFor(true), { signal });
  addEventListener("afterprint", () => prepareFor(false), { signal });
  rememberJumps(notes, signal);
  showTarget(notes);
  // The font of the formulas moves the text when it arrives.
  document.fonts.ready.then(() => showTarget(notes));
  plotlyAfterPaint(host).then(() => {
    drawAll();
    notes.removeAttribute("data-moving");
  });

  return {
    destroy() {
      controller.abort();
      for (const picture of pictures) picture.destroy();
    },
  };
}
