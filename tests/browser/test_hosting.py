"""The app on a poor network, behind a proxy, and inside another site's page."""

import http.server
import re
import shutil
import sys
import threading
from functools import partial
from urllib.parse import urlsplit

import psutil
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.driving import BLANK, ROOT, at_step, free_port, running_app, serving, settle, upload
from tests.browser.proxies import PREFIX, framing_proxy, nginx, small_proxy

STEP = "/step?graph=triangle&step=2"
PARTS = [
    "plotly-*.js",
    "*/player/player.js",
    "*/shared/dom.js",
    "*/player/player.css",
    "*/picture/picture.css",
]


def open_with_failures(visit, app_url, parts, times=None):
    """Load the page with each part's requests failing, so many times or for good.

    Return the page, and a list that names the part of each failed request.
    """
    # Routing switches the cache off. This option gives it a profile of its own, so no other test is slowed.
    page = visit(BLANK, service_workers="block").context.new_page()
    failed = []

    def fail(part, route, _request):
        failed.append(part)
        route.abort()

    for part in parts:
        page.route(f"**/cclust/{part}", partial(fail, part), times=times)
    page.goto(app_url + STEP)
    return page, failed


def test_a_failed_request_is_repeated_without_a_word(visit, app_url):
    page, failed = open_with_failures(visit, app_url, PARTS, times=1)
    at_step(page, 2)
    settle(page)
    assert sorted(failed) == sorted(PARTS)
    expect(page.get_by_text("did not load")).to_have_count(0)


@pytest.mark.parametrize("part", PARTS)
def test_a_request_that_keeps_failing_is_reported_and_can_be_tried_again(visit, app_url, part):
    page, failed = open_with_failures(visit, app_url, [part])
    expect(page.get_by_role("alert")).to_contain_text("did not load")
    assert len(failed) == 3
    page.unroute(f"**/cclust/{part}")
    page.get_by_role("button", name="Try again").click()
    at_step(page, 2)
    expect(page.get_by_role("alert")).to_have_count(0)


@pytest.fixture(scope="module")
def port_behind_a_proxy():
    with running_app("--address", f"https://hub.example{PREFIX}") as (url, _):
        yield urlsplit(url).port


@pytest.mark.xdist_group("proxies")  # So that their server is started once.
@pytest.mark.parametrize(
    "proxy",
    [
        small_proxy,
        pytest.param(nginx, marks=pytest.mark.skipif(not shutil.which("nginx"), reason="needs nginx")),
    ],
)
def test_everything_loads_behind_a_proxy_that_strips_a_prefix(visit, proxy, port_behind_a_proxy, tmp_path):
    with proxy(port_behind_a_proxy, tmp_path) as root:
        page = visit(root + STEP)
        at_step(page, 2)
        page.get_by_role("button", name="Copy link").click()
        code = page.get_by_alt_text("QR code")
        assert "hub.example" in code.get_attribute("src")
        page.wait_for_function("image => image.naturalWidth > 0", arg=code.element_handle())
        page.keyboard.press("Escape")
        page.get_by_role("button", name="Picture").click()
        with page.expect_download() as gif:
            page.get_by_role("button", name="as GIF").click()
        assert Image.open(gif.value.path()).n_frames > 2
        page.keyboard.press("Escape")
        page.get_by_role("button", name="More").click()
        with page.expect_download() as clusters:
            page.get_by_role("button", name="Clusters (CSV)").click()
        assert b'"A"' in clusters.value.path().read_bytes()
        page.keyboard.press("Escape")

        page.get_by_role("link", name="Lesson").click()
        expect(page.locator(".st-key-cc-lesson")).to_be_visible()
        page.get_by_role("radio", name="2 Group").click()
        expect(page.locator(".js-plotly-plot")).to_be_visible()
        assert page.url.startswith(root)
        page.close()

        page = visit(root + "/?section=group")
        expect(page.locator(".js-plotly-plot")).to_be_visible()
        page.close()


def test_the_documented_steps_publish_the_app_on_a_host_like_community_cloud(browser, tmp_path):
    for folder in ("cclust_viz", "pages", "assets", ".streamlit", "docs"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "app.py", tmp_path)
    name = "my-course.localhost"  # Chromium takes it for this machine, but to the app it is a strange name.
    steps = (ROOT / "docs/classroom.md").read_text(encoding="utf-8")
    documented, secret = re.findall(r'^ {7}(\w+ = ".*")$', steps, re.MULTILINE)
    (tmp_path / ".streamlit" / "secrets.toml").write_text(secret)
    settings = tmp_path / ".streamlit" / "config.toml"
    changed = documented.replace("my-course.streamlit.app", name)
    settings.write_text(settings.read_text().replace('serverAddress = "localhost"', changed))
    port = free_port()
    command = [sys.executable, "-m", "streamlit", "run", "app.py", f"--server.port={port}"]
    overridden = ["--runner.fastReruns=true", "--server.runOnSave=true", "--client.showErrorDetails=false"]
    with (
        serving(command + overridden, port, tmp_path) as (_, server),
        framing_proxy(port) as root,
        browser.new_context() as context,
    ):
        page = context.new_page()
        page.goto(f"http://other.localhost:{urlsplit(root).port}/")
        refusal = page.frame_locator("iframe").locator("body")
        expect(refusal).to_contain_text('set serverAddress = "other.localhost"')
        expect(refusal).not_to_contain_text("--address")
        assert len(psutil.Process(server.pid).children()) == 1  # As on one processor.

        page.goto(f"http://{name}:{urlsplit(root).port}{STEP}")
        app = page.frames[1]
        at_step(app, 2)
        app.get_by_role("button", name="Copy link").click()
        link = app.get_by_role("textbox", name="Link").input_value()
        assert urlsplit(link).hostname == name
        code = app.get_by_alt_text("QR code").element_handle()
        app.wait_for_function("image => image.naturalWidth > 0", arg=code)
        page.keyboard.press("Escape")

        app.get_by_test_id("stTopNavSection").filter(has_text="Try it").click()
        app.get_by_test_id("stTopNavDropdownLink").filter(has_text="Your graph").click()
        upload(app, b"Ann,Bo\nBo,Cy\n")
        app.get_by_role("button", name="Use this graph").click()
        settle(app)
        app.get_by_role("button", name="Save").click()
        with page.expect_download() as saved:
            app.get_by_role("button", name="Graph as CSV").click()
        assert b"Cy" in saved.value.path().read_bytes()

        page.goto(link)
        at_step(page, 2)


def test_an_upload_that_an_embedding_page_blocks_gets_a_plain_message(browser, visit, app_url, tmp_path):
    expect(visit("/graphs").get_by_text("Uploads are blocked")).to_have_count(0)
    (tmp_path / "index.html").write_text(
        f'<iframe src="{app_url}/graphs" width="1200" height="700"></iframe>'
    )
    handler = partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    with (
        http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as course,
        browser.new_context() as context,
    ):
        threading.Thread(target=course.serve_forever, daemon=True).start()
        page = context.new_page()
        # To a browser, localhost and 127.0.0.1 are two sites.
        page.goto(f"http://localhost:{course.server_port}")
        course.shutdown()
        app = page.frame_locator("iframe")
        expect(app.get_by_text("Uploads are blocked")).to_be_visible()
        expect(app.locator("input[type=file]")).to_be_disabled()
        app.get_by_role("button", name="Paste an example").click()
        expect(app.get_by_role("button", name="Use this graph")).to_be_visible()
