"""The server's process only answers: large graphs are built, solved, drawn and saved by workers."""

import asyncio
import os
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack

import psutil
import pytest
from playwright.sync_api import expect

from benchmarks.visitor import visiting
from tests.browser.driving import at_step, free_port, running_app, serving

LARGE = "graph=random&n=460&density=0.01"
# Workers are new processes, so they still have what this takes away.
CANNOT_BUILD = """
from cclust_viz import cli
from cclust_viz.runs import run as runs
from cclust_viz.graphs import generators
from cclust_viz.solver import search
from cclust_viz.story import layout
del generators.EdgeGraph, search.Search.__init__, layout._components, runs.ScoredRun.__init__
cli.main()"""


@pytest.fixture(scope="module")
def answering_only():
    port = free_port()
    with serving([sys.executable, "-c", CANNOT_BUILD, "--no-browser", "--port", str(port)], port) as (url, _):
        yield url


@pytest.mark.xdist_group("answering only")  # So that their server is started once.
@pytest.mark.parametrize(
    ("link", "files"),
    [
        ("/step?steer=1:7&", ["More", "Offline player", "Clusters", "Trace"]),
        ("/compare?runs=10&", []),
        ("/tradeoff?runs=10&", []),
        ("/recovery?section=knit&", []),
        ("/recovery?section=nearest&", []),
        ("/graphs?", ["Save", "Graph as GraphML", "Graph as CSV", "Best clusters"]),
    ],
)
def test_a_page_needs_no_large_graph_in_the_server(visit, answering_only, link, files):
    page = visit(answering_only + link + LARGE)
    expect(page.locator(".js-plotly-plot").first).to_be_attached()
    expect(page.get_by_role("alert")).to_have_count(0)
    if files:
        page.get_by_role("button", name=files[0]).click()
    for label in files[1:]:
        with page.expect_download() as download:
            page.get_by_role("button", name=label).click()
        assert download.value.path().stat().st_size > 1000
    page.close()


def test_a_file_that_cannot_be_made_says_why(visit):
    page = visit("/graphs?graph=few-large&large=10&large_size=4000")
    page.get_by_role("button", name="Save").click()
    page.get_by_role("button", name="Graph as CSV").click()
    expect(page.locator(".cc-files").get_by_role("status")).to_contain_text("the limit is 20,000,000")


@pytest.mark.skipif(os.name == "nt", reason="sets a limit on open files")
def test_a_class_fits_although_streamlit_run_starts_with_few_open_files():
    async def whole_class(url):
        async with AsyncExitStack() as present:
            for _ in range(70):
                await (await present.enter_async_context(visiting(url, "/step"))).act()
            return psutil.Process(process.pid).num_fds()

    port = free_port()
    command = f'ulimit -Sn 256 && exec "$0" -m streamlit run app.py --server.port={port}'
    # In a thread, since Playwright may be running an event loop in this one.
    with (
        serving(["sh", "-c", command, sys.executable], port) as (url, process),
        ThreadPoolExecutor() as thread,
    ):
        assert thread.submit(asyncio.run, whole_class(url)).result() > 256


@pytest.mark.skipif(os.name == "nt", reason="sends signals")
def test_the_app_outlives_its_workers_and_ctrl_c_ends_them_all(visit):
    with running_app() as (url, process):
        page, server = visit(f"{url}/step"), psutil.Process(process.pid)
        for worker in server.children():
            worker.kill()
        page.goto(f"{url}/step?graph=karate&step=2")
        at_step(page, 2)
        page.goto(f"{url}/tradeoff?graph=random&n=2500&density=0.5&runs=1000")
        expect(page.get_by_test_id("stProgress")).to_be_visible()
        workers = server.children()
        process.send_signal(signal.SIGINT)
        process.wait(60)
        page.close()
        psutil.wait_procs(workers, 5)
        assert workers
        assert all(not each.is_running() or each.status() == psutil.STATUS_ZOMBIE for each in workers)
