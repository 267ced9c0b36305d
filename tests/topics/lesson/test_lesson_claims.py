"""What the lesson's fixed text says that its pictures will show."""

import re

import pytest

import cclust_viz as cv
from cclust_viz.graphs.gallery import GALLERY
from cclust_viz.mathematics.clusterings import partition_count
from cclust_viz.topics.lesson.exhibits import exercise, price_of_queries


def test_the_bad_triangle_cannot_be_grouped_without_a_mistake():
    sentences = [step.sentence for step in exercise("triangle").lanes[0].steps]
    assert [re.search(r"cost is (\d)", sentence)[1] for sentence in sentences] == list("11312")
    assert ["No grouping does better" in sentence for sentence in sentences] == [
        cost == "1" for cost in "11312"
    ]


def test_every_grouping_has_its_step():
    assert len(set(map(tuple, exercise("group").lanes[0].groupings))) == partition_count(6)


def test_sampling_pays_on_the_lessons_graph_and_not_only_on_its_seed():
    table = cv.sweep(cv.load("loners"), ["acc", "kwikcluster"], [GALLERY["loners"].alpha], runs=300)
    for runs in table, table[table.seed == 0]:
        asked = runs.groupby("algorithm").queries.mean()
        assert asked["acc"] < 0.7 * asked["kwikcluster"]


def test_a_probe_stops_the_run():
    access = cv.run(cv.load("few-large"), "access", alpha=GALLERY["few-large"].alpha)
    assert access.events[-1].reason == "probe"


@pytest.mark.parametrize("size", [1, 7, 20])
def test_the_price_is_the_last_point_of_its_chart_and_grows_like_n_squared(size):
    sentence, _, _, figure, _ = price_of_queries(size)
    nodes = figure.data[1].x
    asked = figure.data[1].y
    assert f"On {nodes[-1]:,} nodes in clusters of size {size}, KwikCluster asks {asked[-1]:,} " in sentence
    assert asked[-1] / asked[4] == pytest.approx((nodes[-1] / nodes[4]) ** 2, rel=0.02)
