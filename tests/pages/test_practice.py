import json

import pytest

from cclust_viz.exercises.catalogue import KINDS, for_practice
from cclust_viz.host.course.plan import PRACTICE_SEEDS
from cclust_viz.story.scene import unpacked_text


def instance(page):
    return json.loads(unpacked_text(page.component("practice/practice")["packed"]["instance"]))


def test_the_address_chooses_the_instance_and_the_button_gives_the_next(open_page):
    page = open_page("/practice?exercise=loads&seed=3")
    assert instance(page)["fingerprint"] == for_practice("loads", 3).fingerprint
    page.click("to")
    assert page.values == {"exercise": "loads", "seed": "4"}
    assert instance(page)["fingerprint"] == for_practice("loads", 4).fingerprint
    page.set("exercise", "stop")
    assert page.values == {"exercise": "stop", "seed": "1"}


def test_a_bad_address_is_told_and_still_gives_an_exercise(open_page):
    page = open_page("/practice?exercise=<b>&seed=-1")
    assert "exercise must be one of trace, miss" in page.alerts
    assert "seed must be a whole number" in page.alerts
    assert (instance(page)["kind"], instance(page)["seed"]) == ("trace", 1)


@pytest.mark.parametrize("kind", KINDS)
def test_the_site_holds_at_least_ten_different_instances(kind):
    assert len({for_practice(kind, seed).fingerprint for seed in PRACTICE_SEEDS}) >= 10
