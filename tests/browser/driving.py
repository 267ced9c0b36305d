"""Start the real app, and drive it in Chromium. The benchmarks use this too."""

import base64
import io
import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from cclust_viz.ui.navigation import MENU

ROOT = Path(__file__).resolve().parents[2]
PROJECTOR = {"width": 1280, "height": 720}
PHONE = {"width": 390, "height": 800}
BLANK = "about:blank"  # Visit it to prepare a tab before it loads the app.
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]

expect.set_options(timeout=30_000)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def serving(command, port, cwd=ROOT, env=None, quiet=False):
    """Yields the server's address and its process."""
    process = subprocess.Popen(command, cwd=cwd, env=env, stderr=subprocess.DEVNULL if quiet else None)
    try:
        for _ in range(600):
            assert process.poll() is None, "the server did not start"
            with suppress(OSError), socket.create_connection(("127.0.0.1", port), timeout=1):
                break
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}", process
    finally:
        process.terminate()
        process.wait()


def running_app(*options):
    port = free_port()
    return serving([sys.executable, "-m", "cclust_viz", "--no-browser", "--port", str(port), *options], port)


def launch_chromium(playwright):
    """The browser named by CHROMIUM, else one on the PATH, else Playwright's own."""
    found = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
    return playwright.chromium.launch(executable_path=found, args=QUIET)


def settle(page):
    """Wait until the script has run, its jobs are done, and its players and charts are drawn."""
    idle = """() => document.querySelector('.cc-copy-link, .cc-site .cc-lectures, .cc-layer, .cc-speaker')
        && document.querySelector(
            '.cc-site, [data-test-script-state=notRunning][data-test-connection-state=CONNECTED]')
        && !document.querySelector(`[data-testid=stProgress], [data-stale=true], .cc:empty,
            .cc-main:empty,
            [data-testid=chart]:not([data-drawn]), [data-testid=player]:not([data-step]), [data-moving]`)"""
    page.wait_for_function(idle, timeout=90_000)
    page.wait_for_timeout(200)
    page.wait_for_function(idle, timeout=90_000)


def serious_axe_faults(page):
    """In our own elements."""
    page.add_script_tag(path=ROOT / "node_modules" / "axe-core" / "axe.min.js")
    # `resultTypes` spares axe from describing every element that passes.
    run_axe = "axe.run('.cc, .cc-say', {resultTypes: ['violations']}).then(result => result.violations)"
    violations = page.evaluate(run_axe)
    return [
        (violation["id"], violation["nodes"][0]["html"])
        for violation in violations
        if violation["impact"] in ("serious", "critical")
    ]


def press(page, key, times=1):
    for _ in range(times):
        page.keyboard.press(key)


def at_step(page, step):
    expect(page.get_by_test_id("player")).to_have_attribute("data-step", str(step))


def sentence(page):
    return page.get_by_test_id("sentence")


def choose(page, menu, option):
    page.get_by_role("combobox", name=menu).click()
    page.get_by_role("option", name=option).click()


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def paste(page, text):
    page.get_by_label("Or paste pairs or a matrix").fill(text)
    click(page, "Preview")
    settle(page)


def upload(page, content, name="mine.csv"):
    page.locator("input[type=file]").set_input_files(
        {"name": name, "mimeType": "text/plain", "buffer": content}
    )


def use(page):
    click(page, "Use this graph")
    expect(page.get_by_text("is in use on every page").first).to_be_visible()
    settle(page)


def node(page, name):
    return page.get_by_role("group", name="Nodes").get_by_role("button", name=name, exact=True)


def saved(page, label):
    button = page.get_by_role("button", name=label)
    if not button.is_visible():
        page.get_by_role("button", name="Save").click()
    with page.expect_download() as download:
        button.click()
    return download.value.path()


def printed_pictures(page, count):
    """The pixels of each picture on a worksheet or a homework sheet."""
    images = page.get_by_alt_text("The graph")
    expect(images).to_have_count(count)
    files = (base64.b64decode(image.get_attribute("src").partition(",")[2]) for image in images.all())
    return [np.asarray(Image.open(io.BytesIO(file))) for file in files]


def go_to(page, title):
    """Open a page through the menu, and through its group there if it has one."""
    group = next(heading for heading, titles in MENU.items() if title in titles.values())
    if group:
        page.get_by_test_id("stTopNavSection").filter(has_text=group).click()
    page.get_by_test_id("stTopNavDropdownLink" if group else "stTopNavLink").filter(has_text=title).click()
    expect(page).to_have_title(title)
    settle(page)


def copied_link(page):
    page.get_by_role("button", name="Copy link").click()
    expect(page.get_by_role("dialog", name="Link to this picture")).to_contain_text("Copied.")
    link = page.get_by_role("textbox", name="Link").input_value()
    page.get_by_role("button", name="Close").click()
    return link
