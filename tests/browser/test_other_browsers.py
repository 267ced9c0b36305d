"""The main job in Firefox and in WebKitGTK, Safari's engine. Outside CI, a missing one is skipped."""

import os
import shutil
import subprocess

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

import cclust_viz as cv
from tests.browser.driving import free_port, serving

QUIET_FIREFOX = {
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "browser.region.update.enabled": False,
}
NOTE_ERRORS = (
    "window.errors ??= []; onerror = onunhandledrejection = fault => errors.push(`${fault.reason ?? fault}`)"
)


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not installed")
    return found


@pytest.fixture(params=["firefox", "webkit"])
def driver(request):
    port, env = free_port(), {**os.environ, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    if request.param == "firefox":
        options, command = (
            webdriver.FirefoxOptions(),
            [program("geckodriver"), f"--port={port}", "--log=fatal"],
        )
        options.binary_location = program("firefox-esr", "firefox")
        options.add_argument("-headless")
        options.preferences.update(QUIET_FIREFOX)
    else:
        options, command = webdriver.WebKitGTKOptions(), [program("WebKitWebDriver"), f"--port={port}"]
        options.set_capability("webkitgtk:browserOptions", {"args": ["--automation"]})
        request.getfixturevalue("screen")(env)
    with (
        serving(command, port, env=env, quiet=True) as (url, _),
        webdriver.Remote(url, options=options) as remote,
    ):
        remote.set_window_size(1280, 800)
        yield remote


@pytest.fixture
def screen():
    """WebKitGTK has no headless mode."""
    with subprocess.Popen(
        [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"], stdout=subprocess.PIPE, text=True
    ) as server:
        yield lambda env: env.update(DISPLAY=f":{server.stdout.readline().strip()}")
        server.terminate()


def until(driver, script):
    WebDriverWait(driver, 90, 0.2, [StaleElementReferenceException]).until(
        lambda _: driver.execute_script(f"return {script}")
    )


def rests_at(driver, step):
    """With a picture that Plotly has drawn, and nothing wider than the window."""
    until(driver, f"!!document.querySelector('[data-step=\"{step}\"]:not([data-moving]) .cc-picture .trace')")
    assert driver.execute_script("return document.documentElement.scrollWidth <= innerWidth")


def steps(driver, url):
    driver.get(url)
    rests_at(driver, 0)
    driver.execute_script(NOTE_ERRORS)
    ActionChains(driver).send_keys(Keys.ARROW_RIGHT, Keys.PAGE_DOWN, Keys.ARROW_RIGHT).perform()
    rests_at(driver, 3)
    assert driver.execute_script("return errors") == []


def test_open_step_and_back_in_the_app_the_offline_file_and_the_site(
    driver, app_url, site, site_url, tmp_path
):
    for url in (
        f"{app_url}/step?graph=karate",
        f"{site_url}/step.html?graph=karate",
        (site / "step.html").as_uri(),
    ):
        steps(driver, url)
        until(driver, "location.search.includes('step=3')")
        for group in driver.find_elements("css selector", "[data-testid=stTopNavSection]")[:1]:
            group.click()
            until(driver, "document.querySelector('[data-testid=stTopNavDropdownLink]')")
        driver.execute_script("[...document.links].find((link) => link.text.trim() === 'Why').click()")
        until(driver, "document.querySelector('.cc-theorem math')?.getBoundingClientRect().height > 10")
        driver.back()
        rests_at(driver, 3)
        driver.refresh()
        rests_at(driver, 3)
    for url in (f"{app_url}/lectures", (site / "lectures.html").as_uri()):
        driver.get(f"{url}?lecture=2&stop=4")
        until(driver, "document.querySelector('.cc-title-slide math')?.getBoundingClientRect().height > 10")
        driver.find_element("tag name", "body").send_keys(Keys.PAGE_DOWN * 2)
        rests_at(driver, 1)
    (tmp_path / "player.html").write_text(cv.run(cv.load("karate")).to_html(), encoding="utf-8")
    steps(driver, (tmp_path / "player.html").as_uri())
