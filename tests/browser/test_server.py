"""The server's defaults, however it is started."""

import http.client
import os
import sys
import time
from urllib.parse import urlsplit

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.driving import ROOT, click, free_port, running_app, serving

# The last poll is repeated before the server has passed on anything of a full run, as happens under load.
POLL_AS_EACH_RUN_ENDS = """
from streamlit.runtime.app_session import AppSession
from cclust_viz import cli
request, polls = AppSession.request_rerun, []
def request_then_poll(session, state):
    request(session, state)
    if state.fragment_id:
        polls.append(state)
    elif polls:
        session._scriptrunner._script_thread.join()
        request(session, polls[-1])
AppSession.request_rerun = request_then_poll
cli.main()"""


def status(url, path="/", method="GET", body=None, **headers):
    connection = http.client.HTTPConnection(urlsplit(url).netloc)
    connection.request(method, path, body, headers)
    return connection.getresponse().status


def test_streamlit_run_from_another_folder_is_private_and_opens_a_deep_link_first(tmp_path, visit):
    port = free_port()
    command = [sys.executable, "-m", "streamlit", "run", ROOT / "app.py", f"--server.port={port}"]
    with serving([*command, "--server.baseUrlPath=class"], port, tmp_path) as (url, process):
        page = visit(f"{url}/class/step?graph=karate&algorithm=acc&alpha=0.5&seed=1&step=4")
        expect(page.get_by_test_id("player")).to_have_attribute("data-step", "4")
        expect(page.get_by_role("link", name="Compare")).to_be_visible()
        expect(page.get_by_role("button", name="Deploy")).to_have_count(0)
        sockets = psutil.Process(process.pid).net_connections()
        assert {end.ip for each in sockets for end in (each.laddr, each.raddr) if end} == {"127.0.0.1"}
        page.close()


@pytest.mark.parametrize("headers", [{"Origin": "http://other.example"}, {"Host": "other.example"}])
@pytest.mark.parametrize("path", ["/", "/_stcore/health"])
def test_other_sites_are_refused(app_url, path, headers):
    assert (status(app_url, path), status(app_url, path, **headers)) == (200, 403)


def test_the_gif_and_qr_routes_refuse_bad_input(app_url):
    assert status(app_url, "/cclust/run.gif", "POST", b'["no picture"]') == 400
    assert status(app_url, "/cclust/run.gif", "POST", **{"Content-Length": str(10**10)}) == 413
    assert status(app_url, "/cclust/qr.svg?link=" + "x" * 5000) == 400


def test_links_and_the_qr_code_carry_the_students_address(visit):
    with running_app("--address", "http://lecture.example:8501") as (url, _):
        page = visit(f"{url}/step?graph=karate&step=2")
        page.get_by_role("button", name="Copy link").click()
        link = page.get_by_role("textbox", name="Link").input_value()
        assert link.startswith("http://lecture.example:8501/step?graph=karate")
        code = page.get_by_alt_text("QR code")
        assert "lecture.example" in code.get_attribute("src")
        page.wait_for_function("image => image.naturalWidth > 0", arg=code.element_handle())
        page.close()


@pytest.mark.skipif(os.name == "nt", reason="BROWSER names a shell script")
def test_the_launcher_opens_the_browser(tmp_path):
    opened, script, port = tmp_path / "opened", tmp_path / "browser", free_port()
    script.write_text(f'#!/bin/sh\necho "$1" > {opened}.part && mv {opened}.part {opened}\n')
    script.chmod(0o755)
    command = [sys.executable, "-m", "cclust_viz", "--port", str(port)]
    with serving(command, port, env={**os.environ, "BROWSER": str(script)}) as (url, _):
        for _ in range(300):
            if opened.exists():
                break
            time.sleep(0.1)
        assert opened.read_text().strip() == url


def test_a_poll_that_arrives_as_a_run_ends_does_not_cost_that_run_its_page(visit):
    port = free_port()
    with serving([sys.executable, "-c", POLL_AS_EACH_RUN_ENDS, "--no-browser", f"--port={port}"], port) as (
        url,
        _,
    ):
        page = visit(f"{url}/challenge?view=class")
        with page.expect_console_message(lambda message: message.text == "polled"):
            page.evaluate("() => lastSocket.addEventListener('message', () => console.log('polled'))")
        click(page, "Reveal the results")
        page.wait_for_url("**reveal=on*")
        page.close()
