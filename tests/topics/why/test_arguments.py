import json
import re
from xml.etree import ElementTree

import pytest

import cclust_viz as cv
from cclust_viz.graphs.graph import EdgeGraph
from cclust_viz.topics.why.misses import misses_argument
from cclust_viz.topics.why.rounds import rounds_argument
from cclust_viz.topics.why.sample import sample_argument
from cclust_viz.topics.why.stop import stop_argument
from cclust_viz.topics.why.triangles import triangles_argument

AWKWARD = EdgeGraph(4, [(0, 1), (1, 2), (2, 3)], ["<b>x", r"\frac{", "$y$", "a/b"])
SMALL = [cv.load("triangle"), cv.cliques([3]), cv.cliques([2, 1]), AWKWARD]


@pytest.fixture(autouse=True)
def few_runs(monkeypatch):
    for section in "rounds", "misses", "stop":
        monkeypatch.setattr(f"cclust_viz.topics.why.{section}.RUNS", 20)
    monkeypatch.setattr("cclust_viz.topics.why.triangles._TALLIES", (2, 5, 10))


def arguments(graph, alpha):
    rated = (argue(graph, alpha) for argue in (rounds_argument, misses_argument, stop_argument))
    return [triangles_argument(graph), *rated, sample_argument(graph, 0)]


@pytest.mark.parametrize(("graph", "alpha"), list(zip(SMALL, [0, 1, 0.5, 0.05], strict=True)))
def test_every_claim_has_a_formula_and_real_numbers_on_the_smallest_graphs(graph, alpha):
    for scene in arguments(graph, alpha):
        (lane,) = json.loads(scene.to_json())["lanes"]
        for step in lane["steps"]:
            typeset = " ".join("".join(ElementTree.fromstring(each).itertext()) for each in step["formulas"])
            assert typeset
            assert not re.search(r"\b(nan|inf|None)\b|\\", typeset)
            assert not re.search(r"\b(nan|inf|None)\b", step["sentence"])
            assert "<b>" not in str(json.loads(step.get("chart", "0")))


def test_the_proof_ends_in_the_six_nodes_own_numbers_and_then_the_clique():
    *_, conclusion, clique, _ = triangles_argument(cv.load("six-nodes")).lanes[0].steps
    assert "the mean cost is 17/6, against 3·OPT = 6" in conclusion.sentence
    assert "less one edge" in clique.sentence


def test_nothing_is_called_proved_for_acc():
    for argue in rounds_argument, misses_argument:
        assert "not proved" in argue(cv.load("six-nodes"), 0.5).lanes[0].steps[-1].sentence
