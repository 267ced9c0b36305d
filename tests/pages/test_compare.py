import re

import pytest


@pytest.mark.parametrize(
    ("example", "finding"),
    [
        ("ACCESS saves nothing", r"ACCESS asked \d+% more queries"),
        ("The light test stops too soon", r"light test\) asked \d+% fewer queries than ACC, and made \d\d"),
    ],
)
def test_each_example_shows_what_its_name_says(open_page, example, finding):
    page = open_page("/compare")
    assert re.search(r"ACCESS asked [5-9]\d% fewer queries", page.text)
    page.set("preset", example)
    assert re.search(finding, page.text)
    assert page.widget("preset").value == example


def test_the_slider_shows_only_while_some_run_takes_its_alpha(open_page):
    page = open_page("/compare?a=kwikcluster&b=acc&alpha=0.3&runs=10")
    assert page.widget("alpha").value == 0.3
    page.set("b_alpha", 0.9)
    assert page.widget("alpha") is None
    page.set("c", "access")
    assert page.scene["lanes"][2]["title"] == "ACCESS, α = 0.3"


def test_a_link_may_name_the_last_chart_but_no_later_step(open_page):
    page = open_page("/compare?graph=triangle&runs=10")
    last = len(page.scene["frames"]) + len(page.component("player/many-seeds")["data"]["steps"])
    assert not open_page(f"/compare?graph=triangle&runs=10&step={last}").alerts
    assert "step must be" in open_page(f"/compare?graph=triangle&runs=10&step={last + 1}").alerts
