import pickle
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest

import cclust_viz as cv
from cclust_viz.graphs import records
from cclust_viz.graphs.records import MAX_RECORDS, Records


def graph_of(texts, threshold=0.4, truth=None):
    return Records(texts, truth).graph([f"r{i}" for i in range(len(texts))], threshold)


def test_graph_and_spread_agree_with_exact_fractions(monkeypatch):
    monkeypatch.setattr(records, "_BLOCK_PAIRS", 5000)
    random = np.random.default_rng(0)
    sets = [set(random.zipf(1.4, random.integers(12)).tolist()) for _ in range(150)]
    texts = [" ".join(map(str, words)) for words in sets]
    exact = {
        (u, v): Fraction(len(a & b), len(a | b))
        for (u, a), (v, b) in combinations(enumerate(sets), 2)
        if a and b
    }
    for step in range(21):
        wanted = [list(pair) for pair, overlap in exact.items() if overlap >= Fraction(step, 20)]
        assert graph_of(texts, step * 0.05).edges.tolist() == wanted
    edges, counts = Records(texts).spread()
    assert counts.sum() == 150 * 149 // 2
    assert [counts[step:].sum() for step in range(1, 20)] == [graph_of(texts, edge).m for edge in edges[1:]]


def test_words_ignore_case_punctuation_repeats_and_how_an_accent_is_encoded():
    assert graph_of(["Straße_7, Zoë", "zoe\u0308 STRASSE 7 7", "Strasse 7 Zoe"], 1).edges.tolist() == [[0, 1]]


@pytest.mark.parametrize("texts", [["", "?", ""], ["", "a", "—"], ["a"]])
def test_a_record_without_words_is_similar_to_nothing(texts):
    assert graph_of(texts, 0).m == 0
    assert Records(texts).spread()[1][1:].sum() == 0


def test_records_travel_with_the_graph_and_are_part_of_its_fingerprint():
    same_pairs = [graph_of(["a", "a"]), graph_of(["b", "b"]), graph_of(["a", "a"], truth=["x", "y"])]
    assert len({graph.fingerprint for graph in same_pairs}) == 3
    assert pickle.loads(pickle.dumps(same_pairs[2])).records == Records(("a", "a"), ("x", "y"))
    assert cv.load("karate").records is None


def test_a_truth_with_only_empty_cells_is_no_truth():
    assert Records(["a", "b"], ["", " "]).truth is None


def test_what_is_too_large_is_refused(monkeypatch):
    with pytest.raises(cv.InputError, match="20,001 records; the limit is 20,000"):
        Records(["a"] * (MAX_RECORDS + 1))
    with pytest.raises(cv.InputError, match="characters; the limit"):
        Records(["a" * 1001] * 10_000)
    monkeypatch.setattr(records, "MAX_PAIRS", 5)
    with pytest.raises(cv.InputError, match="Raise the threshold"):
        graph_of(["a"] * 4)
