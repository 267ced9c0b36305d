"""One race among many: the verdict and the charts."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import streamlit as st

from cclust_viz.algorithms.settings import Settings
from cclust_viz.graphs.graph import Graph
from cclust_viz.story.scene import MAX_PLAYER_NODES
from cclust_viz.topics.compare import exhibits as comparison
from cclust_viz.topics.compare.paired import PairedRuns, paired_tasks
from cclust_viz.ui.address import Address
from cclust_viz.ui.chart import show_chart
from cclust_viz.ui.jobs import from_worker, in_background
from cclust_viz.ui.text import say
from cclust_viz.words import counted


def show_many_runs(address: Address, graph: Graph, settings: Sequence[Settings], runs: int) -> None:
    seed = settings[0].seed
    unseeded = tuple(replace(one, seed=0) for one in settings)

    def measured(slot: str, seeds: range) -> PairedRuns | None:
        key = ("paired", graph.fingerprint, unseeded, seeds)
        label = f"Running {counted(len(seeds), 'seed')}"
        results = in_background(
            slot, key, lambda: paired_tasks(graph, unseeded, seeds), label, graph.is_large
        )
        return None if results is None else PairedRuns.of(unseeded, results)

    this_run = measured("this run", range(seed, seed + 1))
    paired = this_run and measured("many runs", range(runs))
    if not (paired and this_run):
        return
    say(comparison.verdict(paired), "lead")
    key = ("paired charts", graph.fingerprint, unseeded, runs, seed)
    points, bars = from_worker("drawing", key, partial(comparison.charts, paired, this_run, seed), "Drawing")
    scatter, causes = st.columns([2, 1])
    with scatter:
        show_chart(points, "runs", 440, on_click=lambda clicked: address.set(seed=clicked))
    with causes:
        show_chart(bars, "causes", 440)
    click = "replay its seed above" if graph.n <= MAX_PLAYER_NODES else "choose its seed"
    hint = f"Click a small point to {click}. Large points are means, ± their 95% interval."
    say(f"{hint} {comparison.verdict_details(paired)}", "note")
