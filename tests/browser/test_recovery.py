import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from cclust_viz.graphs import link
from cclust_viz.graphs.graph import EdgeGraph
from tests.browser.driving import BLANK, PHONE, serious_axe_faults


def open_section(page, title):
    page.get_by_role("radio", name=title).click()


@pytest.mark.xdist_group("site")  # The site's tests leave these slow results in the server's cache.
@pytest.mark.parametrize(
    ("section", "charts", "said"),
    [
        ("knit", 2, "6 of the 66 pairs are dissimilar"),
        ("nearest", 1, "differs from C in"),
        ("difference", 2, "Bound at ε = 0.05"),
        ("exact", 1, "conditions hold for all 3 clusters"),
        ("questions", 1, "more than the 7,140 pairs of this graph"),
        ("defeat", 2, "in 0% of trials. If the cuts are spread evenly, it does so in 100%."),
    ],
)
def test_each_section_opens_complete_and_fits_a_phone(visit, section, charts, said):
    page = visit(f"/recovery?section={section}", viewport=PHONE, color_scheme="dark")
    expect(page.get_by_text(said).first).to_be_visible()
    expect(page.locator("[data-drawn]")).to_have_count(charts)
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")
    assert not serious_axe_faults(page)


def test_nodes_are_selected_by_click_or_keyboard_and_kept_in_the_address(visit):
    page = visit("/recovery?epsilon=0")
    page.locator("[data-name=knit] .point").first.click(force=True)
    expect(page).to_have_url(re.compile("members=1-13"))
    expect(
        page.get_by_text("12 of the 78 pairs are dissimilar (“missing”), and 11 similar pairs leave C")
    ).to_be_visible()

    page.get_by_role("button", name="Choose C").press("Enter")
    page.get_by_role("combobox", name="Members of C").focus()
    page.keyboard.type("36")
    page.get_by_role("option", name="36").wait_for()
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("members=1-13%2C36"))

    again = visit(page.url)
    expect(again.get_by_text("of the 91 pairs")).to_be_visible()
    open_section(again, "Exact recovery")
    expect(again.get_by_text("conditions do not hold for the set C")).to_be_visible()
    expect(again).to_have_url(re.compile("size=12"))


def test_stepping_through_acr_piles_up_the_votes(visit):
    page = visit("/recovery?section=votes")
    player = page.get_by_test_id("player")
    for _ in range(6):
        page.keyboard.press("ArrowRight")
    expect(player).to_have_attribute("data-step", "6")
    expect(page.get_by_test_id("sentence")).to_contain_text("Run 3 votes.")
    # Three tags and a name for each of the 24 nodes, and the heading.
    expect(player.locator(".cc-picture .textpoint")).to_have_count(4 * 24 + 1)
    assert not serious_axe_faults(page)
    page.keyboard.press("End")
    expect(page.get_by_test_id("sentence")).to_contain_text("Equal tags form 3 clusters, at cost")


def test_a_visitors_own_graph_keeps_its_names_as_text(visit):
    names = ["<img src=x>", "![a](http://127.0.0.1:9/a)", "**c**"]
    packed = quote(link.pack(EdgeGraph(3, [(0, 1), (1, 2)], names)))
    page = visit(f"/recovery?graph=own&own={packed}&members=1-3&flaw=node")
    expect(page.get_by_text("the worst member, node <img src=x>, is dissimilar to 1")).to_be_visible()
    page.get_by_role("button", name="Choose C").click()
    expect(page.get_by_test_id("stMultiSelect")).to_contain_text("**c**")


def test_a_long_measurement_can_be_stopped(visit, app_url):
    page = visit(BLANK)
    page.goto(f"{app_url}/recovery?section=exact&graph=cora&trials=thorough")
    page.get_by_test_id("stMain").get_by_role("button", name="Stop").last.click()
    expect(page.get_by_text("Running trials: stopped.")).to_be_visible()
