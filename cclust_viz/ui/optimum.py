"""OPT on a page: a quick bracket at once, and a tighter one on request."""

from functools import partial

import streamlit as st

from cclust_viz.analysis.optimum import Bracket, quick_bracket, tightened
from cclust_viz.graphs.graph import Graph
from cclust_viz.ui.cache import remember
from cclust_viz.ui.jobs import in_background
from cclust_viz.ui.text import say

_SEARCH_SECONDS = (20, 120)


def cached_bracket(graph: Graph) -> Bracket:
    """The quick bracket, with nothing drawn."""
    return Bracket(graph, *remember(("bracket", graph.fingerprint), lambda: quick_bracket(graph).ends))


def shown_bracket(graph: Graph, key: str) -> Bracket:
    """The tightest bracket so far, shown in one line. `key` names this place, and is unique among pages."""
    asked_key = f"bracket:{key}"
    fingerprint, searches = st.session_state.get(asked_key, (None, 0))
    searches = searches if fingerprint == graph.fingerprint else 0
    bracket, waiting = cached_bracket(graph), False
    line = st.container(horizontal=True, vertical_alignment="center", key=f"bracket-{key}")
    for seconds in _SEARCH_SECONDS[:searches]:
        tasks = [partial(tightened, bracket, seconds)]
        label = f"Searching for OPT for up to {seconds} s"
        work = ("bracket", graph.fingerprint, seconds)
        found = in_background(f"{asked_key}:{seconds}", work, tasks.copy, label, slow=True, seconds=seconds)
        if waiting := found is None:
            break
        bracket = Bracket(graph, *found[0])

    with line:
        say(f"{bracket.text}{', proved' if bracket.closed else ''}. OPT is the least cost of any clustering.")
        if not (bracket.closed or waiting or searches == len(_SEARCH_SECONDS)):
            st.button(
                f"Tighten (up to {_SEARCH_SECONDS[searches]} s)",
                key=f"tighten:{key}",
                on_click=st.session_state.update,
                args=({asked_key: (graph.fingerprint, searches + 1)},),
            )
    return bracket
