// The drawing as a matrix of + and −. It is one tab stop; the arrow keys move between its cells.
import { el } from "../shared/dom.js";
import { short } from "../shared/values.js";

/** @type {Record<string, number[]>} */
const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @param {(u: number, v: number) => void} flip */
export function createMatrix(flip) {
  const table = el("table", { "aria-label": "Pairs: + is similar, − is not" });
  const root = el("div", { class: "cc-editor-matrix" }, table);
  /** @type {(HTMLButtonElement | undefined)[][]} */
  let cells = [];
  /** @type {HTMLButtonElement | undefined} */
  let tabStop;
  /** @type {string[]} */
  let shownNames = [];

  /** @param {Event} event */
  const pairAt = ({ target }) =>
    target instanceof HTMLElement ? target.dataset.pair?.split(" ").map(Number) : undefined;

  /** @param {HTMLButtonElement | undefined} cell */
  function setTabStop(cell) {
    if (tabStop) tabStop.tabIndex = -1;
    if (cell) cell.tabIndex = 0;
    tabStop = cell;
  }

  table.onclick = (event) => {
    const pair = pairAt(event);
    if (pair) flip(pair[0], pair[1]);
  };
  table.addEventListener("focusin", (event) => setTabStop(/** @type {HTMLButtonElement} */ (event.target)));
  table.onkeydown = (event) => {
    const [pair, move] = [pairAt(event), MOVES[event.key]];
    if (!pair || !move) return;
    event.preventDefault();
    const cellAt = (/** @type {number} */ steps) => cells[pair[0] + steps * move[0]]?.[pair[1] + steps * move[1]];
    (cellAt(1) ?? cellAt(2))?.focus(); // Two steps cross the diagonal.
  };

  /** @param {string[]} names */
  function build(names) {
    const hadFocus = table.contains(document.activeElement);
    const cell = (/** @type {number} */ u, /** @type {number} */ v) =>
      el("button", { tabindex: -1, "data-pair": `${u} ${v}`, "aria-label": `${names[u]} and ${names[v]}` });
    cells = names.map((_, u) => names.map((_, v) => (u === v ? undefined : cell(u, v))));
    const heading = (/** @type {string} */ name, /** @type {string} */ scope) =>
      el("th", { scope, title: name }, el("span", {}, short(name, 9)));
    table.replaceChildren(
      el("tr", {}, el("td"), ...names.map((name) => heading(name, "col"))),
      ...cells.map((row, u) =>
        el("tr", {}, heading(names[u], "row"), ...row.map((button) => el("td", {}, button ?? ""))),
      ),
    );
    root.style.setProperty("--nodes", String(names.length));
    root.classList.toggle("cc-editor-long-names", Math.max(...names.map((name) => name.length)) > 2);
    setTabStop(cells[0]?.[1]);
    if (hadFocus) tabStop?.focus();
    shownNames = names;
  }

  return {
    element: root,
    /**
     * @param {string[]} names
     * @param {boolean[][]} similar
     * @param {number[]} triangle
     */
    draw(names, similar, triangle = []) {
      if (names !== shownNames) build(names);
      for (const [u, row] of cells.entries()) {
        for (const [v, cell] of row.entries()) {
          if (!cell) continue;
          cell.classList.toggle("cc-editor-bad", triangle.includes(u) && triangle.includes(v));
          if (cell.ariaPressed === String(similar[u][v])) continue;
          cell.ariaPressed = String(similar[u][v]);
          cell.textContent = similar[u][v] ? "+" : "−";
        }
      }
    },
  };
}
