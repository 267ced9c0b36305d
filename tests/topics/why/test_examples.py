"""The examples beside the proofs: what their sentences say, against their pictures and against real runs."""

import json
import math
import re
from functools import cache

import numpy as np
import pytest

import cclust_viz as cv
from cclust_viz.algorithms.events import ResidualProbed, RunTagged
from cclust_viz.graphs.graph import EdgeGraph
from cclust_viz.proofs.glossary import glossary
from cclust_viz.proofs.proof import ORDER, facts
from cclust_viz.topics.why import votes
from cclust_viz.topics.why.examples import EXAMPLES
from cclust_viz.topics.why.notes import notes_html

GRAPHS = {
    "triangle": cv.load("triangle"),
    "clique": cv.cliques([7]),
    "one pair": cv.cliques([2, 1, 1, 1, 1]),
    "awkward names": EdgeGraph(4, [(0, 1), (1, 2), (2, 3)], ["<b>x", r"\frac{", "$y$ @9", "*a* [union]"]),
    "star": cv.load("star", leaves=7),
}
CASES = list(zip(GRAPHS, [0, 1, 0.9, 0.05, 0.6], strict=True))


@pytest.fixture(autouse=True)
def few_runs(monkeypatch):
    monkeypatch.setattr("cclust_viz.topics.why.charts.RUNS", 30)


@cache
def opening(name):
    return EXAMPLES[name].opening()


def build(name, graph, alpha):
    example = EXAMPLES[name]
    settings = {"alpha": None if example.alpha is None else alpha, "seed": example.seed}
    settings["graph"] = graph if example.graph else None
    return example.build(**{key: value for key, value in settings.items() if value is not None})


def said(argument, key):
    return argument.examples[key].sentence


def number_after(words, sentence):
    return float(re.search(rf"{re.escape(words)}([\d,]*\.?\d+)", sentence)[1].replace(",", ""))


def traces(argument, key):
    return json.loads(argument.examples[key].charts[-1])["data"]


@pytest.mark.parametrize(("graph", "alpha"), CASES)
@pytest.mark.parametrize("name", [name for name in ORDER if EXAMPLES[name].graph or name == "knit"])
def test_every_step_has_real_numbers_on_the_smallest_graphs_and_names_stay_text(name, graph, alpha):
    (lane,) = json.loads(build(name, GRAPHS[graph], alpha).scene().to_json())["lanes"]
    for step in lane["steps"]:
        assert not re.search(r"\b(nan|inf|None)\b|np\.", step["sentence"])
        assert "<b>x" not in step["example"] + str([json.loads(chart) for chart in step.get("charts", [])])


@pytest.mark.parametrize("name", ORDER)
def test_an_opening_example_has_letters_that_are_no_symbols_and_its_own_words_for_each_numbered_line(name):
    argument = opening(name)
    scene = argument.scene()
    symbols = set(re.findall(r"<mi[^>]*>([A-Z])</mi>", json.dumps(scene.proof)))
    assert all(re.fullmatch("[A-Z]", node) for node in scene.graph.nodes)
    assert symbols.isdisjoint(scene.graph.nodes)
    assert argument.proof.numbers.keys() <= argument.examples.keys()
    assert max(len(step.sentence) for step in argument.examples.values()) <= 230


@pytest.mark.parametrize("name", ["rounds", "misses", "stop"])
def test_a_bound_on_lost_edges_opens_below_the_edges_and_says_so_if_it_is_not(name):
    assert number_after("at most ", said(opening(name), 0)) < opening(name).graph.m
    assert "says nothing" not in said(opening(name), 0)
    sparse = build(name, GRAPHS["star"], 0.5)
    assert number_after("at most ", said(sparse, 0)) >= sparse.graph.m or name == "rounds"
    assert ("says nothing" in said(sparse, 0)) == (
        number_after("at most ", said(sparse, 0)) >= sparse.graph.m
    )


