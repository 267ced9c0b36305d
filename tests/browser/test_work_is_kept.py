"""Every kind of work against every kind of interruption.

A kind of work is a generator, which does the work in a tab and yields the tab. Resumed, it checks that
nothing was lost, and carries on a little, which only succeeds if the server is in step with the browser.
"""

import os
import re
import sys
from contextlib import ExitStack
from itertools import count

from playwright.sync_api import expect
from streamlit.proto.BackMsg_pb2 import BackMsg

import cclust_viz as cv
from cclust_viz.exercises.catalogue import for_practice
from tests.browser.driving import (
    at_step,
    choose,
    click,
    free_port,
    go_to,
    node,
    paste,
    press,
    sentence,
    serving,
    settle,
    upload,
    use,
)
from tests.browser.test_challenge import ADDRESS as PUZZLE
from tests.browser.test_challenge import expect_answers

KARATE = "/step?graph=karate&algorithm=acc&alpha=0.5&seed=1"
CHAIN = "".join(f"n{i} n{i + 1}\n" for i in range(9_999)).encode()


def is_pressed(page, *names):
    for name in names:
        expect(page.get_by_role("button", name=name)).to_have_attribute("aria-pressed", "true")


def settings(visit):
    page = visit("/step?graph=karate&seed=3")
    box = page.get_by_role("spinbutton", name="Seed")
    for seed in count(77):
        box.fill(str(seed))
        box.press("Enter")
        page.wait_for_url(f"**seed={seed}*")
        settle(page)
        press(page, "End")
        yield page
        expect(box).to_have_value(str(seed))
        expect(page.get_by_test_id("queries")).to_have_text(str(cv.run(cv.load("karate"), seed=seed).queries))


def place_and_score(visit):
    page = visit(KARATE + "&step=1")
    for name in ("Matrix", "Asked only", "Predict"):
        click(page, name)
    for key in ("PageDown", "1"):
        press(page, key)
    while True:
        yield page
        at_step(page, 2)
        is_pressed(page, "Matrix", "Asked only", "Predict")
        expect(page.get_by_test_id("feedback")).to_contain_text("Score: 1 of 1.")
        assert "step=2&view=matrix&show=asked&predict=on" in page.url


def explained_mistake(visit):
    page = visit(KARATE + "&step=24")
    page.get_by_label("Mistakes of").select_option(index=3)
    expect(sentence(page)).to_contain_text("A bad triangle")
    explanation = sentence(page).inner_text()
    while True:
        yield page
        expect(sentence(page)).to_have_text(explanation)


def large_upload(visit):
    page = visit("/graphs")
    upload(page, CHAIN)
    use(page)
    go_to(page, "Compare")
    page.get_by_role("button", name="More").click()
    page.get_by_role("spinbutton", name="Seeds in the charts").fill("10")
    press(page, "Enter")
    press(page, "Escape")
    for seed in count(1):
        yield page
        page.get_by_role("spinbutton", name="Seed", exact=True).fill(str(seed))
        press(page, "Enter")
        page.wait_for_url(re.compile(f"graph=own&own=not-carried.*&seed={seed}&"))
        expect(page.get_by_text("only the charts are shown here")).to_be_visible()


def own_graph_behind_a_gallery_graph(visit):
    page = visit("/graphs")
    upload(page, CHAIN)
    use(page)
    while True:
        choose(page, "Graph", "Star")
        expect(page.get_by_text("In use: Star")).to_be_visible()
        yield page
        expect(page.get_by_text("In use: Star")).to_be_visible()
        choose(page, "Graph", "Your graph")
        expect(page.get_by_text("“mine.csv” is in use on every page")).to_be_visible()
        expect(page.get_by_text("10,000 nodes, 9,999 similar pairs").first).to_be_visible()


def unfinished_import(visit):
    page = visit("/graphs")
    paste(page, "old,text")
    upload(page, b"a,b,0.9\nb,c,0.6\nc,d,0.2\n")
    box = page.get_by_role("spinbutton", name="Threshold")
    for hundredths in count(71):
        box.fill(f"0.{hundredths}")
        box.press("Enter")
        reading = page.get_by_text(f"4 nodes, 1 similar pair; weights from 0.{hundredths} up")
        expect(reading).to_be_visible()
        yield page
        expect(reading).to_be_visible()
        expect(page.get_by_label("Or paste pairs or a matrix")).to_have_value("old,text")


def drawing(visit):
    page = visit("/graphs?mode=draw&graph=triangle")
    node(page, "A").drag_to(page.locator(".cc-board"))
    place = node(page, "A").get_attribute("style")
    click(page, "C and A")
    while True:
        expect(page.get_by_test_id("optimum")).to_have_text("OPT = 0")
        yield page
        expect(page.get_by_test_id("optimum")).to_have_text("OPT = 0")
        expect(node(page, "A")).to_have_attribute("style", place)
        click(page, "Undo")
        expect(page.get_by_test_id("optimum")).to_have_text("OPT = 1")
        click(page, "Redo")


def lesson(visit):
    page = visit("/?section=group")
    click(page, "Next")
    page.wait_for_url("**section=triangle")
    settle(page)
    for item in page.locator(".cc-grouping [role=radiogroup]").all():
        item.get_by_label("Group A").check()
    while True:
        yield page
        expect(page.get_by_test_id("reckoning")).to_contain_text("1 dissimilar pair is together")


