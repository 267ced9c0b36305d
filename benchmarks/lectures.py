"""Time every stop of the four lectures: from a press to its picture, beside opening the stop's own link.

Both are measured in the app, and on the course site from a disk. Add --each to print every stop.
"""

import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from urllib.parse import urlencode

import numpy as np
from playwright.sync_api import Page, sync_playwright

from cclust_viz.cli import main as command
from cclust_viz.host.course.views import SITE_PAGES, address_of, file_of
from cclust_viz.topics.lectures.catalogue import with_shipped
from cclust_viz.topics.lectures.lecture import Stop, read_lecture
from tests.browser.driving import PROJECTOR, launch_chromium, running_app

PAUSE_MS = 900  # A lecturer talks for at least so long before leaving a stop.
LIVE_PAUSE_MS = 5000  # And for so long before a page of the running app, which takes longer to prepare.

# The clock starts at the key event's own time, or when the page begins to load. It stops after the frame
# that paints the picture. A player's first sketch counts as its picture, but a chart must be whole.
STOPWATCH = """
const hasPicture = (root) => {
    const frame = root?.querySelector(":scope.cc-layer > iframe");
    if (frame) return hasPicture(frame.contentDocument?.body);
    const pictures = ".cc-title-slide h1, .cc-player[data-step], [data-drawn], .cc-picture svg, .cc-bordered";
    const unfinished = "[data-testid=chart]:not([data-drawn]), .cc-player:not([data-step])";
    return root?.querySelector(`${pictures}, .cc-handed-in, [data-testid=stColumn] .cc-say-lead`)
        && !root.querySelector(unfinished);
};
// A new observer is called after the page's own drawing for this frame, and just before the paint.
const beforeNextPaint = (action) => requestAnimationFrame(() => new ResizeObserver((_, observer) => {
    observer.disconnect();
    action();
}).observe(document.documentElement));
const timePicture = (start) => {
    window.milliseconds = undefined;
    const look = () => {
        const layer = document.querySelector(".cc-layer:not([inert])");
        const isReady = !document.querySelector("main[data-moving]") && hasPicture(layer ?? document.body);
        if (!isReady) return beforeNextPaint(look);
        const channel = new MessageChannel();
        channel.port1.onmessage = () => window.milliseconds = performance.now() - start;
        channel.port2.postMessage(null);
    };
    beforeNextPaint(look);
};
addEventListener("keydown", (event) => timePicture(event.timeStamp), true);
timePicture(0);
"""


def waited(page: Page) -> float:
    """Wait for the picture, and return the milliseconds that it took."""
    return float(page.wait_for_function("window.milliseconds", polling=100, timeout=90_000).json_value())


def teach(page: Page, url: str, stops: list[Stop]) -> tuple[dict[int, float], list[float]]:
    """Go through a lecture. Return the time of the press that opened each stop, and of all other presses."""
    page.goto(url)
    page.wait_for_selector("main[data-loaded]", timeout=120_000)
    page.get_by_role("button", name="Present").click()
    to_stop: dict[int, float] = {}
    within_stop = []
    stop = 0
    while stop < len(stops) - 1:
        is_before_live_page = "/challenge" in stops[stop + 1].link
        page.wait_for_timeout(LIVE_PAUSE_MS if is_before_live_page else PAUSE_MS)
        page.keyboard.press("PageDown")
        milliseconds = waited(page)
        reached = int(page.get_by_test_id("stop").inner_text().split()[0]) - 1
        if reached > stop:
            to_stop[reached] = milliseconds
        else:
            within_stop.append(milliseconds)
        stop = reached
    return to_stop, within_stop


def measure(page: Page, name: str, address: Callable[[str, dict[str, str]], str | None]) -> None:
    """Print the times in the app or on the site. `address` gives the link to a page, if it has the page."""
    presses: list[float] = []
    linked_presses = []
    links = []
    steps = []
    for lecture, path in with_shipped({}).items():
        stops = list(read_lecture(path).stops)
        to_stop, within_stop = teach(page, str(address("lectures", {"lecture": lecture})), stops)
        presses += to_stop.values()
        steps += within_stop
        for index, press in to_stop.items():
            url = stops[index].link and address(*address_of(stops[index].link))
            if url:
                for _ in range(2):  # The second visit finds the caches of the server and the browser warm.
                    page.goto(url)
                    opening = waited(page)
                links.append(opening)
                linked_presses.append(press)
            if "--each" in sys.argv:
                beside = f", its link {opening:4.0f} ms" if url else ""
                print(f"    lecture {lecture}, stop {index + 1:2}: press {press:4.0f} ms{beside}")
    print(name)
    rows = {
        "a press to the next stop": presses,
        "  of these, to a stop with a link": linked_presses,
        "opening that link": links,
        "a press within a stop": steps,
    }
    for label, times in rows.items():
        median, p95 = np.percentile(times, [50, 95])
        print(f"  {label:34}{len(times):4} times, median {median:4.0f} ms, p95 {p95:4.0f} ms")
    median, p95 = np.percentile(links, [50, 95]) / np.percentile(linked_presses, [50, 95])
    print(f"  A press is {median:.1f} times as fast as the link at the median, and {p95:.1f} times at p95.")


def main() -> None:
    """Build the site and start the app, and print the times of both."""
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright, running_app() as (app, _):
        command(["site", folder])
        page = launch_chromium(playwright).new_page(viewport=PROJECTOR)
        page.add_init_script(STOPWATCH)

        def in_app(name: str, query: dict[str, str]) -> str:
            return f"{app}/{name.removeprefix('lesson')}?{urlencode(query)}"

        def on_site(name: str, query: dict[str, str]) -> str | None:
            if name not in (*SITE_PAGES, "lectures"):
                return None
            return f"{(Path(folder) / file_of(name)).as_uri()}?{urlencode(query)}"

        measure(page, "In the app", in_app)
        measure(page, "On the site", on_site)


if __name__ == "__main__":
    main()
