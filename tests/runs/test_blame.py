"""The cost by cause, checked against a count over all pairs that follows the run's events."""

from collections import Counter
from itertools import combinations

import pytest

import cclust_viz as cv
from cclust_viz.algorithms.events import ClusterFormed, Singleton
from cclust_viz.cli import main
from cclust_viz.runs.cost import CAUSES


def blame_by_rounds(run):
    """Blame each mistake on the round in which the first of its nodes leaves, or else on the stop."""
    similar = run.graph.adjacency()
    remaining = set(range(run.graph.n))
    blame = dict.fromkeys(CAUSES, 0)
    for event in run.events:
        if isinstance(event, ClusterFormed):
            cause = "bad triangle"
            cluster = {event.pivot, *event.joined.tolist()}
        elif isinstance(event, Singleton):
            cause = "missed sample"
            cluster = {event.pivot}
        else:
            continue
        remaining -= cluster
        joined = [(u, v) for u, v in combinations(cluster, 2) if not similar[u, v]]
        cut = [(u, v) for u in cluster for v in remaining if similar[u, v]]
        blame[cause] += len(joined) + len(cut)
        if cause == "bad triangle":
            # With the pivot, such a mistake forms a triangle that has exactly two similar pairs.
            for u, v in joined + cut:
                assert sum([similar[u, v], similar[event.pivot, u], similar[event.pivot, v]]) == 2
    blame["stop"] = sum(similar[u, v] for u, v in combinations(remaining, 2))
    return blame


@pytest.mark.parametrize("algorithm", ["acc", "access"])
@pytest.mark.parametrize("budget", [None, 60])
def test_each_mistake_is_blamed_on_the_round_that_made_it(algorithm, budget):
    graph = cv.load("karate")
    totals = Counter()
    for seed in range(20):
        run = cv.run(graph, algorithm, alpha=0.5, seed=seed, budget=budget)
        assert run.blame == blame_by_rounds(run)
        totals.update(run.blame)
    assert all(totals[cause] > 0 for cause in CAUSES)


def test_the_edges_left_are_those_among_the_nodes_that_have_not_left():
    run = cv.run(cv.load("karate"), "acc", seed=1)
    network = run.graph.to_networkx()
    for clusters in range(run.labels.max() + 2):
        remaining = [
            name for name, label in zip(run.graph.nodes, run.labels, strict=True) if label >= clusters
        ]
        assert run.ledger.edges_left(clusters) == network.subgraph(remaining).number_of_edges()


def test_the_command_line_prints_the_cost_and_its_causes(capsys):
    run = cv.run(cv.load("karate"), "acc", seed=1)
    blame = blame_by_rounds(run)
    main(["run", "karate", "--seed=1"])
    printed = capsys.readouterr().out
    assert (
        f"Cost {sum(blame.values())}. Asking nothing and leaving every node alone would cost 78." in printed
    )
    assert "bad triangle {}, missed sample {}, stop {}.".format(*blame.values()) in printed
