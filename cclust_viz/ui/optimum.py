"""Show OPT, the least cost of any clustering, on a page.

A bracket is a lower and an upper bound on OPT. A quick bracket is shown at once. The visitor can ask for a
search that tightens it, and their tab keeps the result.
"""

from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from cclust_viz.arrays import Ints
from cclust_viz.errors import InputError
from cclust_viz.graphs.graph import Graph
from cclust_viz.runs.optimum import Bracket, quick_ends, tightened
from cclust_viz.ui.jobs import from_worker, in_background
from cclust_viz.ui.tab import this_tab
from cclust_viz.ui.text import say

_SEARCH_SECONDS = (20, 120)  # The time limits of the first and the second search.


def cached_bracket(graph: Graph) -> Bracket:
    """Return the quick bracket. The page waits for it."""
    ends = from_worker("bracket", partial(quick_ends, graph), "Finding bounds on OPT", graph.is_large)
    return Bracket(graph, *ends)


def _searches(graph: Graph) -> dict[str, Any]:
    """Return the tab's note of the searches on this graph.

    It says how many were `asked` for and how many are `done`. `ends` is the name under which the browser
    stores the last result.
    """
    searches: dict[str, Any] = this_tab().work.get(f"bracket:{graph.fingerprint}", {"asked": 0, "done": 0})
    return searches


def _numbers(content: bytes) -> Ints:
    """Decode a stored bracket: its lower bound, its upper bound, and then each node's cluster."""
    return np.frombuffer(content, dtype="<i8")


def tightened_bracket(graph: Graph) -> Bracket | None:
    """Return the bracket that this visitor's searches have found, or None if they made none."""
    searches = _searches(graph)
    with suppress(InputError):
        if searches["done"]:
            numbers = this_tab().load_from_browser("bracket", searches["ends"], _numbers, "")
            return Bracket(graph, int(numbers[0]), int(numbers[1]), numbers[2:])
    searches["done"] = 0  # If the browser has lost it, it is searched for again.
    return None


def shown_bracket(graph: Graph, key: str) -> Bracket:
    """Show the tightest bracket so far in one line, with a button that tightens it, and return it.

    `key` names this place, and is unique among all pages.
    """
    tab = this_tab()
    searches = _searches(graph)
    bracket = tightened_bracket(graph) or cached_bracket(graph)
    line = st.container(horizontal=True, vertical_alignment="center", key=f"bracket-{key}")
    if searches["done"] < searches["asked"]:
        bracket = _search(graph, bracket, searches, key)

    with line:
        proved = ", proved" if bracket.closed else ""
        say(f"{bracket.text}{proved}. OPT is the least cost of any clustering.")
        done = searches["done"]
        if not bracket.closed and searches["asked"] == done and done < len(_SEARCH_SECONDS):
            request = {f"bracket:{graph.fingerprint}": {**searches, "asked": done + 1}}
            label = f"Tighten (up to {_SEARCH_SECONDS[done]} s)"
            st.button(label, key=f"tighten:{key}", on_click=lambda: tab.work.update(request))
    return bracket


def _search(graph: Graph, bracket: Bracket, searches: dict[str, Any], key: str) -> Bracket:
    """Run the next search in the background, and return the old bracket until it ends.

    Then store the new bracket in the browser, note that in `searches`, and return it.
    """
    seconds = _SEARCH_SECONDS[searches["done"]]
    task = partial(tightened, bracket, seconds)
    label = f"Searching for OPT for up to {seconds} s"
    result = in_background(f"bracket:{key}", task, label, slow=True, seconds=seconds)
    if not result:
        return bracket
    tighter = Bracket(graph, *result)
    numbers = np.concatenate([[tighter.lower, tighter.upper], tighter.labels]).astype("<i8")
    stored_name = this_tab().store_in_browser("bracket", numbers, numbers.tobytes())
    done = searches["done"] + 1
    searches.update(ends=stored_name, done=done, asked=done)
    return tighter
