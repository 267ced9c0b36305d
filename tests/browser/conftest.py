import re
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import Error, sync_playwright

from cclust_viz.cli import main
from tests.browser.driving import PROJECTOR, free_port, launch_chromium, running_app, serving, settle

# So that a test can cut the connection.
NOTE_SOCKET = """WebSocket = class extends WebSocket {
    constructor(...values) { super(...values); window.lastSocket = this; }
}"""


def pytest_itemcollected(item):
    if Path(__file__).parent in item.path.parents:
        item.add_marker(pytest.mark.browser)
        if "site" in item.fixturenames:  # So that it is built once.
            item.add_marker(pytest.mark.xdist_group("site"))


def pytest_collection_modifyitems(items):
    """The longest goes first, so that no process is left to run it alone."""
    items.sort(key=lambda item: "every_interruption" not in item.name)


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
    return launch_chromium(playwright)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """A course site, with a graph and a link of the lecturer's own."""
    folder = tmp_path_factory.mktemp("course")
    (folder / "friends.csv").write_text("Ann,Bo\nBo,<i>Cy</i>\n")
    main(
        [
            "site",
            str(folder / "site"),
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
    """Emptied and used again. Unlike a private window they keep compiled scripts, which halves a visit."""
    kept = [launch_chromium(playwright, tmp_path_factory.mktemp("profile")) for _ in range(2)]
    for context in kept:
        context.add_init_script(NOTE_SOCKET)
    return kept


def parked(page, origins):
    """Whether the tab could be emptied. Its process stays warm, which saves a third of the next visit."""
    if len(origins) != 1:
        return False
    try:
        page.goto(f"{min(origins)}/_stcore/health")
    except Error:  # The test's own server has gone.
        return False
    page.evaluate("sessionStorage.clear()")
    page.mouse.move(0, 0)
    tools = page.context.new_cdp_session(page)
    tools.send("Page.resetNavigationHistory")
    tools.detach()
    return True


def empty(context, origins, origins_by_tab):
    context.set_offline(False)
    blank, *used = context.pages
    for page in used:
        if not parked(page, origins_by_tab.get(page, ())):
            page.close()
    for origin in origins:
        stored = {"origin": origin, "storageTypes": "cookies,local_storage,indexeddb"}
        context.new_cdp_session(blank).send("Storage.clearDataForOrigin", stored)


@pytest.fixture
def visit(browser, app_url, profiles):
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
        context = next((each for each in profiles if each not in contexts), None)
        if rare or not context:
            context = browser.new_context(**rare)
            context.add_init_script(NOTE_SOCKET)
        contexts.append(context)
        origins.update(re.findall(r"^http://[^/]+", address))
        context.set_offline(offline)
        page = context.pages[1] if context.pages[1:] else context.new_page()
        page.set_viewport_size(viewport)
        page.emulate_media(reduced_motion=reduced_motion, color_scheme=color_scheme)
        listen(page, "pageerror", lambda error: faults.append(error.stack))
        listen(page, "request", note_request)
        listen(page, "framenavigated", note_origin)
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
        empty(context, origins, origins_by_tab) if context in profiles else context.close()
    assert not faults
