"""A link must keep showing the same run, and NumPy does not promise stable random streams.

If one of these fails, every shared link has changed: restore the streams, and leave the figures alone.
"""

import hashlib
import json
from dataclasses import fields

import numpy as np
import pytest

import cclust_viz as cv
from cclust_viz.algorithms.events import PivotChosen
from cclust_viz.graphs.gallery import GALLERY

OPTIONS = {
    "kwikcluster": {"algorithm": "kwikcluster", "seed": 1},
    "acc": {"algorithm": "acc", "alpha": 0.5, "seed": 2},
    "access": {"algorithm": "access", "alpha": 0.75, "seed": 3},
    "access light": {"algorithm": "access", "alpha": 0.9, "seed": 4, "stop_test": "light"},
    "acr": {"algorithm": "acr", "alpha": 0.75, "seed": 5, "repetitions": 3},
}
# The first pivots, the cost, the questions, and a digest of every event.
TRACES = {
    ("planted", "kwikcluster"): ([4, 13, 15], 13, 41, "75bf744036e3"),
    ("planted", "acc"): ([13, 4, 7], 13, 42, "06cb68a09947"),
    ("planted", "access"): ([13, 3, 9], 11, 46, "bb55ec05fdfa"),
    ("planted", "access light"): ([7, 13], 19, 36, "0bfb4e63c1e9"),
    ("planted", "acr"): ([1, 8, 16], 11, 132, "d39ca317b36c"),
    ("few-large", "kwikcluster"): ([11, 16, 35], 0, 180, "ac7bfaeb35fa"),
    ("few-large", "acc"): ([38, 1, 26], 8, 125, "c2ff7ba2c0b4"),
    ("few-large", "access"): ([38, 24, 3], 8, 151, "e56c86ad4e4b"),
    ("few-large", "access light"): ([29, 14, 36], 8, 186, "943d6008e5c0"),
    ("few-large", "acr"): ([43, 1, 31], 2, 606, "0ba37c1b8c19"),
    ("karate", "kwikcluster"): ([5, 14, 30], 66, 232, "9b35c8b69b08"),
    ("karate", "acc"): ([7, 29, 4], 68, 80, "e7a0e0c1ba59"),
    ("karate", "access"): ([], 78, 25, "964ec6aa129d"),
    ("karate", "access light"): ([11, 33], 166, 71, "dae6fb13f383"),
    ("karate", "acr"): ([6, 18, 1], 76, 507, "06c50b5241a0"),
    ("cora", "kwikcluster"): ([1032, 632, 812], 0, 68864, "479f266900cc"),
    ("cora", "acc"): ([854, 422, 281], 8993, 19307, "1fca58ee8229"),
    ("cora", "access"): ([1770, 1475, 1808], 3585, 41643, "bfe87e65ce57"),
    ("cora", "access light"): ([1539, 1725, 1027], 8304, 34211, "424fb9012bac"),
    ("cora", "acr"): ([252, 589, 1459], 77, 185866, "c6ad5955a85c"),
}
# m, and a digest of the edges.
EDGES = {
    ("planted", 0): (33, "3bf744e827ae"),
    ("planted", 7): (35, "7bb9c8689c0c"),
    ("unequal", 0): (80, "f87d9557b85a"),
    ("unequal", 7): (84, "756331a8e310"),
    ("random", 0): (39, "172e7a21a7f1"),
    ("random", 7): (45, "bf0b42821d8a"),
    ("hidden-cliques", 0): (93, "914cb87f45b4"),
    ("hidden-cliques", 7): (84, "44fa0e1fa2e9"),
    ("hidden-attachments", 0): (270, "9c0e76c5e679"),
    ("hidden-attachments", 7): (270, "9c69fcd0cfb2"),
    ("gym", 0): (493, "dfac4de60188"),
    ("gym", 7): (515, "b71b9142700c"),
    ("cora", 0): (71717, "c56f5b461b5b"),
    ("cora", 7): (71640, "f6efebb6fc4e"),
}


def digest(value):
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:12]


def summary(run):
    trace = [
        [type(event).__name__, *(np.asarray(getattr(event, field.name)).tolist() for field in fields(event))]
        for event in run.events
    ]
    pivots = [event.pivot for event in run.events if isinstance(event, PivotChosen)]
    return pivots[:3], run.cost, run.queries, digest(trace)


@pytest.mark.parametrize(("name", "options"), TRACES)
def test_a_seed_keeps_its_run(name, options):
    assert summary(cv.run(cv.load(name), **OPTIONS[options])) == TRACES[name, options]


def test_a_seed_keeps_its_run_on_a_large_graph():
    """NumPy samples in another way from a population of over 10,000."""
    expected = ([4645, 8517, 1447], 0, 29996, "bebc85c47104")
    assert summary(cv.run(cv.cliques([3000] * 4), "acc", alpha=0.75, seed=6)) == expected


@pytest.mark.parametrize(("name", "seed"), EDGES)
def test_a_seed_keeps_its_graph(name, seed):
    graph = GALLERY[name].build(graph_seed=seed, noise=0.15)
    assert (graph.m, digest(graph.edges.tolist())) == EDGES[name, seed]
