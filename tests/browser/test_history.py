"""Back and Forward, links opened in a tab that already holds work, and what cannot be kept."""

from contextlib import contextmanager, suppress

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.driving import (
    at_step,
    choose,
    click,
    copied_link,
    go_to,
    node,
    paste,
    press,
    running_app,
    sentence,
    settle,
    upload,
    use,
)

PAIRS = "".join(f"{i} {i + 1}\n" for i in range(0, 600, 2)).encode()


def test_lesson_sections_and_puzzles_make_history(visit):
    page = visit("/?section=triangle")
    click(page, "Next")
    at_step(page, 0)
    press(page, "PageDown", 3)
    click(page, "Next")
    page.wait_for_url("**section=questions*")
    page.go_back()
    at_step(page, 3)
    page.go_back()
    expect(page.locator(".cc-grouping")).to_be_visible()
    page.go_forward()
    at_step(page, 3)

    go_to(page, "Challenge")
    for move, puzzle in [("Next puzzle", 2), ("Next puzzle", 3), ("Previous", 2), (None, 3), (None, 2)]:
        click(page, move) if move else page.go_back()
        expect(page.get_by_text(f"Puzzle {puzzle}")).to_be_visible()
        settle(page)


def test_back_after_editing_a_drawing_shows_the_edit(visit):
    page = visit("/graphs?mode=draw&graph=triangle")
    click(page, "Add node")
    settle(page)
    go_to(page, "Step through")
    expect(sentence(page)).to_contain_text("4 nodes")
    go_to(page, "Your graph")
    click(page, "Add node")
    settle(page)
    page.go_back()
    expect(sentence(page)).to_contain_text("5 nodes")
    page.go_back()
    expect(page.get_by_test_id("editor")).to_have_attribute("data-nodes", "5")


def test_a_click_in_draw_keeps_the_graph_that_it_replaces_and_undo_brings_it_back(visit):
    page = visit("/graphs")
    upload(page, PAIRS)
    use(page)
    page.get_by_text("Draw", exact=True).click()
    page.locator(".cc-board").click()
    expect(page.get_by_text("the link carries it")).to_be_visible()
    click(page, "Undo")
    expect(page.get_by_text("The link does not carry your graph")).to_be_visible()

    choose(page, "Graph", "One bad triangle")
    node(page, "A").click()
    node(page, "C").click()
    expect(page.get_by_test_id("optimum")).to_have_text("OPT = 0")
    settle(page)
    choose(page, "Graph", "Earlier 1: 600 nodes")
    expect(page.get_by_text("The link does not carry your graph")).to_be_visible()
    choose(page, "Graph", "Earlier 1: 3 nodes")
    expect(page.get_by_test_id("editor")).to_have_attribute("data-pairs", "3")


def test_after_back_the_graph_on_the_screen_is_the_one_that_other_pages_get(visit):
    page = visit("/graphs")
    paste(page, "a,b\nb,c")
    use(page)
    go_to(page, "Step through")
    choose(page, "Graph", "Star")
    expect(sentence(page)).to_contain_text("10 nodes")
    page.go_back()
    expect(page.get_by_text("The pasted text is in use on every page")).to_be_visible()
    go_to(page, "Compare")
    expect(sentence(page).first).to_contain_text("3 nodes")


def test_a_link_keeps_a_waiting_question_and_the_records_switch(visit):
    page = visit("/step?graph=citations&predict=on")
    click(page, "Records")
    press(page, "PageDown", 2)
    expect(sentence(page).get_by_role("button").first).to_be_visible()
    other = visit(copied_link(page))
    expect(sentence(other)).to_have_text(sentence(page).text_content())
    expect(other.get_by_role("button", name="Records")).to_have_attribute("aria-pressed", "false")
    other.goto(other.url.split("?")[0] + "?graph=citations")
    expect(other.get_by_test_id("records")).to_be_visible()


def test_leaving_a_what_if_returns_to_the_step_and_its_question(visit):
    page = visit("/step?graph=karate&seed=1&predict=on&step=5&question=on")
    question = sentence(page).text_content()
    expect(sentence(page).get_by_role("button").first).to_be_visible()
    click(page, "What if…")
    page.get_by_label("Go back to").select_option(index=0)
    click(page, "Show both endings")
    click(page, "Leave what-if")
    expect(sentence(page)).to_have_count(1)
    at_step(page, 5)
    expect(sentence(page)).to_have_text(question)


