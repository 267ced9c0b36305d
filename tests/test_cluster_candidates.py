"""`candidates` in `cv.cluster`: only they are asked about and paid for."""

import pickle
import re
import shutil
from importlib.resources import files
from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cclust_viz as cv
from cclust_viz.algorithms import candidate_residual
from cclust_viz.algorithms.candidate_residual import CandidateResidual
from cclust_viz.algorithms.events import PivotChosen, Stopped, query_count
from cclust_viz.graphs.graph import EdgeGraph
from cclust_viz.runs.accuracy import Accuracy
from tests.strategies import graphs, pivot_options

CITATIONS = files("cclust_viz.graphs") / "cora-records.csv"
RING = [(i, (i + step) % 30) for i in range(30) for step in (1, 2)]


def same_third(a, b):
    return a // 3 == b // 3


def first_fit(nodes, ask, rng):
    while nodes:
        cluster = [nodes[0], *(node for node in nodes[1:] if ask(nodes[0], node))]
        nodes = [node for node in nodes if node not in cluster]
        yield cluster


@given(graphs(), pivot_options, st.sampled_from([None, "acr", "userm", first_fit]), st.booleans())
def test_the_run_is_that_of_a_filter_inside_the_function(allowed, options, other, steer):
    options |= {"algorithm": other or options["algorithm"], "repetitions": 3}
    options |= {"budget": 20 if other == "userm" else None, "steered": {1: allowed.n - 1} if steer else None}
    pairs = {*map(tuple, allowed.edges.tolist())}
    filtered = cv.cluster(range(allowed.n), lambda a, b: (a, b) in pairs and (a * b) % 3 != 1, **options)
    result = cv.cluster(range(allowed.n), lambda a, b: (a * b) % 3 != 1, candidates=pairs, **options)
    assert result.clusters == filtered.clusters
    assert list(result.answers) == [pair for pair in filtered.answers if pair in pairs]


@pytest.mark.parametrize("algorithm", ["kwikcluster", "acc", "access", "acr", "userm", first_fit])
def test_the_budget_and_the_events_count_candidates_only(algorithm):
    batches = []

    def judge(pairs):
        batches.append(pairs)
        return [same_third(*pair) for pair in pairs]

    budget = 40 if algorithm in ("acr", "userm") else 14
    result = cv.cluster(range(30), judge, algorithm, candidates=RING, batch=3, alpha=1, budget=budget)
    asked = [pair for batch in batches for pair in batch]
    assert {*map(frozenset, asked)} <= {*map(frozenset, RING)}
    assert 0 < len(asked) == result.calls <= result.queries <= budget
    assert sum(map(query_count, result.events)) == result.queries
    for event in result.events:
        if isinstance(event, Stopped) and event.reason == "budget":
            assert budget - result.queries < event.wanted <= 4  # An item has four candidates.
    assert "cc-standalone" in pickle.loads(pickle.dumps(result)).to_html()


@pytest.mark.parametrize(
    "candidates",
    [
        [(2, 0), (0, 2), (1, 1)],
        {(0, 2)},
        np.array([[2, 0]], dtype=np.uint8),
        pd.DataFrame({"left": [0], "right": [2]}),
        pd.MultiIndex.from_tuples([(2, 0)]),
    ],
    ids=lambda each: type(each).__name__,
)
def test_ways_to_list_candidates(candidates):
    assert cv.cluster(range(3), lambda a, b: True, candidates=candidates).answers == {(0, 2): True}


def test_candidates_may_come_from_an_iterator():
    assert cv.cluster(range(3), lambda a, b: True, candidates=iter([[0, 2]])).answers == {(0, 2): True}


def test_without_a_candidate_every_item_stays_alone():
    result = cv.cluster(range(3), None, candidates=[], budget=0, answers={(0, 1): True}, progress=id)
    assert (len(result.clusters), result.queries) == (3, 0)


@pytest.mark.parametrize(
    "bad",
    [[(0, 3)], [(-1, 0)], [("a", "b")], [(0, 1.5)], [(0, 1), (2,)], [(0, 1, 2)], [0, 1], np.eye(3) > 0, max],
)
def test_what_is_not_pairs_of_positions_is_refused(bad):
    with pytest.raises(cv.InputError, match="pairs of positions in items"):
        cv.cluster(range(3), None, candidates=bad)


