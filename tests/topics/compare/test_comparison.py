import numpy as np

import cclust_viz as cv
from cclust_viz.algorithms.settings import Settings
from cclust_viz.topics.compare.exhibits import causes_figure, runs_figure, verdict, verdict_details
from cclust_viz.topics.compare.paired import PairedRuns, paired_tasks

RACE = [Settings.checked(34, "acc"), Settings.checked(34, "access")]


def made_up(queries, costs):
    return PairedRuns(RACE, np.array(queries), np.array(costs)[..., None] * [1, 0, 0])


def test_paired_runs_are_the_runs_of_each_seed():
    graph = cv.load("karate")
    paired = PairedRuns.of(RACE, [task() for task in paired_tasks(graph, RACE, range(400))])
    run = cv.run(graph, "access", seed=399)
    assert (paired.queries[1, 399], paired.blame[1, 399].tolist()) == (run.queries, list(run.blame.values()))


def test_the_verdict_uses_the_pairing():
    # The runs vary far more than the difference, which is nonetheless steady.
    paired = made_up([[100, 900, 500], [41, 841, 441]], [[0, 90, 30], [9, 99, 39]])
    assert verdict(paired).endswith("ACCESS (α = 0.5) asked 12% fewer questions and made 9 more mistakes.")


def test_the_verdict_says_when_a_difference_is_within_noise():
    paired = made_up([[10, 10, 10], [5, 16, 11]], [[3, 3, 3], [3, 3, 3]])
    assert verdict(paired).endswith("(the difference is within noise) and made exactly as many mistakes.")


def test_a_lane_is_named_with_its_budget_alpha_and_stop_test_everywhere():
    race = [
        Settings.checked(34, "acc", alpha=0.8),
        Settings.checked(34, "kwikcluster", budget=200),
        Settings.checked(34, "access", alpha=0.8, stop_test="light"),
    ]
    names = ["ACC (α = 0.8)", "KwikCluster (budget 200)", "ACCESS (α = 0.8, light test)"]
    paired = PairedRuns.of(race, [task() for task in paired_tasks(cv.load("karate"), race, range(10))])
    figure, table = runs_figure(paired, paired, 0)
    assert all(name in verdict(paired) for name in names)
    assert all(name in verdict_details(paired) for name in names[1:])
    assert [trace.name.split(":")[0] for trace in figure.data[3:6]] == names
    assert table["setting"].unique().tolist() == causes_figure(paired)[1]["setting"].tolist() == names
