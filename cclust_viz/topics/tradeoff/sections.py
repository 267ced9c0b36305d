"""The sections of the trade-off page, which shows how cost falls as an algorithm asks more queries."""

from collections.abc import Sequence
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from cclust_viz.algorithms.access import ACCESS
from cclust_viz.topics.tradeoff.alpha_exhibits import cost_guarantee, frontier, query_guarantee
from cclust_viz.topics.tradeoff.by_alpha import (
    ALPHA_STEP,
    ALPHAS,
    Tradeoff,
    check_bounded,
    nearest_alpha,
    tradeoff_trials,
)
from cclust_viz.topics.tradeoff.experiment import (
    LAST_ALPHA,
    PUBLISHED_QUERIES,
    Replication,
    cost_replications,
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
from cclust_viz.topics.tradeoff.growth import FAMILIES, growth_plan
from cclust_viz.topics.tradeoff.growth_exhibit import growth_exhibit
from cclust_viz.ui.address import Address
from cclust_viz.ui.exhibits import BesideWords
from cclust_viz.ui.jobs import measured
from cclust_viz.ui.optimum import shown_bracket
from cclust_viz.ui.picker import pick_graph
from cclust_viz.ui.run_controls import stop_test_for
from cclust_viz.ui.sections import Sections, Views, link_to_argument
from cclust_viz.ui.text import say

_OPENING_GRAPH = {"largest": 40, "clusters": 45, "noise": 0.05}
_VIEWS = {"frontier": "Trade-off", "cost": "Cost bound", "queries": "Query bound"}
_PUBLISHED = "published"
# The sections of the proofs that explain the cost guarantees, and the term that each explains.
# For each view, the proofs that it links to, with the labels of the links.
_PROOFS = {
    "cost": {"guarantee": "The proved guarantee", "misses": "Why 1.291", "stop": "Why ACCESS's factor"},
    "queries": {"queries": "The proved bound for ACCESS"},
}


def as_alpha_varies(address: Address, controls: DeltaGenerator) -> None:
    """Show the cost and the queries on one graph at every α, in the view that the user chooses."""
    with controls:
        picked = pick_graph(address, "unequal", _OPENING_GRAPH, check=check_bounded)
        wanted = address.slider("alpha", "Query rate α", 0.0, 1.0, picked.alpha, step=ALPHA_STEP, width=200)
        with st.popover("Runs"):
            runs = address.number("runs", "Runs for each point", 10, 1000, 50, step=10)
            seed = address.seed(help="The first run has this seed, and each later run has the next number.")
            stop_test = stop_test_for(address, ACCESS, "stop_test")
    graph = picked.graph
    alpha = nearest_alpha(wanted)
    trials = tradeoff_trials(graph, runs, seed, stop_test)
    if abs(alpha - wanted) > 1e-9:
        say(f"α is measured in steps of {ALPHA_STEP:g}, so {alpha:g} is shown for {wanted:g}.", "info")

    frame = BesideWords()
    with frame.right:
        view = address.buttons("view", "Chart", _VIEWS, "frontier", label_visibility="collapsed")
    with frame.left, st.container(horizontal=True, vertical_alignment="center"):
        bracket = shown_bracket(graph, "tradeoff")
        whole = False
        if view == "cost":
            whole = address.toggle("whole", "Zoom out")
    # The runs start after the bracket, since a progress bar and its Stop button freeze while the page waits.
    with frame.top:
        outcomes = measured("runs", [trials], f"Making {len(trials.settings) * runs:,} runs", graph.is_large)
    if outcomes is None:
        return
    tradeoff = Tradeoff(graph.n, graph.m, bracket.lower, bracket.upper, outcomes[0])
    exhibits = {
        "frontier": partial(frontier, tradeoff, alpha),
        "cost": partial(cost_guarantee, tradeoff, alpha, whole=whole),
        "queries": partial(query_guarantee, tradeoff, alpha),
    }

    def choose_alpha(clicked: object) -> None:
        if clicked in ALPHAS:
            address.set(alpha=clicked)

    frame.show(f"tradeoff-{view}", exhibits[view], 415, on_click=choose_alpha)
    if view in _PROOFS:
        with frame.left, st.container(horizontal=True):
            for section, label in _PROOFS[view].items():
                link_to_argument(section, label)


def as_n_grows(address: Address, controls: DeltaGenerator) -> None:
    """Show how the queries of ACC and ACCESS grow with the number of nodes."""
    with controls:
        titles = {name: family.title for name, family in FAMILIES.items()}
        family = address.buttons("family", "Graphs", titles, "poster")
    if results := measured("runs", growth_plan(family), "Running on up to 1,000,000 nodes", slow=True):
        BesideWords().show(f"growth-{family}", partial(growth_exhibit, family, results), 460)


def authors_experiment(address: Address, controls: DeltaGenerator) -> None:
    """Show the authors' experiment on one data set, or the published means of all six beside ours."""
    with controls:
        titles = {name: name for name in PUBLISHED_QUERIES} | {_PUBLISHED: "All six: published counts"}
        name = address.buttons("data_set", "Data set", titles, "cora", wrap=True)
    if name == _PUBLISHED:
        if results := measured("runs", published_plan(), "Counting queries on the six data sets"):
            _show_published(replications(results), cost_replications(results))
    elif results := measured("runs", experiment_plan(name), f"Running the experiment on {name}"):
        BesideWords().show(f"experiment-{name}", partial(experiment_exhibit, name, results), 460)


def _show_published(queries: Sequence[Replication], costs: Sequence[Replication]) -> None:
    """Show the tables of published query counts and costs beside ours, with a button to download them."""
    headline, note = published_words(queries)
    frame = BesideWords()
    with frame.top:
        say(headline, "lead")
    frame.chart.container(key="published-counts").table(published_table(queries), hide_index=True)
    with frame.right:
        say(f"Mean cost of ACC at α = {LAST_ALPHA:g}:")
        st.table(published_table(costs)[["Data set", "Published", "Ours"]], hide_index=True)
        say(note, "note")
        data = published_data(queries, costs).to_csv(index=False)
        st.download_button("Download CSV", data, "published-counts.csv", "text/csv")


SECTIONS: Sections = {
    "alpha": ("As α varies", as_alpha_varies),
    "growth": ("As n grows", as_n_grows),
    "experiment": ("Authors' experiment", authors_experiment),
}
VIEWS: Views = {"alpha": ("view", list(_VIEWS)), "growth": ("family", list(FAMILIES))}