def next_puzzle(visit):
    page = visit("/challenge?seed=2")
    click(page, "Next puzzle")
    page.wait_for_url("**seed=3")
    settle(page)
    page.keyboard.type("2AB")
    for asked, letter in enumerate("BCDEFGHIJKL", 1):
        page.keyboard.type(f"1A{letter}2")
        expect(page.get_by_test_id("answers")).to_contain_text(f"A{letter}")
        yield page
        expect(page.get_by_text("Puzzle 3")).to_be_visible()
        expect(page.get_by_test_id("questions-left")).to_have_text(f"{24 - asked} of 24 queries left")
        expect(page.get_by_test_id("groups")).to_contain_text("1: A B")
        is_pressed(page, "2 Group")


def practice(visit):
    page = visit("/practice?exercise=budget&seed=5")
    page.locator("#cc-answer-a").fill(for_practice("budget", 5).parts["a"].answer)
    click(page, "Check")
    for number in count():
        page.locator("#cc-answer-b").fill(f"{number}/")
        yield page
        expect(page.get_by_test_id("verdict-a")).to_contain_text("Right.")
        expect(page.locator("#cc-answer-b")).to_have_value(f"{number}/")


def tightened_optimum(visit):
    page = visit("/graphs?mode=draw&graph=les-miserables")
    page.get_by_role("button", name="Tighten").click()
    proved = page.get_by_text("OPT = 103, proved")
    expect(proved).to_be_visible()
    while True:
        yield page
        assert proved.is_visible()


KINDS = [
    settings,
    place_and_score,
    explained_mistake,
    large_upload,
    own_graph_behind_a_gallery_graph,
    unfinished_import,
    drawing,
    lesson,
    next_puzzle,
    practice,
    tightened_optimum,
]


def reload(page):
    page.reload()


def back_and_forward(page):
    here = page.url.split("?")[0]
    go_to(page, "Limits")
    for move, address in ((page.go_back, here), (page.go_forward, "/limits"), (page.go_back, here)):
        move()
        settle(page)
        assert address in page.url


def another_page(page):
    here = page.title()
    go_to(page, "Step through" if here != "Step through" else "Challenge")
    go_to(page, here)


def disconnection(page):
    page.context.set_offline(True)
    page.evaluate("window.lastSocket.close()")
    expect(page.get_by_test_id("stApp")).not_to_have_attribute("data-test-connection-state", "CONNECTED")
    page.wait_for_timeout(300)
    page.context.set_offline(False)


def test_the_server_counts_on_no_message_that_the_browser_may_drop(visit):
    page, sent = visit("/step?graph=les-miserables"), []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    disconnection(page)
    settle(page)
    assert {len(BackMsg.FromString(frame).rerun_script.cached_message_hashes) for frame in sent} == {0}


def test_every_kind_of_work_outlasts_every_interruption(visit):
    port = free_port()
    command = [sys.executable, "-m", "cclust_viz", "--no-browser", "--port", str(port)]
    # The server forgets a visitor as soon as they are gone, so every disconnection is a long one.
    forgetful = {**os.environ, "STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "0"}
    with ExitStack() as server:
        url, _ = server.enter_context(serving(command, port, env=forgetful))
        works = [kind(lambda address: visit(url + address)) for kind in KINDS]
        pages = [next(work) for work in works]
        for interruption in (disconnection, None, reload, back_and_forward, another_page, None):
            if interruption is None:
                for page in pages:
                    settle(page)
                server.close()
                server.enter_context(serving(command, port, env=forgetful))
            for work, page in zip(works, pages, strict=True):
                try:
                    settle(page)
                    if interruption:
                        interruption(page)
                        settle(page)
                    next(work)
                    expect(page.locator(".cc-warning, .cc-say-error")).to_have_count(0)
                except Exception as error:
                    error.add_note(
                        f"{work.__name__} after {interruption.__name__ if interruption else 'a restart'}"
                    )
                    raise


def test_work_done_while_the_server_is_down_is_kept_and_the_page_says_so(visit):
    port = free_port()
    command = [sys.executable, "-m", "cclust_viz", "--no-browser", "--port", str(port)]
    with serving(command, port) as (url, _):
        player = visit(f"{url}{KARATE}&step=1")
        board = visit(f"{url}/graphs?mode=draw&graph=triangle")
        puzzle = visit(url + PUZZLE)
        puzzle.keyboard.type("ABAC2AC1")
        expect_answers(puzzle, ["AB", "AC"])
    for page in (player, board, puzzle):
        expect(page.get_by_role("alert")).to_contain_text("Your work is safe")
    player.wait_for_timeout(4000)  # Streamlit's own dialog would have covered the page by now.
    press(player, "PageDown", 2)
    click(player, "Forward")
    click(player, "Matrix")
    click(board, "C and A")
    puzzle.keyboard.type("AD")
    for name in "AE":
        puzzle.locator(f"[data-node={name}]").click()
    with serving(command, port):
        for page in (player, board, puzzle):
            settle(page)
            expect(page.get_by_role("alert")).to_have_count(0)
        at_step(player, 4)
        is_pressed(player, "Matrix")
        player.wait_for_url("**step=4&view=matrix*")
        expect(board.get_by_test_id("optimum")).to_have_text("OPT = 0")
        expect_answers(puzzle, ["AB", "AC", "AD", "AE"])
        puzzle.reload()
        expect_answers(puzzle, ["AB", "AC", "AD", "AE"])
        expect(puzzle.get_by_test_id("groups")).to_contain_text("1: A C")
        for page in (player, board, puzzle):
            page.close()