@pytest.mark.parametrize("name", ["guarantee", "queries", "sample"])
def test_a_bound_that_needs_a_large_graph_opens_on_a_chart_that_agrees_with_its_sentence(name):
    sentence = said(opening(name), 0)
    curve = traces(opening(name), 0)[0]
    share = curve["y"][curve["x"].index(number_after("With ", sentence))]
    assert number_after("the bound is ", sentence) == pytest.approx(100 * share, abs=0.5)
    assert share < 0.5


def test_the_numbers_of_the_five_nodes_are_those_of_the_proof():
    argument = opening("guarantee")
    assert "(1 + 5/6 + 1/2)/5 = 7/15" in said(argument, "cost")
    assert "three bases of 1/10, and a surplus of 1/6. The bound 2g(w)/k allows 1/5." in said(
        argument, "surplus"
    )
    assert "85/36 in expectation. That is three times 5/9 in bases, and 25/36" in said(argument, "split")
    assert f"it pays {2 / (math.sqrt(math.e) - 1):.2f}" in said(argument, "price")
    assert "1103/360. The theorem allows 54.6" in said(argument, "acc")  # 6 + (3.291 + 2·ln 2)·10 + 5/e
    base, surplus = traces(argument, "surplus")
    assert np.add(base["y"], surplus["y"]) == pytest.approx([1 / 5, 1 / 6, 1 / 10])


def test_the_bounds_on_karate_have_the_values_worked_out_by_hand():
    # At α = ½: n = 34, R = 6, D = √33 and ln n = 3.5264.
    karate = cv.load("karate")
    misses = build("misses", karate, 0.5)
    assert traces(misses, "total")[0]["x"] == pytest.approx([12.68, 245.57, 264.66], abs=0.02)
    assert number_after("The theorem allows ", said(misses, "theorem")) == 268
    _, light, _, careful = traces(build("stop", karate, 0.5), "careful")[0]["x"]
    assert (light, careful) == pytest.approx((897.36, 254.47), abs=0.02)
    # S = 6 and P = ⌈561/56.22⌉ = 10.
    assert number_after("the theorem allows ", said(build("queries", karate, 0.5), 0)) == 34 * 16 + 4 * 44


@pytest.mark.parametrize("graph", [cv.load("florentine"), cv.load("planted"), GRAPHS["star"]], ids=repr)
@pytest.mark.parametrize("name", ["triangles", "guarantee"])
def test_every_shaded_triangle_is_bad_and_a_charged_pair_lies_opposite_its_pivot(name, graph):
    argument = build(name, graph, 0.5)
    for key, step in argument.examples.items():
        for triangle in (triangle for mark in step.highlights or () for triangle in mark.triangles):
            assert graph.adjacency()[np.ix_(triangle, triangle)].sum() == 4
            if key in ("charge", "wrong", "price"):
                ((kind, ((u, v),)),) = step.pairs.items()
                assert sorted([u, v, *step.nodes["pivot"]]) == triangle
                assert graph.adjacency()[u, v] == (kind == "cut")


@pytest.mark.parametrize(("graph", "alpha"), CASES)
def test_a_sample_is_said_to_hit_only_if_the_picture_shows_a_neighbour_in_it(graph, alpha):
    argument = build("misses", GRAPHS[graph], alpha)
    step = argument.examples[1]
    sample = step.highlights[0].nodes
    assert len(sample) == math.ceil((argument.graph.n - 1) ** alpha) == number_after("s=", step.sentence)
    assert ("so the pivot hits" in step.sentence) == argument.adjacency[step.nodes["pivot"][0], sample].any()
    exact, bound, _ = traces(argument, "round")
    assert max(exact["y"]) <= number_after("D/e=", said(argument, "round")) + 0.005
    assert max(bound["y"]) <= number_after("D/e=", said(argument, "round")) + 0.005


