"""Buttons for what a visitor takes away. A worker makes each file when its button is pressed."""

from collections.abc import Hashable, Sequence
from functools import partial
from typing import NamedTuple

import streamlit as st

from cclust_viz.algorithms.settings import Settings
from cclust_viz.export.run_files import clusters_file, trace_file, worksheet_file
from cclust_viz.export.worksheet import MAX_WORKSHEET_NODES
from cclust_viz.ui.component import mount
from cclust_viz.ui.jobs import visitors_share
from cclust_viz.ui.offers import Make, offer
from cclust_viz.ui.picker import Picked


class File(NamedTuple):
    """`make` must be picklable. Without one, the button is disabled."""

    label: str
    name: str
    make: Make | None


def offer_files(slot: str, key: Hashable, files: Sequence[File], slow: bool = False) -> None:
    """`slot` names this place on the page. The repr of `key` holds all that the files depend on."""
    offers = [
        file.make and offer((slot, key, file.name), file.make, slow, visitors_share()) for file in files
    ]
    st.session_state[f"offers:{slot}"] = offers
    buttons = [
        {"label": file.label, "name": file.name, "token": offered and offered.token}
        for file, offered in zip(files, offers, strict=True)
    ]
    mount("files", buttons, f"files-{slot}")


def offer_run_files(picked: Picked, settings: Settings) -> None:
    graph = picked.graph
    fits = graph.n <= MAX_WORKSHEET_NODES
    files = [
        File(
            "Worksheet with answer key (HTML)" if fits else f"Worksheet (up to {MAX_WORKSHEET_NODES} nodes)",
            "cclust-worksheet.html",
            partial(worksheet_file, graph, settings, picked.title) if fits else None,
        ),
        File("Clusters (CSV)", "clusters.csv", partial(clusters_file, graph, settings)),
        File("Trace (JSON Lines)", "cclust-trace.jsonl", partial(trace_file, graph, settings)),
    ]
    offer_files("run", (graph.fingerprint, settings, picked.title), files, graph.is_large)
