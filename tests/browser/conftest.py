import re
import sys
from collections import defaultdict
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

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


@pytest.fixture(scope="session")
def app_url():
    with running_app() as (url, _):
        yield url


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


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
def spare_contexts():
    """By their options. One that has been emptied keeps its compiled scripts, which are most of a visit."""
    return defaultdict(list)


def empty(context, origins):
    context.set_offline(False)
    for page in context.pages:
        page.close()
    blank = context.new_page()
    for origin in origins:
        stored = {"origin": origin, "storageTypes": "cookies,local_storage,indexeddb"}
        context.new_cdp_session(blank).send("Storage.clearDataForOrigin", stored)
    blank.close()


@pytest.fixture
def visit(browser, app_url, spare_contexts):
    """Opens an address as a new visitor. A script error, crash or request to another host fails the test."""
    contexts, faults, origins = [], [], {app_url, "file://"}

    def note_request(request):
        if not request.url.startswith(("http://127.0.0.1:", "blob:", "data:", "file:")):
            faults.append(f"request to {request.url}")

    def open_page(address, **options):
        spare = spare_contexts[repr(options)]
        if not spare:
            spare.append(
                browser.new_context(**{"viewport": PROJECTOR, "reduced_motion": "reduce", **options})
            )
            spare[0].add_init_script(NOTE_SOCKET)
        context = spare.pop()
        context.set_offline(options.get("offline", False))
        contexts.append((context, spare))
        origins.update(re.findall(r"^http://[^/]+", address))
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("request", note_request)
        page.goto(app_url + address if address.startswith("/") else address)
        if not address.startswith("file:"):
            settle(page)
        return page

    yield open_page
    for context, spare in contexts:
        faults += [
            f"{page.url} crashed" for page in context.pages if page.get_by_test_id("stException").count()
        ]
        empty(context, origins)
        spare.append(context)
    assert not faults
