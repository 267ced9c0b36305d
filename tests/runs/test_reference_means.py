"""The engine against figures from elsewhere: an independent simulation, and the authors' published counts."""

import pytest

import cclust_viz as cv
from cclust_viz.runs.sweep import sweep
from cclust_viz.topics.tradeoff.experiment import published_plan, replications
from tests.measuring import measure

# Cliques, α, runs, and (cost, queries) for KwikCluster, ACC and ACCESS, good to about 6%.
# The small graphs take more runs: ACCESS misses a large clique about once in 100, and that moves its mean.
SIMULATED = [
    ([100] * 10, 0.5, 200, [(0, 5_490), (11, 5_493), (5_470, 5_441)]),
    ([20] + [2] * 20, 0.75, 1000, [(0, 492), (12, 429), (21, 176)]),
    ([16, 12] + [1] * 20, 0.75, 1000, [(0, 304), (0, 195), (10, 129)]),
    ([500] + [2] * 250, 0.75, 40, [(0, 63_995), (216, 27_405), (250, 1_556)]),
    ([4000] + [20] * 300, 0.5, 40, [(0, 918_639), (52_807, 144_757), (56_905, 13_936)]),
    ([30] * 30, 0.5, 200, [(0, 13_920), (3_655, 12_755), (9_465, 6_536)]),
]


@pytest.mark.parametrize(("sizes", "alpha", "runs", "expected"), SIMULATED)
def test_means_match_an_independent_simulation(sizes, alpha, runs, expected):
    table = sweep(cv.cliques(sizes), ["kwikcluster", "acc", "access"], [alpha], runs)
    for (_, rows), figures in zip(table.groupby("algorithm", sort=False), expected, strict=True):
        for ours, theirs in zip((rows.cost, rows.queries), figures, strict=True):
            assert abs(ours.mean() - theirs) <= 0.06 * theirs + 3 * ours.sem()


def test_mean_queries_are_within_three_percent_of_the_published():
    compared = replications(measure(published_plan(runs=100)))
    assert len(compared) == 9
    for each in compared:
        assert abs(each.ours.mean - each.published) <= 0.03 * each.published + each.ours.margin
