import cclust_viz as cv
from cclust_viz.algorithms.acc import ACC
from cclust_viz.algorithms.access import ACCESS
from cclust_viz.algorithms.kwikcluster import KWIKCLUSTER
from cclust_viz.story.race import lane_marks
from cclust_viz.topics.compare.exhibits import causes_exhibit, runs_exhibit
from cclust_viz.topics.compare.trials import paired_trials
from tests.measuring import made_up, measure

RACE = [ACC.settings(34), ACCESS.settings(34)]


def verdict(queries, costs):
    """Return the headline of a race in which each lane had the given queries and costs, seed by seed."""
    lanes = [made_up(one, queries=q, cost=c) for one, q, c in zip(RACE, queries, costs, strict=True)]
    return runs_exhibit(lanes, [made_up(one, queries=[0], cost=[0]) for one in RACE]).headline


def test_paired_runs_are_the_runs_of_each_seed():
    graph = cv.load("karate")
    ((_, access),) = measure([paired_trials(graph, RACE, range(400))])
    run = cv.run(graph, "access", seed=399)
    expected = {"queries": run.queries, "cost": run.cost, **run.blame}
    assert {name: values[399] for name, values in access.columns.items()} == expected


def test_the_verdict_uses_the_pairing():
    # The runs vary far more than the difference, which is nonetheless steady.
    headline = verdict([[100, 900, 500], [41, 841, 441]], [[0, 90, 30], [9, 99, 39]])
    assert (
        headline
        == "On average over 3 seeds, ACCESS asked 12% fewer queries than ACC, and made 9 more mistakes."
    )


def test_the_verdict_says_when_a_difference_is_within_noise():
    headline = verdict([[10, 10, 10], [5, 16, 11]], [[3, 3, 3], [3, 3, 3]])
    assert headline.endswith(
        "neither clearly more nor clearly fewer queries than ACC, and made exactly as many mistakes."
    )


def test_the_verdict_gives_no_percentage_of_nothing():
    assert "asked 4 more queries than ACC, and made 1 fewer mistake." in verdict(
        [[0, 0], [4, 4]], [[3, 3], [2, 2]]
    )
    assert "asked 100% fewer queries" in verdict([[4, 4], [0, 0]], [[3, 3], [3, 3]])


def test_no_cause_has_the_colour_of_a_lane():
    race = [KWIKCLUSTER.settings(34), *RACE]
    *causes, _ = causes_exhibit(measure([paired_trials(cv.load("karate"), race, range(2))])[0]).figure.data
    lane_colours = {mark.colour for mark in lane_marks(race + race[:1])}
    assert len(lane_colours) == 4
    assert lane_colours.isdisjoint(bar.marker.color for bar in causes)


def test_a_lane_is_named_with_its_settings_and_the_verdict_leaves_out_a_common_alpha():
    race = [
        ACC.settings(34, alpha=0.8),
        KWIKCLUSTER.settings(34, budget=200),
        ACCESS.settings(34, alpha=0.8, stop_test="light"),
    ]
    names = ["ACC (α = 0.8)", "KwikCluster (budget 200)", "ACCESS (α = 0.8, light test)"]
    many, one = measure([paired_trials(cv.load("karate"), race, range(seeds)) for seeds in (10, 1)])
    headline, _, details, figure, table = runs_exhibit(many, one)
    assert all(name in headline for name in ["ACC,", "KwikCluster (budget 200)", "ACCESS (light test)"])
    assert all(name in details for name in names[1:])
    assert [trace.name.split(":")[0] for trace in figure.data[3:6]] == names
    assert table["setting"].unique().tolist() == causes_exhibit(many).table["setting"].tolist() == names