def test_a_budget_that_buys_nothing_is_refused_with_one_that_does():
    with pytest.raises(cv.InputError, match="least budget that can is 4"):
        cv.cluster(range(30), None, candidates=RING, budget=3)
    assert cv.cluster(range(30), same_third, candidates=RING, budget=4).calls == 4


@pytest.mark.parametrize(("budget", "rounds"), [(4, 1), (23, 5), (60, 30)])
def test_a_budget_sets_alpha_for_the_worst_case_among_the_candidates(budget, rounds):
    result = cv.cluster(range(30), same_third, "acc", candidates=RING, budget=budget)
    assert 30**result.alpha == pytest.approx(rounds)
    assert result.events[-1].reason != "budget"


@pytest.mark.parametrize("algorithm", ["kwikcluster", "acc", "access"])
def test_no_round_goes_through_all_the_items(monkeypatch, algorithm):
    """Only listing the nodes that remain takes time for each of them."""
    sizes = []
    listing = CandidateResidual.nodes.fget
    monkeypatch.setattr(candidate_residual, "MOST_NODES_DRAWN_WHOLE", 30)
    monkeypatch.setattr(
        CandidateResidual, "nodes", property(lambda self: sizes.append(len(self)) or listing(self))
    )
    chain = [(i, i + step) for i in range(1198) for step in (1, 2)]
    result = cv.cluster(range(1200), same_third, algorithm, candidates=chain, alpha=1)
    assert sum(isinstance(event, PivotChosen) for event in result.events) > 30
    assert sum(sizes) < 3 * 1200


def test_drawing_only_candidates_has_the_probabilities_of_drawing_all(monkeypatch):
    monkeypatch.setattr(candidate_residual, "MOST_NODES_DRAWN_WHOLE", 0)
    residual = CandidateResidual(30, EdgeGraph(30, RING), 0)
    residual.remove_cluster(np.ones(len(residual.pick_pivot()[1]), dtype=bool))
    remaining = [pair for pair in RING if {*pair} <= {*residual.nodes.tolist()}]
    pairs, counts = np.unique(np.column_stack(residual.draw_pairs(3_000_000)), axis=0, return_counts=True)
    assert pairs.tolist() == sorted(map(sorted, remaining))
    assert counts == pytest.approx(3_000_000 / len([*combinations(range(25), 2)]), rel=0.05)
    others = residual.pick_pivot()[1]
    hits = np.bincount(np.concatenate([residual.draw_sample(6) for _ in range(8000)]))
    assert hits == pytest.approx([8000 * 6 / 24] * len(others), rel=0.1)


@pytest.fixture(scope="module")
def citations():
    return cv.load(CITATIONS, layout="records", columns=["citation"], truth="paper", threshold=0.3)


@pytest.mark.parametrize(("error", "precision", "recall"), [(0, 1, 0.975), (0.01, 0.99, 0.95)])
def test_the_citations_take_a_twentieth_of_the_answers(citations, error, precision, recall):
    papers = np.unique(citations.records.truth, return_inverse=True)[1].tolist()
    found = []
    for seed in range(10):
        random = np.random.default_rng(seed)

        def judge(a, b, random=random):
            return (a == b) != (random.random() < error)

        result = cv.cluster(papers, judge, candidates=citations.edges, seed=seed)
        accuracy = Accuracy.of(citations, result.labels)
        found.append((result.calls, accuracy.precision, accuracy.recall))
    means = np.mean(found, axis=0)
    assert means[0] < 74_000 / 20
    assert means[1] >= precision
    assert means[2] >= recall


def test_the_recipe_in_the_manual(tmp_path, monkeypatch, citations):
    manual = (Path(__file__).parents[1] / "docs" / "cluster.md").read_text(encoding="utf-8")
    recipe = re.search(r"## From a table.*?```python\n(.*?)```", manual, re.DOTALL)[1]
    paper = dict(zip(citations.records.texts, citations.records.truth, strict=True))
    shutil.copy(CITATIONS, tmp_path / "citations.csv")
    monkeypatch.chdir(tmp_path)
    names = {"ask_model": lambda pairs: [paper[a] == paper[b] for a, b in pairs]}
    exec(recipe, names)
    saved = pd.read_csv("clustered.csv")
    accuracy = Accuracy.of(citations, saved["cluster"].to_numpy())
    assert saved["paper"].tolist() == list(citations.records.truth)
    assert names["result"].calls < 74_000 / 20
    assert min(accuracy.precision, accuracy.recall) > 0.95