@pytest.mark.parametrize(("graph", "alpha"), CASES)
def test_probes_are_described_only_where_access_makes_them(graph, alpha):
    argument = build("stop", GRAPHS[graph], alpha)
    first = cv.run(GRAPHS[graph], "access", alpha=alpha).events[0]
    if isinstance(first, ResidualProbed):
        assert f"may make {first.allowed} probes" in said(argument, 2)
        assert ("none finds" in said(argument, 2)) != first.answers.any()
    else:
        assert "before any probe" in said(argument, 2)
        assert "makes no probe" in said(argument, "probe")


@pytest.mark.parametrize("name", ["rounds", "misses"])
def test_measured_curves_keep_the_bounds_that_are_drawn_with_them(name):
    measured, at_least = traces(opening(name), "removed")
    assert (np.add(measured["y"], measured["error_y"]["array"]) >= at_least["y"]).all()


def test_the_knit_example_counts_its_own_graph():
    argument = opening("knit")
    inside = argument.adjacency[:8, :8].sum() // 2
    assert (28 - inside, argument.adjacency[:8, 8:].sum()) == (2, 2)
    assert "ε = 1/14" in said(argument, 2)
    assert number_after("at most ", said(argument, 0)) == round(1.5 + 2 * math.sqrt(11) / math.e, 1)
    # KwikCluster with the pictured order gives the cluster that the sentence describes.
    run = cv.run(argument.graph, "kwikcluster", steered={1: 9, 2: 0})
    assert len(set(np.flatnonzero(run.labels == run.labels[0])) ^ set(range(8))) == 3
    assert said(argument, "hit").endswith("is 3.")


@pytest.mark.parametrize("seed", range(4))
def test_the_votes_are_those_of_a_real_run_that_meets_the_conditions(seed):
    argument = votes.votes_argument(seed)
    assert len(votes.MEMBERS) > 10 * 16 ** (1 - votes.ALPHA)
    assert (argument.graph.degrees()[votes.MEMBERS] >= 0.9 * 13).all()
    run = cv.run(argument.graph, "acr", alpha=votes.ALPHA, seed=seed)
    tags = [event.tags[4] for event in run.events if isinstance(event, RunTagged)]
    with_z, others = traces(argument, "majority")
    assert with_z["x"] == [number for number, tag in enumerate(tags, 1) if tag == 0]
    assert len(with_z["x"]) + len(others["x"]) == len(tags) == 31
    assert f"in {tags.count(0)} runs" in said(argument, "majority")
    assert ("recovers C exactly" in said(argument, "theorem")) == (argument.graph.nodes[:14] in run.clusters)


def test_the_small_algorithm_of_the_lower_bound_has_the_averages_worked_out_by_hand():
    argument = opening("lower")
    assert traces(argument, "queries")[0]["x"] == [1, 2, 2, 2, 2]
    assert traces(argument, "average")[0]["x"] == [0, 0, 0, 4, 4]
    assert "the average is 1.60. The proof promises 0.56" in said(argument, "node")
    measured, guarantee, lower = traces(argument, "theorem")
    assert lower["y"][1] == pytest.approx(752.94, abs=0.01)
    assert (np.less(lower["y"], measured["y"]) & np.less(measured["y"], guarantee["y"])).all()


def without_tags(html):
    return re.sub("<[^>]*>", "", html)


def test_the_notes_hold_every_line_fact_and_term_and_their_links_lead_somewhere():
    arguments = list(map(opening, ORDER))
    html = notes_html(arguments)
    text = without_tags(html)
    places = set(re.findall(r' id="([^"]+)"', html))
    assert set(re.findall(r'href="#([^"]+)"', html)) <= places
    assert {f"term-{key}" for key in glossary()} <= places
    assert html.count('class="cc-fact"') == len(facts()) - 1  # The opening introduces the poster.
    for argument in arguments:
        proof = argument.proof
        assert proof.theorem_html() in html
        for line in proof.lines.values():
            assert without_tags(proof.html(line.says)) in text
            assert without_tags(proof.html(line.because)) in text
        step = int(re.findall(rf"section={proof.name}&amp;step=(\d+)", html)[-1])
        assert argument.scene().lanes[0].steps[step].example == argument.figure().lanes[0].steps[0].example
