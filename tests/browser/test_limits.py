import re

import pytest
from playwright.sync_api import expect

import cclust_viz as cv
from cclust_viz.algorithms.kwikcluster import KWIKCLUSTER
from cclust_viz.topics.limits.hard_graphs import twins
from tests.browser.driving import PHONE, serious_axe_faults


def test_userm_is_stepped_by_keyboard_to_the_cost_that_the_library_gives(visit):
    page = visit("/limits?graph=florentine&budget=70&seed=3")
    run = cv.run(cv.load("florentine"), "userm", budget=70, seed=3)
    expect(page.get_by_text("OPT = 10, proved")).to_be_visible()
    for said in (
        "The first 8",
        "The sample holds 70",
        "none fits",
        "On the sample, the clustering disagrees with",
        "On the whole graph, USERM gets",
    ):
        page.keyboard.press("ArrowRight")
        expect(page.get_by_test_id("sentence")).to_contain_text(said)
    expect(page.get_by_test_id("cost")).to_have_text(str(run.cost))
    expect(page).to_have_url(re.compile("step=5"))
    assert not serious_axe_faults(page)


def test_the_section_is_kept_in_the_address(visit):
    page = visit("/limits?step=3")
    page.get_by_role("radio", name="Hidden attachments").click()
    differing = twins("attachments", KWIKCLUSTER, 120, 0).differing_pairs
    expect(page.get_by_text(f"They differ in {differing} pairs")).to_be_visible()
    page.get_by_role("radio", name="Measured cost").click()
    expect(page).to_have_url(re.compile("part=measured"))
    expect(visit(page.url).get_by_text("The bound n³/Q has slope −1.")).to_be_visible()


@pytest.mark.parametrize(
    ("address", "charts", "said"),
    [
        ("section=excess", 1, "above OPT, after"),
        ("section=time&largest_n=16", 2, "USERM's search took"),
        ("section=cliques", 2, "both graphs give the same answers"),
        ("section=cliques&part=measured", 1, "slope −0.5"),
        ("section=map&power=1", 1, "the bounds meet"),
    ],
)
def test_each_section_draws_and_fits_a_phone(visit, address, charts, said):
    page = visit(f"/limits?{address}", viewport=PHONE)
    expect(page.get_by_test_id("chart")).to_have_count(charts)
    expect(page.get_by_text(said)).to_be_visible()
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")
    assert not serious_axe_faults(page)
