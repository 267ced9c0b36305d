// The editor in which a visitor draws a graph. This module turns clicks and keys into edits.
// Every edit shows at once. The whole drawing then goes to the server, which answers with OPT.
// To flip a pair is to change it from similar to not similar, or back.
import { createBoard } from "../picture/board.js";
import { button, el } from "../shared/dom.js";
import { short } from "../shared/values.js";
import { adjacency, badTriangles, EMPTY, flipped, withNode, withoutNode } from "./drawing.js";
import { createFindings } from "./findings.js";
import { History } from "./history.js";
import { createMatrix } from "./matrix.js";
import { drawOnBoard, sizeName } from "./picture.js";

/**
 * @typedef {import("./drawing.js").Drawing} Drawing
 * @typedef {import("./drawing.js").Point} Point
 * @typedef {object} Data What the server says about the graph in use.
 * @property {string} fingerprint
 * @property {Record<string, string>} source
 * @property {boolean} editable Whether it is the visitor's own, and holds nothing that a drawing would lose.
 * @property {string | null} stamp The stamp of the last change that the server received.
 * @property {Drawing | null} drawing Null if it is too large to draw.
 * @property {{text: string, proved: boolean, clusters: string[][]} | null} best
 * @property {number} mostNodes
 * @property {number} longestName
 */

/**
 * Return the bad triangles of a graph. Those that contain the pair which was flipped last come first.
 * @param {boolean[][]} similar
 * @param {number[]} lastFlip
 */
function badTrianglesNewestFirst(similar, lastFlip) {
  const isNew = (/** @type {number[]} */ triangle) => lastFlip.every((node) => triangle.includes(node));
  return badTriangles(similar).sort((a, b) => Number(isNew(b)) - Number(isNew(a)));
}

/**
 * Return the sentence that tells the visitor what to do next.
 * @param {Data} data
 * @param {string[]} names The names of the nodes that are drawn.
 * @param {number | null} chosen
 */
function hintText(data, names, chosen) {
  if (chosen !== null) return `Click another node to flip its pair with ${short(names[chosen], 14)}.`;
  if (names.length > 1) return "Click two nodes or a cell to flip a pair. Click a space to add a node.";
  if (names.length === 0 && !data.drawing) {
    return `The graph in use has over ${data.mostNodes} nodes, too many to edit. Click a space to add a node.`;
  }
  return "Click a space to add a node.";
}

/**
 * Build the editor inside `root`.
 * @param {HTMLElement} root
 * @param {Data} data
 * @param {import("../shared/dom.js").Host} host
 */
