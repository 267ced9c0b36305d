"""The options of a run: their defaults, their limits, and how a title names them."""

import re

import pytest

import cclust_viz as cv
from cclust_viz.algorithms.acc import ACC
from cclust_viz.algorithms.access import ACCESS
from cclust_viz.algorithms.acr import ACR
from cclust_viz.algorithms.kwikcluster import KWIKCLUSTER


def test_the_defaults_are_those_of_the_manual():
    settings = ACCESS.settings(10)
    assert (settings.alpha, settings.seed, settings.budget) == (0.5, 0, None)
    assert (settings.stop_test, settings.time_limit) == ("careful", 10)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"colour": "red"}, "There is no option called colour."),
        ({"budget": -1}, "budget must be a whole number from 0 to"),
        ({"alpha": 2}, "alpha must be a number from 0 to 1,"),
        ({"seed": -1}, "seed must be a whole number from 0 to"),
        ({"stop_test": "never"}, "stop_test must be one of careful, light;"),
        ({"repetitions": 0}, "repetitions must be a whole number from 1 to 10,000,"),
        ({"time_limit": -1}, "time_limit must be a number from 0 to 86400,"),
        ({"steered": [3]}, "steered must be a dict {round: node}, not “[3]”."),
        ({"steered": {11: 0}}, "A steered round must be a whole number from 1 to 10,"),
        ({"steered": {1: 10}}, "A pivot's position must be a whole number from 0 to 9,"),
    ],
)
def test_a_refusal_names_the_option_and_its_limits(options, message):
    with pytest.raises(cv.InputError, match=re.escape(message)):
        ACC.settings(10, **options)


def test_a_title_names_only_the_options_that_the_algorithm_uses():
    options = {"alpha": 2 / 3, "stop_test": "light", "budget": 1200, "steered": {1: 0}}
    assert ACCESS.settings(10, **options).title == "ACCESS, α = 0.667, light test, budget 1,200, steered"
    assert ACR.settings(10, **options).title == "ACR, α = 0.667, budget 1,200"
    assert KWIKCLUSTER.settings(10, budget=0).title == "KwikCluster, budget 0"
