from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.driving import PROJECTOR, launch_chromium, running_app, settle

# So that a test can cut the connection.
NOTE_SOCKET = """WebSocket = class extends WebSocket {
    constructor(...values) { super(...values); window.lastSocket = this; }
}"""


def pytest_itemcollected(item):
    if Path(__file__).parent in item.path.parents:
        item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="session")
def app_url():
    with running_app() as (url, _):
        yield url


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture
def visit(browser, app_url):
    """Opens an address as a new visitor. A script error, crash or request to another host fails the test."""
    contexts, faults = [], []

    def note_request(request):
        if not request.url.startswith(("http://127.0.0.1:", "blob:", "data:", "file:")):
            faults.append(f"request to {request.url}")

    def open_page(address, **options):
        context = browser.new_context(**{"viewport": PROJECTOR, "reduced_motion": "reduce", **options})
        contexts.append(context)
        context.add_init_script(NOTE_SOCKET)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("request", note_request)
        page.goto(app_url + address if address.startswith("/") else address)
        if not address.startswith("file:"):
            settle(page)
        return page

    yield open_page
    for context in contexts:
        faults += [
            f"{page.url} crashed" for page in context.pages if page.get_by_test_id("stException").count()
        ]
        context.close()
    assert not faults