export function mount(root, data, host) {
  const history = new History((message) => host.send?.(message));
  history.receive(data);
  let { drawing } = history;
  /** @type {number | null} */
  let chosen = null;
  /** @type {number[]} */
  let lastFlip = [];
  let triangleIndex = 0;

  const board = createBoard(host, tapNode, { tapSpace, drag });
  const matrix = createMatrix(flip);
  const findings = createFindings(showNextTriangle);
  const nameBox = el("input", { type: "text", "aria-label": "Name of the chosen node", placeholder: "Name" });
  nameBox.maxLength = data.longestName;
  const tools = {
    add: button("Add node", () => addNode()),
    remove: button("Remove node", () => removeNode(chosen)),
    undo: button("Undo", undo),
    redo: button("Redo", redo),
    tidy: button("Tidy", tidy),
    clear: button("Start empty", () => change(EMPTY)),
  };
  const hint = el("p", { class: "cc-editor-hint", role: "status" });
  const toolbar = el("div", { class: "cc-row" });
  toolbar.append(tools.add, nameBox, tools.remove, tools.undo, tools.redo, tools.tidy, tools.clear, hint);
  const frame = el("div", { class: "cc-editor", "data-testid": "editor" });
  frame.append(toolbar, board.element, matrix.element, findings.element);
  root.append(frame);

  frame.onkeydown = (event) => {
    if (handleKey(event)) event.preventDefault();
  };
  nameBox.addEventListener("change", () => {
    if (document.activeElement !== nameBox) finishRenaming();
  });
  finishRenamingOnPress(board.element);
  finishRenamingOnPress(matrix.element);

  // Editing

  /**
   * Replace the drawing, and show the new one.
   * @param {Drawing} next
   * @param {boolean} undoable Whether this change is a step of its own for Undo.
   */
  function change(next, undoable = true) {
    history.change(next, undoable);
    showLatest();
  }

  function undo() {
    history.undo();
    showLatest();
  }

  function redo() {
    history.redo();
    showLatest();
  }

  /** Move the nodes to the places that the server's layout gives them. */
  function tidy() {
    if (data.drawing) change({ ...drawing, points: data.drawing.points });
  }

  /** @param {number | null} node */
  function choose(node) {
    chosen = node;
    draw();
  }

  /**
   * Choose a node, let go of it, or flip its pair with the node that is chosen already.
   * @param {number} node
   */
  function tapNode(node) {
    if (chosen === null) choose(node);
    else if (chosen === node) choose(null);
    else flip(chosen, node);
  }

  /**
   * Add a node at this point or, if a node is chosen, just let go of that node.
   * @param {Point} point
   */
  function tapSpace(point) {
    if (chosen === null) addNode(point);
    else choose(null);
  }

  /**
   * Move a node. Only the first move of a drag is a step for Undo.
   * @param {number} node
   * @param {Point} point
   * @param {boolean} isFirstMove
   */
  function drag(node, point, isFirstMove) {
    change({ ...drawing, points: drawing.points.with(node, point) }, isFirstMove);
  }

  /**
   * @param {number} u
   * @param {number} v
   */
  function flip(u, v) {
    chosen = null;
    lastFlip = [u, v];
    change(flipped(drawing, u, v));
  }

  /** @param {Point} [point] */
  function addNode(point) {
    if (drawing.names.length < data.mostNodes) change(withNode(drawing, point));
    else hint.textContent = `A drawing holds at most ${data.mostNodes} nodes.`;
  }

  /** @param {number | null} node */
  function removeNode(node) {
    if (node === null) return;
    change(withoutNode(drawing, node));
    board.focus();
  }

  function showNextTriangle() {
    triangleIndex += 1;
    draw();
  }

  // Renaming

  /** Give the chosen node the name that is in the box. If that name is refused, say why and return false. */
  function rename() {
    const name = nameBox.value.trim();
    if (chosen === null || nameBox.value === nameBox.dataset.shown || name === drawing.names[chosen]) return true;
    if (!name) {
      hint.textContent = "A node needs a name.";
      return false;
    }
    if (drawing.names.includes(name)) {
      hint.textContent = `“${short(name, 20)}” is taken.`;
      return false;
    }
    change({ ...drawing, names: drawing.names.with(chosen, name) });
    return true;
  }

  /** Rename the chosen node, and let go of it unless the name is refused. */
  function finishRenaming() {
    if (rename()) choose(null);
  }

  /**
   * Make a press on this part finish the renaming, if the name box has the focus. The click then does nothing else.
   * @param {HTMLElement} part
   */
  function finishRenamingOnPress(part) {
    let wasRenaming = false;
    const onPress = () => {
      wasRenaming = document.activeElement === nameBox;
      if (wasRenaming) finishRenaming();
    };
    const onClick = (/** @type {MouseEvent} */ event) => {
      // A click made by a key has a detail of 0, and does not belong to the press.
      if (wasRenaming && event.detail) event.stopPropagation();
    };
    part.addEventListener("pointerdown", onPress, { capture: true });
    part.addEventListener("click", onClick, { capture: true });
  }

  // Keys

  /** Let go of the chosen node and give it the focus. A name that was typed but not accepted is dropped. */
  function leaveChosenNode() {
    const node = chosen;
    nameBox.value = nameBox.dataset.shown ?? "";
    if (node !== null) board.focus(node);
    choose(null);
  }

  /**
   * Do what a key asks for, and say whether the editor used the key.
   * @param {KeyboardEvent} event
   */
  function handleKey({ key, target, ctrlKey, metaKey, shiftKey }) {
    if (key === "Escape") {
      leaveChosenNode();
      return true;
    }
    if (target === nameBox) {
      if (key !== "Enter") return false;
      const accepted = rename();
      if (accepted) leaveChosenNode();
      return accepted;
    }
    if ((ctrlKey || metaKey) && /^[zy]$/i.test(key)) {
      if (shiftKey || key === "y") redo();
      else undo();
      return true;
    }
    const focusedName = target instanceof HTMLElement ? target.dataset.node : undefined;
    const focusedNode = focusedName ? drawing.names.indexOf(focusedName) : null;
    if (key === "Delete" || key === "Backspace") {
      removeNode(focusedNode);
      return true;
    }
    if (key === "F2" && focusedNode !== null) {
      choose(focusedNode);
      nameBox.select();
      return true;
    }
    return false;
  }

  // Drawing

  /** Show the history's present drawing, and forget the choices that do not apply to it. */
  function showLatest() {
    const next = history.drawing;
    if (next.names.length !== drawing.names.length) chosen = null;
    if (next.pairs !== drawing.pairs) triangleIndex = 0;
    drawing = next;
    draw();
  }

  /** Bring every part of the editor up to date. */
  function draw() {
    const { names } = drawing;
    const similar = adjacency(drawing);
    const triangles = badTrianglesNewestFirst(similar, lastFlip);
    const triangle = triangles.at(triangleIndex % triangles.length);
    frame.dataset.size = sizeName(names.length);
    drawOnBoard(board, drawing, chosen, triangle);
    matrix.draw(names, similar, triangle);

    const { waiting } = history;
    Object.assign(frame.dataset, { nodes: names.length, pairs: drawing.pairs.length });
    frame.toggleAttribute("data-moving", waiting);
    frame.toggleAttribute("data-unsent", waiting);
    findings.element.hidden = !names.length;
    hint.textContent = hintText(data, names, chosen);
    drawTools(waiting);
    findings.drawOptimum(waiting ? null : data.best);
    findings.drawTriangles(names, triangles.length, triangle);
  }

  /**
   * Fill in the name box, and disable the tools that cannot be used now.
   * @param {boolean} waiting Whether the server has still to answer the last change.
   */
  function drawTools(waiting) {
    const focused = document.activeElement;
    const name = chosen === null ? "" : drawing.names[chosen].replaceAll("\n", " ");
    // An answer from the server must not wipe a name that is being typed.
    if (focused !== nameBox || name !== nameBox.dataset.shown) {
      nameBox.dataset.shown = name;
      nameBox.value = name;
    }
    tools.remove.disabled = chosen === null;
    nameBox.disabled = chosen === null;
    tools.undo.disabled = !history.past.length;
    tools.redo.disabled = !history.future.length;
    tools.clear.disabled = !drawing.names.length;
    tools.tidy.disabled = waiting || !drawing.names.length;
    if (frame.contains(focused) && focused?.matches(":disabled")) board.focus();
  }

  draw();
  return {
    update(/** @type {Data} */ next) {
      data = next;
      const replaced = history.receive(data);
      if (replaced) {
        chosen = null;
        lastFlip = [];
      }
      showLatest();
    },
    destroy() {
      history.close();
      board.stage.destroy();
    },
  };
}
