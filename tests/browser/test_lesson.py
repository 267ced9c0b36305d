from playwright.sync_api import expect

from cclust_viz.topics.lesson.text import sections
from tests.browser.driving import at_step, press, serious_axe_faults, settle


def test_it_begins_with_two_citations_and_a_question(visit):
    page = visit("/")
    page.get_by_role("button", name="The same paper").click()
    expect(page.get_by_text("They cite different papers")).to_be_visible()


def test_grouping_counts_the_disagreements(visit):
    page = visit("/?section=group")
    expect(page.get_by_test_id("reckoning")).to_contain_text("the cost is 8")
    for group, animals in {"A": ["Cat", "Lion", "Tiger"], "B": ["Dog", "Fox", "Wolf"]}.items():
        for animal in animals:
            page.get_by_role("radiogroup", name=animal).get_by_label(f"Group {group}").check()
    expect(page.get_by_test_id("reckoning")).to_have_text(
        "2 similar pairs are apart: the cost is 2. No grouping does better."
    )


def test_next_walks_through_every_section(visit):
    page = visit("/")
    for name, section in sections().items():
        if name != "same":
            page.get_by_role("button", name="Next", exact=True).click()
        expect(page.get_by_role("heading", name=section.title)).to_be_visible()
        settle(page)
        expect(page.locator(".js-plotly-plot").first).to_be_visible(visible=name != "same")
        if page.get_by_test_id("player").count():
            at_step(page, 0)
            press(page, "PageDown")
            at_step(page, 1)
        assert serious_axe_faults(page) == [], name


def test_a_section_leads_to_the_page_that_goes_deeper(visit):
    page = visit("/?section=pivot&step=5")
    page.get_by_role("link", name="Go deeper").click()
    page.wait_for_url("**/step?graph=karate&algorithm=kwikcluster*")
    expect(page.get_by_test_id("sentence")).to_contain_text("34 nodes with 78 similar pairs")


def test_a_clicker_turns_the_sections_where_it_cannot_step(visit):
    page = visit("/?section=triangle")
    for keys, section in [(["PageDown"], "pivot"), (["End", "PageDown"], "questions"), (["PageUp"], "pivot")]:
        for key in keys:
            press(page, key)
        expect(page.get_by_role("heading", name=sections()[section].title)).to_be_visible()
        settle(page)