def test_a_link_opens_the_same_in_a_tab_that_holds_other_work(visit, app_url):
    page = visit("/step?graph=karate&step=5&view=matrix&predict=on")
    choose(page, "Graph", "Star")
    expect(sentence(page)).to_contain_text("10 nodes")
    press(page, "PageDown")
    page.wait_for_url("**graph=star*step=1*")
    for address in ("/step?algorithm=access", "/step?graph=star&step=3", "/recovery"):
        page.goto(app_url + address)
        settle(page)
        assert copied_link(page) == copied_link(visit(address))
    for _ in range(3):
        page.go_back()
        settle(page)
    at_step(page, 1)


def test_a_link_keeps_the_mistake_being_explained(visit):
    page = visit("/compare?graph=karate&seed=1")
    press(page, "End")
    page.get_by_label("Mistakes of").last.select_option(index=2)
    expect(page.get_by_role("button", name="Back to the result")).to_be_visible()
    assert sentence(visit(copied_link(page))).all_inner_texts() == sentence(page).all_inner_texts()
    expect(visit("/step?graph=triangle&mistake=1-9").get_by_role("alert")).to_contain_text("mistake 1-9")


@pytest.mark.parametrize("state", ["history.state", "null"])  # A browser may drop it.
def test_a_reload_at_once_keeps_the_last_step(visit, state):
    page = visit("/step?graph=karate")
    press(page, "PageDown")
    page.wait_for_url("**step=1&*")
    press(page, "PageDown", 5)
    page.evaluate(f"history.replaceState({state}, '')")
    page.reload()
    settle(page)
    at_step(page, 6)


def test_text_still_being_typed_outlasts_a_reload(visit):
    page = visit("/graphs")
    paste(page, "a,b")
    page.get_by_label("Or paste pairs or a matrix").fill("a,b\nb,c")
    page.reload()
    expect(page.get_by_text("3 nodes, 2 similar pairs").first).to_be_visible()
    expect(page.get_by_label("Or paste pairs or a matrix")).to_have_value("a,b\nb,c")


def test_a_large_graph_opens_in_another_tab_but_not_in_another_browser(visit):
    page = visit("/graphs")
    upload(page, PAIRS)
    use(page)
    link, other = copied_link(page), page.context.new_page()
    other.goto(link)
    expect(other.get_by_text("In use: Your graph, 600 nodes")).to_be_visible()
    expect(visit(link).get_by_role("alert")).to_contain_text("too large to travel in a link")


def test_what_the_browser_refuses_to_keep_is_said_at_once(visit):
    page = visit("/graphs")
    page.evaluate("""() => {
        IDBObjectStore.prototype.put = Storage.prototype.setItem = () => { throw new Error("full"); };
    }""")
    upload(page, PAIRS)
    expect(page.get_by_role("alert").filter(has_text="a reload will lose it")).to_be_visible()
    expect(page.get_by_role("alert").filter(has_text="only what the address holds")).to_be_visible()
    use(page)
    go_to(page, "Step through")
    expect(sentence(page)).to_contain_text("600 nodes")


@contextmanager
def stalled_workers(server):
    for worker in (workers := psutil.Process(server.pid).children()):
        worker.suspend()
    try:
        yield
    finally:
        for worker in workers:
            with suppress(psutil.NoSuchProcess):
                worker.resume()


def test_a_reload_while_the_page_waits_for_a_worker_keeps_the_change_and_a_fragment_may_wait_too(visit):
    with running_app() as (url, server):
        page = visit(f"{url}/step?graph=random&n=20&density=0.01")
        click(page, "Adjust")
        with stalled_workers(server):
            page.get_by_role("spinbutton", name="Nodes").fill("1500")
            press(page, "Enter")
            page.wait_for_function("sessionStorage['cclust-viz:1:unfinished']")
            assert "n=20&" in page.url
            page.reload()
        page.wait_for_url("**n=1500&**")
        expect(sentence(page)).to_contain_text("1,500 nodes")

        projector, student = visit(f"{url}/challenge?view=class&reveal=on"), visit(f"{url}/challenge")
        with stalled_workers(server):
            student.keyboard.type("23\n")
            expect(projector.get_by_text("Drawing…")).to_be_visible()
        expect(projector.get_by_text("The mean cost is")).to_be_visible()
        settle(projector)
        expect(projector.locator(".st-key-cc-unfinished")).to_have_count(0)
