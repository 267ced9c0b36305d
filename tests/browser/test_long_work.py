"""Work that takes minutes says how long, ends when nobody wants it, and stays stopped once it is stopped."""

import sys
import time
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.browser.driving import free_port, go_to, serving, settle

TRIALS = "/recovery?section=exact&trials=thorough&count=6&size=100&loners=400"
MANY_RUNS = "/tradeoff?graph=cora&runs=1000"
SEARCH = "/limits?graph=random&n=120&density=0.5&budget=20"
# The server is less patient, and notes in a file how many jobs are under way.
NOTES_ITS_JOBS = """
import pathlib, sys, threading, time
from cclust_viz import cli
from cclust_viz.ui import shared_work
shared_work._PATIENCE = 2
note = pathlib.Path(sys.argv.pop())
def keep_noting():
    while True:
        note.write_text(str(sum(not work.job.over for work in list(shared_work._running.values()))))
        time.sleep(0.1)
threading.Thread(target=keep_noting, daemon=True).start()
cli.main()"""


def until_jobs_number(note, count):
    deadline = time.monotonic() + 60
    while note.read_text() != str(count):
        assert time.monotonic() < deadline
        time.sleep(0.03)


@pytest.fixture
def server(tmp_path):
    """Gives a function that starts or restarts the server and returns its address, and the server's note."""
    port = free_port()
    command = [sys.executable, "-c", NOTES_ITS_JOBS, "--no-browser", f"--port={port}", tmp_path / "jobs"]
    with ExitStack() as running:

        def start():
            running.close()
            return running.enter_context(serving(command, port))[0]

        yield start, tmp_path / "jobs"


def stop(page):
    page.get_by_test_id("stMain").get_by_role("button", name="Stop").click()
    expect(page.get_by_role("button", name="Start again")).to_be_visible()
    settle(page)


def test_long_work_shows_an_estimate_and_lasts_only_while_a_connected_tab_shows_it(browser, server):
    start, note = server
    url = start()
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(url + TRIALS)
        expect(page.get_by_test_id("stProgress")).to_contain_text("so far, and about", timeout=90_000)

        tools = context.new_cdp_session(page)
        tools.send("Debugger.enable")
        tools.send("Debugger.pause")  # As in a frozen background tab, no script runs.
        time.sleep(5)
        until_jobs_number(note, 1)
        tools.send("Debugger.resume")

        page.get_by_role("radio", name="Knit clusters").click()  # Another section of the same page.
        until_jobs_number(note, 0)

        page.goto(url + TRIALS)
        expect(page.get_by_text("Running trials…")).to_be_visible()
        until_jobs_number(note, 1)
        page.close()
        until_jobs_number(note, 0)


def test_stopped_work_stays_stopped_until_it_is_started_again(browser, server):
    start, note = server
    url = start()
    with browser.new_context() as context:
        search = context.new_page()
        search.goto(url + SEARCH)
        settle(search)
        search.get_by_role("button", name="Tighten").click()
        stop(search)
        expect(search.get_by_text("OPT is between")).to_be_visible()
        runs = context.new_page()
        runs.goto(url + MANY_RUNS)
        expect(runs.get_by_text("Making 64,000 runs…")).to_be_visible()
        stop(runs)

        start()
        for page, title in (search, "Limits"), (runs, "Trade-off"):
            for interruption in "the restart", "a reload", "another page":
                if interruption == "a reload":
                    page.reload()
                elif interruption == "another page":
                    go_to(page, "Lesson")
                    go_to(page, title)
                settle(page)
                expect(page.get_by_role("button", name="Start again"), interruption).to_be_visible()
                until_jobs_number(note, 0)

        runs.get_by_role("button", name="Start again").click()
        expect(runs.get_by_text("Making 64,000 runs…")).to_be_visible()
        runs.reload()
        expect(runs.get_by_text("Making 64,000 runs…")).to_be_visible()
