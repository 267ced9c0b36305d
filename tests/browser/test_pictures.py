"""What the pictures show must be true: real scenes, drawn by the real drawing code."""

import json

import pytest

import cclust_viz as cv
from cclust_viz.graphs.graph import EdgeGraph
from cclust_viz.story.assemble import scene_of
from cclust_viz.topics.why.triangles import triangles_argument
from tests.browser.driving import click, press, settle

FRAMES = [{"width": 800, "height": 430}, {"width": 358, "height": 400}]
LOAD = """async () => {
    const loaded = performance.getEntriesByType('resource')
        .find(({name}) => name.includes('/picture/step.js'));
    const load = (path) => import(new URL(path, loaded.name));
    const [{drawStep}, {readScene}, {paletteOf}] = await Promise.all(
        ['step.js', 'scene.js', '../shared/plot.js'].map(load));
    const palette = paletteOf(document.querySelector('.cc-stage'));
    window.pictures = {readScene, palette, draw: (scene, index, frame, more) => drawStep(
        {scene, lane: scene.lanes[0], index, ...more}, {...frame, palette, zoom: {scale: 1, x: 0, y: 0}})};
}"""
# For each step with mistakes: their lines, and how many of those touch a node between their ends.
CROSSINGS = """([json, frame]) => {
    const {readScene, draw, palette} = pictures;
    const scene = readScene(json);
    let [lines, crossing] = [0, 0];
    scene.lanes[0].steps.forEach((step, index) => {
        if (step.chart) return;
        const {traces} = draw(scene, index, frame);
        const nodes = traces.find(({name}) => name === 'nodes');
        for (const {x, y, line} of traces) {
            if (![palette.red, palette.purple].includes(line?.color)) continue;
            const ways = [];
            x.forEach((_, i) => x[i] === null ? ways.push([]) : ways.at(-1).push([x[i], y[i]]));
            for (const way of ways) {
                const fine = way.slice(1).flatMap((to, i) => Array.from({length: 200}, (_, part) =>
                    way[i].map((from, axis) => from + (to[axis] - from) * part / 199)));
                const gap = ([x, y], node) => Math.hypot(x - nodes.x[node], y - nodes.y[node]);
                const inside = (node) => fine.some((at) => gap(at, node) < 0.4 * nodes.marker.size[node]);
                const nearest = (at) => [...nodes.x.keys()].sort((a, b) => gap(at, a) - gap(at, b))[0];
                const ends = [way[0], way.at(-1)].map(nearest);
                lines++;
                crossing += [...nodes.x.keys()].some((node) => !ends.includes(node) && inside(node));
            }
        }
    });
    return [lines, crossing];
}"""
# Draws the first steps of two scenes, as graphs and then as matrices, and lists the pictures that differ.
DIFFERING_PICTURES = """([texts, count, frame]) => {
    const [first, second] = texts.map((text) => pictures.readScene(text)).map((scene) =>
        [false, true].flatMap((asMatrix) => Array.from({length: count}, (_, index) => {
            const drawing = pictures.draw(scene, index, frame, {asMatrix});
            return JSON.stringify(drawing) + (drawing.image?.canvas.toDataURL() ?? '');
        })));
    return [...first.keys()].filter((index) => first[index] !== second[index]);
}"""
RED_PIXELS = """canvas => canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data
    .filter((red, i, data) => i % 4 === 0 && red > 150 && data[i + 2] < 70 && data[i + 3] > 180).length"""


@pytest.fixture
def page(visit):
    opened = visit("/step?graph=triangle")
    opened.evaluate(LOAD)
    return opened


def cycle(n):
    return EdgeGraph(n, [(node, (node + 1) % n) for node in range(n)])


def test_no_mistake_runs_through_a_third_node_of_a_small_graph(page):
    scenes = [triangles_argument(cycle(5)).scene()]
    for graph in *map(cycle, range(4, 9)), cv.load("six-nodes"), cv.load("star", leaves=5):
        scenes += [
            scene_of(cv.run(graph, "acc", alpha=alpha, seed=seed)) for alpha in (0, 1) for seed in range(3)
        ]
    for scene in scenes:
        for frame in FRAMES:
            lines, crossing = page.evaluate(CROSSINGS, [scene.to_json(), frame])
            assert lines
            assert not crossing


def cut_short(scene, count):
    """The scene as it would be if the run ended after so many steps, with every node left alone."""
    content = json.loads(scene.to_json())
    (lane,) = content["lanes"]
    lane["steps"] = lane["steps"][:count]
    placed = lane["steps"][-1]["placed"]
    later = iter(range(placed, scene.graph.n))
    lane["groupings"] = [[label if label < placed else next(later) for label in lane["groupings"][0]]]
    return json.dumps({**content, "frames": content["frames"][:count]})


def test_no_picture_before_a_question_depends_on_what_comes_later(page):
    for name, algorithm in ("loners", "acc"), ("few-large", "access"), ("florentine", "kwikcluster"):
        scene = scene_of(cv.run(cv.load(name), algorithm, alpha=0.75, seed=3))
        questions = [index for index, step in enumerate(scene.lanes[0].steps) if step.question]
        assert len(questions) > 2, name
        for count in questions:
            texts = [scene.to_json(), cut_short(scene, count)]
            assert page.evaluate(DIFFERING_PICTURES, [texts, count, FRAMES[0]]) == [], (name, count)


@pytest.mark.parametrize("switch", ["Matrix", "Zoom in"])
def test_a_mistake_shows_its_triangle_in_every_view(visit, switch):
    page = visit("/step?graph=les-miserables&algorithm=kwikcluster")
    press(page, "End")
    click(page, switch)
    page.get_by_label("Mistakes of").select_option(index=1)
    settle(page)
    corners = "plot => plot.data.find(({name}) => name === 'mistake').x.length"
    assert page.locator(".cc-picture .js-plotly-plot").evaluate(corners) == 3


def test_more_mistakes_show_more_colour_in_the_matrix(visit):
    shown = []
    for noise in 0, 0.1:
        page = visit(f"/step?graph=cora&algorithm=acc&noise={noise}")
        press(page, "End")
        settle(page)
        cost = int(page.get_by_test_id("cost").inner_text().replace(",", ""))
        shown.append((cost, page.locator(".cc-picture canvas").evaluate(RED_PIXELS)))
    (few, their_pixels), (many, more_pixels) = shown
    assert 100 * few < many
    assert 0 < 5 * their_pixels < more_pixels
