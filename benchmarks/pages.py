"""How long each page's default view takes to be complete, in a new browser with nothing cached."""

import time
from statistics import median

from playwright.sync_api import Browser, sync_playwright

from tests.browser.driving import PROJECTOR, launch_chromium, running_app, settle

PAGES = ["/", "/step", "/compare", "/tradeoff", "/recovery", "/limits", "/challenge", "/graphs"]


def seconds_to_open(browser: Browser, url: str) -> float:
    with browser.new_context(viewport=PROJECTOR) as context:
        page = context.new_page()
        started = time.perf_counter()
        page.goto(url)
        settle(page)
        return time.perf_counter() - started


def main() -> None:
    with sync_playwright() as playwright, running_app() as (url, _):
        browser = launch_chromium(playwright)
        print("Seconds, including the 0.2 s for which a complete page is watched")
        print(f"{'page':12}{'first visitor':>14}{'later (median of 3)':>22}")
        for path in PAGES:
            first, *later = (seconds_to_open(browser, url + path) for _ in range(4))
            print(f"{path:12}{first:14.1f}{median(later):22.1f}")


if __name__ == "__main__":
    main()
