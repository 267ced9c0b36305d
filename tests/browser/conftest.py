import re
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from cclust_viz.cli import main
from tests.browser.chromium import Profiles, empty, launch_options
from tests.browser.driving import BLANK, PROJECTOR, free_port, running_app, serving, settle

WITH_LONG_TESTS = ("class", "install", "lab", "long_work", "room", "server", "typing", "work_is_kept")


def pytest_itemcollected(item):
    if Path(__file__).parent in item.path.parents:
        item.add_marker(pytest.mark.browser)
        if "site" in item.fixturenames:  # So that it is built once.
            item.add_marker(pytest.mark.xdist_group("site"))


def pytest_collection_modifyitems(items):
    """The files with long tests go first, so that no process is left to run one alone at the end."""
    long_files = [Path(__file__).with_name(f"test_{name}.py") for name in WITH_LONG_TESTS]
    items.sort(key=lambda item: item.path not in long_files)
    items.sort(key=lambda item: "every_interruption" not in item.name)  # It is by far the longest.


@pytest.fixture(scope="session")
def app_url():
    with running_app() as (url, _):
        yield url


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def browser(playwright):
    return playwright.chromium.launch(**launch_options())


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """A course site, with a graph, a link and a lecture of the lecturer's own."""
    folder = tmp_path_factory.mktemp("course")
    (folder / "friends.csv").write_text("Ann,Bo\nBo,<i>Cy</i>\n")
    main(
        [
            "site",
            str(folder / "site"),
            "--lecture",
            str(Path(__file__).with_name("mine.md")),
            "--add",
            str(folder / "friends.csv"),
            "http://x/step?graph=karate&seed=7",
        ]
    )
    return folder / "site"


@pytest.fixture(scope="session")
def site_url(site):
    """It is served under a path, as GitHub Pages would."""
    host = [sys.executable, "-m", "http.server", "--bind=127.0.0.1", str(port := free_port())]
    with serving(host, port, site.parent, quiet=True) as (url, _):
        yield f"{url}/site"


@pytest.fixture(scope="session")
def profiles(playwright, tmp_path_factory):
    return Profiles(playwright, tmp_path_factory)


@pytest.fixture
def visit(app_url, profiles):
    """Opens an address as a new visitor. A script error, crash or request to another host fails the test."""
    contexts, faults, origins = [], [], {app_url, "file://"}
    origins_by_tab, listening = {}, ExitStack()

    def listen(page, event, listener):
        page.on(event, listener)
        listening.callback(page.remove_listener, event, listener)

    def note_origin(frame):
        origins_by_tab.setdefault(frame.page, set()).add("/".join(frame.url.split("/")[:3]))

    def note_request(request):
        if not request.url.startswith(("http://127.0.0.1:", "blob:", "data:", "file:")):
            faults.append(f"request to {request.url}")

    def open_page(
        address, viewport=PROJECTOR, offline=False, reduced_motion="reduce", color_scheme="light", **rare
    ):
        context = profiles.take(rare, in_use=contexts)
        contexts.append(context)
        origins.update(re.findall(r"^http://[^/]+", address))
        context.set_offline(offline)
        page = context.pages[1] if context.pages[1:] else context.new_page()
        page.set_viewport_size(viewport)
        page.emulate_media(reduced_motion=reduced_motion, color_scheme=color_scheme)
        listen(page, "pageerror", lambda error: faults.append(error.stack))
        listen(page, "requestfailed", note_request)
        listen(page, "framenavigated", note_origin)
        if address == BLANK:
            return page
        page.goto(app_url + address if address.startswith("/") else address)
        if not address.startswith("file:"):
            settle(page)
        return page

    yield open_page
    listening.close()
    for context in contexts:
        faults += [
            f"{page.url} crashed" for page in context.pages if page.get_by_test_id("stException").count()
        ]
        empty(context, origins, origins_by_tab)
    assert not faults
