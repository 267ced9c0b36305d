import json
import re
from itertools import combinations

from playwright.sync_api import expect

from cclust_viz.runs.optimum import quick_bracket
from cclust_viz.topics.challenge.puzzle import Puzzle
from tests.browser.driving import BLANK, PHONE, serious_axe_faults, settle

ADDRESS = "/challenge?n=12&noise=0.15&budget=24&seed=2"
GRAPH = Puzzle(12, 0.15, 24, 2).graph
PAIRS = ["".join(pair) for pair in combinations(GRAPH.nodes, 2)]


def expect_answers(page, asked):
    network = GRAPH.to_networkx()
    similar, different = (
        " ".join(pair for pair in asked if network.has_edge(*pair) == wanted) or "none yet"
        for wanted in (True, False)
    )
    expect(page.get_by_test_id("answers")).to_have_text(f"Similar {similar}Not similar {different}")
    expect(page.get_by_test_id("questions-left")).to_have_text(f"{24 - len(asked)} of 24 queries left")


def test_a_whole_game_by_keyboard_and_another_try(visit):
    page = visit(ADDRESS)
    page.keyboard.type("".join(PAIRS[:30]))
    expect_answers(page, PAIRS[:24])
    expect(page.get_by_text("No queries are left")).to_be_visible()

    best = quick_bracket(GRAPH)
    page.keyboard.type("2" + "".join(first + other for first, *others in best.clusters for other in others))
    assert not serious_axe_faults(page)
    page.keyboard.type("3\n")
    expect(page.get_by_test_id("verdict")).to_have_text(re.compile(f"Your cost is {best.upper}. That is OPT"))
    expect(page.get_by_test_id("scores")).to_contain_text("KwikCluster")
    settle(page)
    pieces = """plot => plot.data.filter(({name}) => name === "cut" || name === "joined")
        .flatMap(({x}) => x).reduce((sum, x) => sum + (x === null ? -1 : 1), 0)"""
    assert page.locator(".cc-board .js-plotly-plot").evaluate(pieces) == 16 * best.upper
    assert not serious_axe_faults(page)

    page.reload()
    expect(page.get_by_test_id("scores")).to_contain_text("24 of 24")
    page.get_by_role("button", name="Try this puzzle again").click()
    expect_answers(page, [])


def test_arrows_move_round_the_ring_and_enter_taps(visit):
    page = visit(ADDRESS)
    page.locator("[data-node=A]").focus()
    for key in ("Enter", "Escape", "ArrowLeft", "Enter", "ArrowRight", "ArrowRight", "Space"):
        page.keyboard.press(key)
    expect_answers(page, ["BL"])
    expect(page.get_by_role("button", name="B, alone, not similar to L")).to_be_focused()


def test_quick_taps_on_a_phone_all_count(visit):
    page = visit(ADDRESS, viewport=PHONE, has_touch=True, is_mobile=True, color_scheme="dark")
    boxes = {name: page.locator(f"[data-node={name}]").bounding_box() for name in GRAPH.nodes}
    for box in boxes.values():
        assert box["width"] >= 44
        assert box["x"] + box["width"] <= PHONE["width"]
        assert box["y"] + box["height"] <= PHONE["height"]
    for name in "".join(PAIRS[:20]) + "BA":
        page.touchscreen.tap(boxes[name]["x"] + 22, boxes[name]["y"] + 22)
    expect_answers(page, PAIRS[:20])

    page.get_by_role("button", name="Group by answers").tap()
    expect(page.get_by_test_id("groups")).to_contain_text("1: A B C D E I J")
    for name in "AC":
        page.locator(f"[data-node={name}]").tap()
    expect(page.get_by_test_id("groups")).to_contain_text("1: A B D E I J")
    page.get_by_role("button", name="Undo").tap()
    expect(page.get_by_test_id("groups")).to_contain_text("1: A B C D E I J")
    assert not serious_axe_faults(page)


def test_a_copied_link_gives_the_puzzle_without_the_progress(visit):
    page = visit("/challenge?kind=mixed")
    page.keyboard.type("ABAC")
    expect_answers(page, ["AB", "AC"])
    page.get_by_role("button", name="Copy link").click()
    classmate = visit(page.get_by_label("Link", exact=True).input_value())
    expect_answers(classmate, [])
    classmate.keyboard.type("".join(PAIRS[11:21]))
    expect_answers(classmate, PAIRS[11:21])


def test_each_puzzle_keeps_its_own_progress_and_tabs_share_it(visit):
    page = visit(ADDRESS)
    page.keyboard.type("AB")
    page.get_by_role("button", name="Next puzzle").click()
    expect(page).to_have_url(re.compile("seed=3"))
    expect_answers(page, [])
    tabs = [page, page.context.new_page()]
    for tab in tabs:
        tab.goto(page.url.split("/challenge")[0] + ADDRESS)
        expect_answers(tab, ["AB"])
    tabs[1].keyboard.type("AC")
    expect_answers(page, ["AB", "AC"])


def test_the_browser_is_sent_only_the_answers_paid_for(visit, app_url):
    page, frames = visit(BLANK), []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
    page.goto(app_url + ADDRESS)
    settle(page)
    page.keyboard.type("AC")
    expect_answers(page, ["AC"])
    text = b"".join(frames).decode("latin-1")
    starts = [found.start() for found in re.finditer(r'\{"module": ?"challenge/challenge"', text)]
    sent = [json.JSONDecoder().raw_decode(text, start)[0]["data"] for start in starts]
    public = {"puzzle": "12/0.15/24/2", "names": GRAPH.nodes, "budget": 24, "result": None}
    assert sent[0] == {**public, "asked": [], "answers": []}
    assert sent[-1] == {**public, "asked": [[0, 2]], "answers": [True]}


def test_damaged_progress_starts_afresh(visit):
    page = visit(ADDRESS)
    for stored in ("{", '{"asked": [[0, 99]], "labels": []}'):
        page.evaluate("text => localStorage.setItem('cclust-viz:challenge:12/0.15/24/2', text)", stored)
        page.reload()
        expect_answers(page, [])
