// The pure logic of the assets. Run by `npm test`.
import assert from "node:assert/strict";
import { test } from "node:test";

import { chained, groupsOf, toggled } from "../../assets/challenge/groups.js";
import { adjacency, badTriangles, EMPTY, flipped, withNode, withoutNode } from "../../assets/editor/drawing.js";
import { openingPlace, stepAfter } from "../../assets/lecture/steps.js";
import { onShelf, spreadOut } from "../../assets/picture/placement.js";
import { arc, CURVES, route, STRAIGHT } from "../../assets/picture/routes.js";
import { readScene } from "../../assets/picture/scene.js";
import { Playback } from "../../assets/player/playback.js";
import { afterTap } from "../../assets/practice/marks.js";
import { short } from "../../assets/shared/values.js";
import { viewAfter, viewAt } from "../../assets/site/views.js";

test("the site finds an address's view, and a control moves only its own value", () => {
  const views = [
    { section: "a", alpha: "0.5", view: "cost" },
    { section: "a", alpha: "1", view: "cost" },
    { section: "a", alpha: "1", view: "queries" },
    { section: "b" },
    { section: "a", alpha: "0", view: "frontier" },
    { section: "a", alpha: "0.5", view: "frontier" },
  ].map((values) => ({ values }));
  assert.deepEqual(viewAt(views, { alpha: "1.0", step: "3", utm_id: "x" }), { view: views[1], exact: true });
  assert.deepEqual(viewAt(views, { section: "b", alpha: "1" }), { view: views[3], exact: true });
  assert.equal(viewAt(views, { view: "frontier" }).view, views[5]);
  assert.equal(viewAt(views, { alpha: "0.7" }).exact, false);
  const parts = [{ values: { part: "picture", algorithm: "acc" } }, { values: { part: "measured" } }];
  assert.deepEqual(viewAt(parts, { part: "measured" }), { view: parts[1], exact: true });
  assert.equal(viewAfter(views, views[1], "view", "queries"), views[2]);
  assert.equal(viewAfter(views, views[2], "alpha", "0.5"), undefined);
  assert.equal(viewAfter(views, views[3], "section", "a"), views[0]);
});

test("a lecture's press goes to the next listed step, also from a step that is not listed", () => {
  const from = (listed, step) => [1, -1].map((direction) => stepAfter(listed, { step, lastStep: 9 }, direction));
  assert.deepEqual(from([2, 3, 7], 3), [7, 2]);
  assert.deepEqual(from([2, 3, 7], 5), [7, 3]);
  assert.deepEqual(from([2, 3, 7], 9), [undefined, 7]);
  assert.deepEqual(from(null, 0), [1, undefined]);
  assert.deepEqual(from(null, 9), [undefined, 8]);
  const screen = { steps: [2, 7], place: { step: "2", mistake: "1-2", view: "matrix" } };
  assert.deepEqual(openingPlace(screen, 1), screen.place);
  assert.deepEqual(openingPlace(screen, -1), { step: "7", mistake: "", question: "", view: "matrix" });
});

/** A path {b} – B – C. Pivot C takes B, which cuts the pair B–{b}. */
function pathScene() {
  const step = (round, more) => ({ round, nodes: { pivot: [2] }, pairs: {}, ...more });
  const question = { options: ["Yes", "No"], answer: 0 };
  const steps = [
    step(0),
    step(1, { question, pairs: { plus: [7], minus: { from: 6, bits: btoa("\x01") } } }),
    step(1, { cause: 0, pairs: { cut: [3] } }),
  ];
  const explanations = [{ cut: ["{a} left {b} for {pivot}", "plus", "minus"] }];
  const names = ["{b}", "B", "C"];
  const frames = [[0], [1], [2]];
  return readScene(JSON.stringify({ names, shortNames: names, lanes: [{ steps }], frames, explanations }));
}

test("listed and packed pairs give the step's answers", () => {
  const scene = pathScene();
  assert.deepEqual(scene.answers(scene.stepAt(1)), [
    { pair: [2, 0], similar: false, fresh: true },
    { pair: [2, 1], similar: true, fresh: true },
  ]);
});

test("only a marked pair is explained, from either end, and names stay text", () => {
  const scene = pathScene();
  assert.equal(scene.explain(0, [0, 1]).sentence, "B left {b} for C");
  assert.deepEqual(scene.explain(0, [1, 0]), scene.explain(0, [0, 1]));
  assert.deepEqual([scene.explain(0, [1, 2]), scene.explain(0, [0, 3]), scene.explain(1, [0, 1])], [...Array(3)]);
});

