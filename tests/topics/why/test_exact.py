"""The exact values of the examples, against those in the project's proofs and against real runs."""

import math

import numpy as np
import pytest

import cclust_viz as cv
from cclust_viz.algorithms.acc import ACC
from cclust_viz.algorithms.access import ACCESS
from cclust_viz.algorithms.kwikcluster import KWIKCLUSTER
from cclust_viz.graphs.generators import star
from cclust_viz.mathematics import triangles as exact
from cclust_viz.mathematics.acc_losses import expected_losses
from cclust_viz.runs.run import ScoredRun
from cclust_viz.topics.why import lower
from cclust_viz.topics.why.charts import by_cause, by_round, measure_here
from cclust_viz.topics.why.pictures import fraction
from cclust_viz.topics.why.queries import stages_of
from cclust_viz.topics.why.sample import SampleErrors
from cclust_viz.topics.why.triangles import clique_less_an_edge, likeliest_triangles


def within_noise(value, sample):
    return sample.mean() == pytest.approx(value, abs=4 * sample.std() / math.sqrt(len(sample)))


def test_the_six_nodes():
    triangles, chances = likeliest_triangles(cv.load("six-nodes"))
    assert (triangles[0].tolist(), list(map(fraction, chances))) == ([0, 1, 2], ["5/6"] + ["1/2"] * 4)
    load = exact.loads(triangles, chances)
    assert (max(load, key=load.get), fraction(load[0, 3])) == ((0, 3), "2/3")
    assert [fraction(value) for value in (chances.sum(), load[1, 2] + load[0, 3])] == ["17/6", "17/18"]


def test_florentine_families_and_cliques_less_an_edge():
    assert fraction(likeliest_triangles(cv.load("florentine"))[1].sum()) == "15.201"
    for n in 3, 4, 11, exact.MAX_EXACT_NODES:
        assert likeliest_triangles(clique_less_an_edge(n))[1].sum() == pytest.approx(3 * (n - 2) / n)


def test_a_pairs_load_is_how_often_real_runs_get_it_wrong():
    graph = cv.load("florentine")
    labels = np.array([cv.run(graph, "kwikcluster", seed=seed).labels for seed in range(3000)])
    for (u, v), load in exact.loads(*likeliest_triangles(graph)).items():
        wrong = (labels[:, u] == labels[:, v]) != graph.adjacency()[u, v]
        assert wrong.mean() == pytest.approx(load, abs=4 * 0.5 / math.sqrt(3000))


def test_the_five_nodes():
    losses = expected_losses(cv.load("five-nodes").adjacency(), ACC.settings(5))
    values = [losses.triangles, losses.bases, losses.surpluses, losses.missed, losses.stop, losses.cost]
    assert list(map(fraction, values)) == ["85/36", "5/9", "25/36", "31/72", "49/180", "1103/360"]


@pytest.mark.parametrize(("name", "cost"), [("star", 12.992), ("florentine", 18.173)])
def test_accs_exact_losses_are_those_of_real_runs(name, cost):
    graph = cv.load(name)
    settings = ACC.settings(graph.n)
    losses = expected_losses(graph.adjacency(), settings)
    assert losses.cost == pytest.approx(cost, abs=5e-4)
    runs = measure_here(graph, settings, by_cause)
    for value, cause in (
        (losses.triangles, "bad triangle"),
        (losses.missed, "missed sample"),
        (losses.stop, "stop"),
    ):
        assert within_noise(value, runs[cause])


def test_the_star_on_which_acc_passes_three_opt():
    assert f"{exact.star_triangle_cost(65, 0.5):.3f}" == "197.919"
    losses = expected_losses(star(9).adjacency(), ACC.settings(10))
    assert exact.star_triangle_cost(9, 0.5) == pytest.approx(losses.triangles)


def test_rounds_are_counted_from_a_runs_own_clusters():
    graph = cv.cliques([4, 3, 1, 1])
    for seed in range(10):
        settings = KWIKCLUSTER.settings(graph.n, seed=seed)
        sizes = [len(cluster) for cluster in ScoredRun(graph, settings).clusters]
        counts = by_round(3, graph, settings)
        assert counts["removed"].tolist() == [sum(sizes[:rounds]) for rounds in range(4)]
        assert counts["edges"] == [sum(math.comb(size, 2) for size in sizes[rounds:]) for rounds in range(4)]


def test_the_stages_hold_all_queries_and_the_share_of_edges_before_each_round():
    graph = cv.load("karate")
    for seed in range(10):
        run = ScoredRun(graph, ACCESS.settings(graph.n, alpha=0.9, seed=seed))
        stages = stages_of(run)
        assert sum(stage.queries for stage in stages) == run.queries
        for done, stage in enumerate(stages):
            remaining = graph.to_networkx().subgraph(
                name for cluster in run.clusters[done:] for name in cluster
            )
            assert stage.share == pytest.approx(remaining.number_of_edges() / math.comb(len(remaining), 2))


def test_the_cloud_holds_every_clustering_and_userms_choice():
    graph = cv.load("planted", n=8, clusters=2, noise=0.3)
    errors = SampleErrors(graph, 3)
    assert (len(errors.costs), errors.costs.min()) == (4140, cv.optimum(graph).upper)
    assert round(2 * errors.margin * 28) == 25
    run = cv.run(graph, "userm", budget=28, seed=3)
    together = run.labels[errors.sample.us] == run.labels[errors.sample.vs]
    assert (together != errors.sample.answers).mean() == errors.on_sample[errors.best_fit]
    assert run.cost <= errors.costs[errors.best_fit]


def test_the_hard_graph_has_its_anchors_and_no_mistake_is_needed():
    assert lower.hard_sizes(640, 1280) == (32, 10)
    graph = lower.hard_graph(640, 1280, 0)
    clusters = cv.run(graph, "kwikcluster")
    assert (graph.n, clusters.cost, len(clusters.clusters)) == (640, 0, 32)
    assert min(map(len, clusters.clusters)) >= 10
