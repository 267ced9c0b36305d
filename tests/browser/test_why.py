import pytest
from playwright.sync_api import expect

from cclust_viz.topics.why.sections import SECTIONS
from tests.browser.driving import at_step, press, sentence, serious_axe_faults, settle

SPILLS = """() => [...document.querySelectorAll('.cc-sentence, .cc-formulas')]
    .some(box => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1)"""


@pytest.mark.parametrize("section", SECTIONS)
def test_a_clicker_steps_through_typeset_claims_that_fit_the_screen(visit, section):
    page = visit(f"/why?section={section}")
    for step in range(int(page.get_by_test_id("player").get_attribute("data-steps"))):
        press(page, "PageDown", min(step, 1))
        at_step(page, step)
        expect(page.locator(".cc-formulas math").first).to_be_in_viewport(ratio=1)
        assert page.locator(".cc-picture .trace").count()
        assert not page.evaluate(SPILLS), step
    assert not serious_axe_faults(page)


def test_the_clicker_turns_to_the_next_argument_and_present_stays_on(visit):
    page = visit("/why")
    page.get_by_role("button", name="Present").click()
    for key in "End", "PageDown":
        press(page, key)
    expect(sentence(page)).to_contain_text("Stop KwikCluster after r rounds")
    settle(page)
    assert page.get_by_test_id("player").bounding_box()["y"] == 0


def test_a_graph_too_large_for_the_argument_gives_way_to_its_example(visit):
    page = visit("/why?graph=karate")
    expect(page.get_by_role("alert")).to_contain_text("3 to 20 nodes")
    expect(sentence(page)).to_contain_text("here 2.")
    page.get_by_role("radio", name="Misses").click()
    expect(sentence(page)).to_contain_text("of the 33 others")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_the_lesson_and_the_charts_link_to_their_arguments(visit):
    for address, label, section in (
        ("/?section=pivot", "Why?", "triangles"),
        ("/limits", "Why USERM", "sample"),
    ):
        page = visit(address)
        page.get_by_role("link", name=label).click()
        page.wait_for_url(f"**/why?section={section}*")
