"""Teaching a lecture with one clicker, in the app and from the course site."""

import re
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.driving import (
    BLANK,
    PHONE,
    at_step,
    click,
    press,
    running_app,
    sentence,
    serious_axe_faults,
    settle,
)

# What mine.md shows after each press: the stop, and words on the screen.
PATH = [
    (1, "The cost is"),
    (2, "Pivot 17 asks about all 17"),
    (2, "Pivot 17 leaves"),
    (2, "Result: 4 clusters"),
    (3, "The set C is strongly"),
    (3, "Node by node, the set C"),
    (4, "This run makes 5 mistakes"),
    (4, "After that round, the pale nodes"),
    (5, ""),
    (6, "Thank you."),
]


@pytest.fixture(scope="module")
def lecture_url():
    with running_app("--lecture", str(Path(__file__).with_name("mine.md"))) as (url, _):
        yield f"{url}/lectures?lecture=mine"


def shown(page):
    return page.locator(".cc-layer:not([inert])")


def at(page, stop, words=""):
    expect(page.get_by_test_id("stop")).to_have_text(f"{stop} / 6")
    expect(shown(page)).to_contain_text(words)


def teach_and_return(page):
    click(page, "Present")
    for place in PATH:
        at(page, *place)
        press(page, "PageDown")
    for place in reversed(PATH):
        at(page, *place)
        press(page, "PageUp")
    assert page.evaluate("document.fullscreenElement !== null")
    assert "Secret" not in page.content()
    expect(page.get_by_role("alert")).to_have_count(0)


@pytest.mark.xdist_group("lecture")
def test_the_clicker_goes_to_the_end_and_back_in_full_screen(visit, lecture_url):
    teach_and_return(visit(lecture_url))


def test_the_site_teaches_from_a_disk_and_holds_no_notes(visit, site):
    page = visit((site / "lectures.html").as_uri(), offline=True)
    page.get_by_role("link", name="A short lecture").click()
    expect(page.get_by_role("button", name="Speaker’s notes")).to_have_count(0)
    teach_and_return(page)
    press(page, "PageDown")
    at(page, *PATH[1])
    press(page, "s")
    page.get_by_label("Seed").select_option("2")
    expect(page).to_have_url(re.compile("change=.*seed%3D2"))
    for path in site.rglob("*.*"):
        assert not re.search(b"Secret one|Take a vote|show of hands|localhost", path.read_bytes()), path


@pytest.mark.parametrize("lecture", ["1", "2", "3", "4"])
def test_every_screen_of_a_shipped_lecture_fits_the_projector(visit, site_url, lecture):
    page = visit(f"{site_url}/lectures.html?lecture={lecture}")
    click(page, "Present")
    walk = """async () => {
        const faults = [];
        const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
        const place = () => sessionStorage["cclust-viz:1:lecture-place"];
        const press = (key) =>
            document.body.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
        for (let before; place() !== before; ) {
            before = place();
            const layer = document.querySelector(".cc-layer:not([inert])");
            const overflows = layer.scrollHeight > layer.clientHeight + 1;
            if (overflows || document.querySelector("[role=alert]:not(:empty)")) faults.push(before);
            if (!document.querySelector(".cc-ending")) press("End");
            press("PageDown");
            do await painted(); while (document.querySelector("main[data-moving]"));
        }
        return faults;
    }"""
    assert page.evaluate(walk) == []
    expect(shown(page)).to_contain_text("What we know now")


@pytest.mark.xdist_group("lecture")
def test_presses_made_while_stops_load_are_each_taken_once(visit, lecture_url):
    page = visit(BLANK)
    waiting = []
    page.route("**/cclust/stop?*", lambda route: waiting.append(route))
    page.goto(lecture_url)
    at(page, 1)
    press(page, "PageDown", 7)
    press(page, "PageUp")
    expect(page.locator("main[data-moving]")).to_be_attached()
    for route in waiting:
        route.continue_()
    page.unroute("**/cclust/stop?*")
    settle(page)
    at(page, *PATH[6])


