"""What the lesson's fixed text says that its pictures will show."""

import pytest

import cclust_viz as cv
from cclust_viz.graphs.gallery import GALLERY
from cclust_viz.topics.lesson.exhibits import exercise, price_of_questions


def test_the_bad_triangle_cannot_be_grouped_without_a_mistake():
    assert exercise("triangle")["optimum"] == 1


def test_a_sample_misses_and_a_probe_stops_the_run():
    assert cv.run(cv.load("planted"), "acc", alpha=GALLERY["planted"].alpha).blame["missed sample"] > 0
    access = cv.run(cv.load("few-large"), "access", alpha=GALLERY["few-large"].alpha)
    assert access.events[-1].reason == "probe"


@pytest.mark.parametrize("size", [1, 7, 20])
def test_the_price_is_the_last_point_of_its_chart_and_grows_like_n_squared(size):
    sentence, figure, _ = price_of_questions(size)
    nodes, asked = figure.data[1].x, figure.data[1].y
    assert f"On {nodes[-1]:,} nodes in clusters of {size}, KwikCluster asks {asked[-1]:,} " in sentence
    assert asked[-1] / asked[4] == pytest.approx((nodes[-1] / nodes[4]) ** 2, rel=0.02)
