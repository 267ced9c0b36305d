"""Time what a class waits for. The arguments are: first offline steps seeds."""

import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.player import PLAYER_STEP, measure
from tests.browser.driving import PROJECTOR, free_port, launch_chromium, running_app, serving

COMMAND = [sys.executable, "-m", "cclust_viz"]
GRAPHS = ["karate", "les-miserables", "planted&n=200&clusters=12", "random&n=1000&density=0.02"]
# `painted` gets the time at which each new picture is on the screen.
WATCH = """addEventListener("keydown", event => window.onPress?.(event), true);
window.painted = [];
let seen;
new MutationObserver(() => {
    const player = document.querySelector("[data-testid=player][data-step]");
    if (!player || player === seen) return;
    seen = player;
    requestAnimationFrame(() => setTimeout(() => painted.push(performance.now())));
}).observe(document, {subtree: true, childList: true, attributes: true});"""


def opened(browser: Browser, url: str) -> tuple[Page, float]:
    """Open a page in a new browser. Return the page, and the milliseconds until its first picture."""
    page = browser.new_page(viewport=PROJECTOR)
    page.add_init_script(WATCH)
    page.goto(url, wait_until="commit")
    page.wait_for_function("window.painted?.length && window.Plotly", polling=200, timeout=90_000)
    return page, page.evaluate("painted[0]")


def first_picture(browser: Browser, url: str) -> float:
    """Return the milliseconds until a new browser shows the first picture."""
    page, taken = opened(browser, url)
    page.close()
    return taken


def new_seed(browser: Browser, url: str) -> float:
    """Return the median milliseconds from entering a new seed to the new picture."""
    page, _ = opened(browser, url)
    taken = []
    box = page.get_by_role("spinbutton", name="Seed")
    page.evaluate("() => { window.onPress = event => window.pressed = event.timeStamp }")
    for count in range(1, 8):
        page.wait_for_timeout(900)
        box.fill(str(int(page.evaluate("Date.now()")) % 10**9))
        box.press("Enter")
        page.wait_for_function(f"painted.length > {count}", polling=200)
        taken.append(page.evaluate("painted.at(-1) - pressed"))
    page.close()
    return float(median(taken))


def step(browser: Browser, url: str) -> float:
    """Return the median milliseconds from a key press to the painted step."""
    page, _ = opened(browser, url)
    page.wait_for_timeout(3000)
    taken = measure(page, PLAYER_STEP, 12)
    page.close()
    return float(median(taken))


def compare(label: str, time: Callable[[str], float], urls: dict[str, str]) -> None:
    """Print the median of five times for each address. They take turns, since the machine's speed drifts."""
    turns = [[time(url) for url in urls.values()] for _ in range(5)]
    times = [median(times_of_one) for times_of_one in zip(*turns, strict=True)]
    figures = (f"{name} {ms:,.0f} ms ({times[0] / ms:.1f}×)" for name, ms in zip(urls, times, strict=True))
    print(f"{label}: {', '.join(figures)}", flush=True)


def first_pictures(browser: Browser, app: str, folder: Path) -> None:
    """Build the course site, and compare its first pictures with the app's."""
    subprocess.run([*COMMAND, "site", folder / "site"], check=True, capture_output=True)
    port = free_port()
    host = [sys.executable, "-m", "http.server", "--bind=127.0.0.1", str(port)]
    with serving(host, port, folder / "site", quiet=True) as (site, _):
        for query in "step?graph=karate", "step?graph=les-miserables", "compare?":
            urls = {"app": f"{app}/{query}", "site": f"{site}/{query.replace('?', '.html?')}"}
            compare(f"First picture, {query}", partial(first_picture, browser), urls)


def offline_players(browser: Browser, folder: Path) -> None:
    """Save two offline players, and print the time that each takes to open."""
    for graph in "karate", "cora":
        file = folder / f"{graph}.html"
        subprocess.run([*COMMAND, "run", graph, "--html", file], check=True, capture_output=True)
        taken = median(first_picture(browser, file.as_uri()) for _ in range(5))
        print(f"Offline, {graph}, {file.stat().st_size / 1e6:.2f} MB: {taken:,.0f} ms", flush=True)


def main(parts: list[str]) -> None:
    """Serve the app, and time the chosen parts."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        app, _ = stack.enter_context(running_app())
        browser = launch_chromium(stack.enter_context(sync_playwright()))
        first_picture(browser, f"{app}/step")  # This warms the server up.
        if "first" in parts:
            first_pictures(browser, app, folder)
        if "offline" in parts:
            offline_players(browser, folder)
        if "steps" in parts:
            for address in [*(f"/step?graph={graph}" for graph in GRAPHS[:3]), "/compare?graph=karate"]:
                print(f"A step, {address}: {step(browser, app + address):,.0f} ms", flush=True)
        if "seeds" in parts:
            for graph in GRAPHS:
                taken = new_seed(browser, f"{app}/step?graph={graph}")
                print(f"A new seed, {graph}: {taken:,.0f} ms", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or ["first", "offline", "steps", "seeds"])
