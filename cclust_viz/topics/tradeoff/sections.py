"""The sections of the trade-off page. Each adds its controls to the row `controls`, and then draws itself."""

from collections.abc import Hashable, Sequence
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from cclust_viz.paths import ASSETS
from cclust_viz.runs.sweeps import Means, Trials, means_of, tasks_of
from cclust_viz.topics.tradeoff import alpha_exhibits as tradeoff_exhibits
from cclust_viz.topics.tradeoff.by_alpha import ALPHA_STEP, ALPHAS, Tradeoff, nearest_alpha, tradeoff_trials
from cclust_viz.topics.tradeoff.experiment import (
    PUBLISHED_QUERIES,
    experiment_plan,
    published_plan,
    replications,
)
from cclust_viz.topics.tradeoff.experiment_exhibit import (
    experiment_exhibit,
    published_data,
    published_table,
    published_words,
)
from cclust_viz.topics.tradeoff.growth import FAMILIES, Growth, growth_plan
from cclust_viz.topics.tradeoff.growth_exhibit import growth_exhibit
from cclust_viz.ui.address import Address
from cclust_viz.ui.cache import remember
from cclust_viz.ui.exhibits import BesideWords, cached_exhibit
from cclust_viz.ui.jobs import in_background
from cclust_viz.ui.optimum import shown_bracket
from cclust_viz.ui.picker import pick_graph
from cclust_viz.ui.run_controls import stop_test_for
from cclust_viz.ui.text import say

_OPENING_GRAPH = {"largest": 40, "clusters": 45, "noise": 0.05}
_VIEWS = {"frontier": "Trade-off", "cost": "Cost bound", "queries": "Query bound"}
_PUBLISHED = "published"


def _measured(
    key: Hashable, plan: Sequence[Trials], label: str, slow: bool = False
) -> list[list[Means]] | None:
    """None while the workers are at it. One slot serves the page, so moving on stops the old work."""
    results = in_background("tradeoff", ("tradeoff", key), partial(tasks_of, plan), label, slow)
    return None if results is None else remember(("tradeoff means", key), lambda: means_of(plan, results))


def as_alpha_varies(address: Address, controls: DeltaGenerator) -> None:
    with controls:
        picked = pick_graph(address, "unequal", _OPENING_GRAPH)
        asked = address.slider("alpha", "Query rate α", 0.0, 1.0, picked.alpha, step=ALPHA_STEP, width=200)
        with st.popover("Runs"):
            runs = address.number("runs", "Runs for each point", 10, 1000, 50, step=10)
            seed = address.seed(help="The first run's seed; the others count up from it.")
            stop_test = stop_test_for(address, "access", "stop_test")
    graph, alpha = picked.graph, nearest_alpha(asked)
    trials = tradeoff_trials(graph, runs, seed, stop_test)
    if abs(alpha - asked) > 1e-9:
        say(f"α is measured in steps of {ALPHA_STEP:g}, so {alpha:g} is shown for {asked:g}.", "info")

    frame = BesideWords()
    with frame.right:
        view = address.buttons("view", "Chart", _VIEWS, "frontier", label_visibility="collapsed")
    key = (graph.fingerprint, runs, seed, stop_test)
    with frame.left, st.container(horizontal=True, vertical_alignment="center"):
        bracket = shown_bracket(graph, "tradeoff")
        whole = view == "cost" and address.toggle("whole", "Zoom out")
    # After the bracket, since a progress bar and its Stop button stand still while the page waits.
    with frame.top:
        means = _measured(key, [trials], f"Making {len(trials.settings) * runs:,} runs", graph.is_large)
    if means is None:
        return

    found = Tradeoff.of(graph, bracket.lower, bracket.upper, means[0])
    exhibit = {
        "frontier": partial(tradeoff_exhibits.frontier, found, alpha),
        "cost": partial(tradeoff_exhibits.cost_guarantee, found, alpha, whole),
        "queries": partial(tradeoff_exhibits.query_guarantee, found, alpha),
    }[view]

    def choose(clicked: object) -> None:
        if clicked in ALPHAS:
            address.set(alpha=clicked)

    shown = cached_exhibit(("tradeoff", view, key, bracket.lower, bracket.upper, alpha, whole), exhibit)
    frame.show(shown, f"tradeoff-{view}", 415, choose)


def as_n_grows(address: Address, controls: DeltaGenerator) -> None:
    with controls:
        titles = {name: family.title for name, family in FAMILIES.items()}
        family = address.buttons("family", "Graphs", titles, "poster")
    means = _measured(("growth", family), growth_plan(family), "Running on up to 1,000,000 nodes", slow=True)
    if means is not None:
        shown = cached_exhibit(("growth", family), partial(growth_exhibit, Growth.of(family, means)))
        BesideWords().show(shown, f"growth-{family}")


def authors_experiment(address: Address, controls: DeltaGenerator) -> None:
    with controls:
        titles = {name: name for name in PUBLISHED_QUERIES} | {_PUBLISHED: "All six: published counts"}
        name = address.buttons("data_set", "Data set", titles, "cora", wrap=True)
    if name == _PUBLISHED:
        _published_counts()
        return
    means = _measured(("experiment", name), experiment_plan(name), f"Running the experiment on {name}")
    if means is not None:
        shown = cached_exhibit(("experiment", name), partial(experiment_exhibit, name, means))
        BesideWords().show(shown, f"experiment-{name}")


def _published_counts() -> None:
    means = _measured(_PUBLISHED, published_plan(), "Counting questions on the six data sets")
    if means is None:
        return
    compared = replications(means)
    headline, note = published_words(compared)
    frame = BesideWords()
    with frame.top:
        say(headline, "lead")
    st.html(ASSETS / "tradeoff.css")
    frame.chart.container(key="published-counts").table(published_table(compared), hide_index=True)
    with frame.right:
        say(note)
        data = published_data(compared).to_csv(index=False)
        st.download_button("Download CSV", data, "published-counts.csv", "text/csv")
