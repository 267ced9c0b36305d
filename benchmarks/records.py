"""From records to a graph, the algorithms on the Cora citations, and a step with and without the records."""

import time
import tracemalloc

import numpy as np
from playwright.sync_api import sync_playwright

import cclust_viz as cv
from benchmarks.player import PLAYER_STEP, measure
from cclust_viz.graphs.gallery import GALLERY
from cclust_viz.graphs.generators import records_graph
from cclust_viz.graphs.records import DEFAULT_OVERLAP, MAX_RECORDS, Records
from tests.browser.driving import PROJECTOR, click, launch_chromium, running_app, settle

PRESSES = 20


def graphs() -> None:
    """Every record has four words in common with all others, and twenty drawn by Zipf's law."""
    for n in (10_000, MAX_RECORDS):
        drawn = np.random.default_rng(0).zipf(1.1, (n, 20))
        records = Records([f"proceedings of the conference {' '.join(map(str, row))}" for row in drawn])
        started = time.perf_counter()
        graph = records_graph(records, None, DEFAULT_OVERLAP)
        built = time.perf_counter()
        records.spread()
        spread = time.perf_counter() - built
        tracemalloc.start()
        records_graph(records, None, DEFAULT_OVERLAP)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        print(f"{graph}: {built - started:.1f} s and {peak / 1e6:.0f} MB; its histogram {spread:.1f} s")


def algorithms() -> None:
    graph = GALLERY["citations"].build(n=1879)
    for algorithm in ("kwikcluster", "acc", "access"):
        runs = [cv.run(graph, algorithm, seed=seed) for seed in range(40)]
        queries, precision, recall = np.mean([(r.queries, r.precision, r.recall) for r in runs], axis=0)
        print(f"{algorithm}: {queries:,.0f} queries, precision {precision:.2f}, recall {recall:.2f}")


def steps() -> None:
    with sync_playwright() as playwright, running_app() as (app, _):
        browser = launch_chromium(playwright)
        for n, shown in [(20, True), (20, False), (1879, True), (1879, False)]:
            page = browser.new_page(viewport=PROJECTOR)
            page.add_init_script("addEventListener('keydown', event => window.onPress?.(event), true)")
            page.goto(f"{app}/step?graph=citations&n={n}")
            settle(page)
            if not shown:
                click(page, "Records")
            median, p95 = np.percentile(measure(page, PLAYER_STEP, PRESSES), [50, 95])
            print(f"n = {n}, records {'on' if shown else 'off'}: median {median:.0f} ms, p95 {p95:.0f} ms")
            page.close()


if __name__ == "__main__":
    graphs()
    algorithms()
    steps()
