"""What a lecturer takes away from one run. Each file is made when its button is pressed."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from cclust_viz.algorithms.settings import Settings
from cclust_viz.graphs.files.save import clusters_csv
from cclust_viz.runs import Run
from cclust_viz.ui.picker import Picked
from cclust_viz.views.trace import trace_lines
from cclust_viz.views.worksheet import MAX_WORKSHEET_NODES, worksheet_html


def offer_run_files(picked: Picked, settings: Settings) -> None:
    run = partial(Run, picked.graph, settings)

    def offer(label: str, name: str, make: Callable[[], str | bytes], disabled: bool = False) -> None:
        st.download_button(label, make, name, on_click="ignore", width="stretch", disabled=disabled)

    too_large = picked.graph.n > MAX_WORKSHEET_NODES
    label = (
        f"Worksheet (up to {MAX_WORKSHEET_NODES} nodes)" if too_large else "Worksheet with answer key (HTML)"
    )
    offer(label, "cclust-worksheet.html", lambda: worksheet_html(run(), picked.title), too_large)
    offer("Clusters (CSV)", "clusters.csv", lambda: clusters_csv(run().clusters))
    offer("Trace (JSON Lines)", "cclust-trace.jsonl", lambda: "".join(trace_lines(run())))