test("a prediction comes before its step, and scores only the first time", () => {
  const playback = Object.assign(new Playback(pathScene()), { predicting: true });
  playback.run("forward");
  assert.deepEqual([playback.frame, playback.horizon, playback.question.options.length], [0, 0, 2]);
  playback.run("answer 0");
  for (const command of ["back", "forward"]) playback.run(command);
  assert.deepEqual([playback.frame, playback.question, playback.score], [1, undefined, 1]);
});

test("clusters never overlap or leave their box", () => {
  let next = 0;
  const clusters = [12, 5, 2, 1, 1, 9].map((size) => Array.from({ length: size }, () => next++));
  const box = { x: 0, y: 0, width: 400, height: 300 };
  const rest = clusters.flat().map(() => ({ x: 200, y: 150, radius: 5 }));
  for (const { nodes } of [onShelf(clusters, box, 20, 60), spreadOut(clusters, rest, box, 20)]) {
    nodes.forEach(({ x, y, radius }, i) => {
      assert.ok(Math.min(x, y, box.width - x, box.height - y) >= radius);
      for (const other of nodes.slice(0, i)) assert.ok(Math.hypot(other.x - x, other.y - y) >= 2 * radius);
    });
  }
});

test("a line bends round a node in its way, and only then", () => {
  const nodes = [100, 200, 300].map((x) => ({ x, y: 100, radius: 20 }));
  const frame = { width: 400, height: 200 };
  assert.deepEqual(route(nodes, 0, 1, frame), STRAIGHT);
  const middle = arc(nodes[0], nodes[2], route(nodes, 0, 2, frame))(0.5);
  assert.ok(Math.hypot(middle.x - 200, middle.y - 100) > 20);
});

test("a curve passes between two nodes and then round a third, the same from either end", () => {
  const places = JSON.parse("[[50, 150], [450, 150], [120, 112], [120, 188], [370, 150]]");
  const nodes = places.map(([x, y]) => ({ x, y, radius: 20 }));
  const way = (u, v) => arc(nodes[u], nodes[v], route(nodes, u, v, { width: 500, height: 300 }, CURVES));
  for (let t = 0; t <= 1; t += 0.01) {
    const [there, back] = [way(0, 1)(t), way(1, 0)(1 - t)];
    assert.ok(Math.hypot(there.x - back.x, there.y - back.y) < 1e-6);
    for (const { x, y, radius } of nodes.slice(2)) assert.ok(Math.hypot(there.x - x, there.y - y) > radius);
  }
});

test("edits keep pairs with their nodes, and a bad triangle has its centre first", () => {
  const nodes = [0, 1, 2, 3].reduce((drawing) => withNode(drawing), EMPTY);
  const path = withoutNode(flipped(flipped(nodes, 2, 1), 2, 3), 0);
  assert.deepEqual(path.names, ["B", "C", "D"]);
  assert.deepEqual(badTriangles(adjacency(path)), [[1, 0, 2]]);
  assert.deepEqual(badTriangles(adjacency(flipped(path, 2, 0))), []);
  assert.equal(withNode(path).names.at(-1), "A");
});

test("groups follow chains of pairs, and a second tap takes a node out", () => {
  const labels = chained(4, JSON.parse("[[2, 3], [0, 3]]"));
  assert.deepEqual(groupsOf(labels), [[0, 2, 3]]);
  assert.deepEqual(groupsOf(toggled(labels, 0, 2)), [[0, 3]]);
});

test("a name is shortened by whole characters", () => {
  assert.deepEqual([short("😀😀😀", 3), short("😀😀😀😀", 3)], ["😀😀😀", "😀😀…"]);
});

test("a tap adds a node to the set that is being marked, or takes it out", () => {
  const tapped = (noun, sets, nodes) =>
    [...nodes].reduce((marks, node) => afterTap(noun, marks, node), { sets, isOpen: false }).sets;
  assert.deepEqual(tapped("cluster", ["ABC"], "EDF"), ["ABC", "DEF"]);
  assert.deepEqual(tapped("cluster", ["ABC", "DE"], "BEB"), ["AC", "B"]);
  assert.deepEqual(tapped("cluster", ["AB"], "CC"), ["AB"]);
  assert.deepEqual(tapped("triangle", ["ABC"], "ADEA"), ["ABC", "ADE", "A"]);
  assert.deepEqual(tapped("triangle", [], "ABBCD"), ["ACD"]);
  assert.deepEqual(tapped("clique", ["BC"], "ADC"), ["ABD"]);
});