@pytest.mark.xdist_group("lecture")
def test_a_change_of_settings_outlasts_a_reload_and_the_lecture_goes_on(visit, lecture_url):
    page = visit(f"{lecture_url}&stop=2")
    click(page, "Settings")
    page.get_by_role("combobox", name="Graph").select_option("karate")
    expect(sentence(page)).to_contain_text("34 nodes")
    seed = page.get_by_role("textbox", name="Seed", exact=True)
    seed.fill("x")
    press(page, "Enter")
    expect(page.get_by_role("alert")).to_contain_text("seed must be a whole number")
    assert not serious_axe_faults(page)
    seed.fill("7")
    press(page, "PageDown", 2)  # Without Enter.
    at_step(page, 2)
    words = sentence(page).inner_text()
    page.reload()
    at(page, 2, words)
    same_run = visit("/step?graph=karate&algorithm=kwikcluster&seed=7&step=2")
    assert sentence(same_run).inner_text() == words
    press(page, "End")
    press(page, "PageDown")
    at(page, *PATH[4])
    press(page, "PageUp")
    at(page, *PATH[3])
    expect(page).to_have_url(re.compile("stop=2&step=14"))
    assert "change" not in dict(parse_qsl(urlsplit(page.url).query))


@pytest.mark.xdist_group("lecture")
def test_the_speakers_window_follows_and_leads_through_reloads(visit, lecture_url):
    page = visit(lecture_url)
    with page.expect_popup() as opened:
        click(page, "Speaker’s notes")
    speaker = opened.value
    expect(speaker.locator("main")).to_contain_text("Secret one.")
    press(speaker, "PageDown")
    at(page, *PATH[1])
    expect(speaker.locator("main")).to_contain_text("This stop should end at 3:00.")
    page.reload()
    speaker.reload()
    expect(speaker.locator("main")).to_contain_text("Secret two.")
    click(page, "Outline")
    click(page, "The class plays")
    expect(speaker.locator("main")).to_contain_text("Next: The end")
    # After a click in the app's own page, the clicker still works.
    shown(page).locator("iframe").content_frame.get_by_text("handed in").first.click()
    press(page, "PageDown")
    at(page, 6)
    page.close()
    expect(speaker.get_by_role("alert")).to_contain_text("lost the lecture")


@pytest.mark.xdist_group("lecture")
def test_end_stays_within_the_stop_and_a_live_page_waits_for_its_server(visit, lecture_url):
    page = visit(BLANK)
    page.route("**/challenge?*", lambda route: route.abort())
    page.goto(f"{lecture_url}&stop=4")
    at(page, *PATH[6])
    press(page, "End")
    at(page, *PATH[7])
    press(page, "PageDown")
    at(page, 5, "The app cannot be reached")
    page.unroute("**/challenge?*")
    expect(shown(page).locator("iframe").content_frame.get_by_text("handed in").first).to_be_visible()


def test_a_stop_that_did_not_load_says_so_and_can_be_tried_again(visit, app_url):
    page = visit(BLANK, PHONE)
    page.route("**/cclust/stop?*", lambda route: route.abort())
    page.goto(f"{app_url}/lectures?lecture=1&stop=7")
    expect(shown(page)).to_contain_text("The app cannot be reached")
    page.unroute("**/cclust/stop?*")
    click(page, "Try again")
    click(page, "Next")
    at_step(page, 1)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_on_a_page_presses_wait_for_the_next_proof_and_skip_none(visit):
    # No other test has worked out the next proof's example on this graph.
    page = visit("/why?section=rounds&graph=random&n=250&graph_seed=77&step=11")
    press(page, "PageDown", 3)
    expect(page).to_have_url(re.compile("section=misses"))
    at_step(page, 2)
    settle(page)
    expect(page).to_have_url(re.compile("section=misses.*step=2"))


def test_on_a_page_the_clicker_reaches_every_view(visit, site_url):
    for address in ("/limits?section=cliques", f"{site_url}/limits.html?section=cliques"):
        page = visit(address)
        press(page, "PageDown", 3)
        expect(page).to_have_url(re.compile("section=attachments.*part=measured"))
        settle(page)
        press(page, "PageUp", 2)
        expect(page).to_have_url(re.compile("section=cliques.*part=measured"))
