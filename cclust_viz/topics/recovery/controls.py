"""The controls that choose what the recovery page studies: a graph, and a set of nodes C in it."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import streamlit as st
from numpy.typing import ArrayLike

from cclust_viz.arrays import Ints
from cclust_viz.cache import remember
from cclust_viz.errors import InputError
from cclust_viz.graphs.graph import Graph
from cclust_viz.story.layout import ASPECT, positions
from cclust_viz.topics.recovery.adversaries import ADVERSARIES, MOST_EPSILON, Planting
from cclust_viz.topics.recovery.knit import knit_clusters
from cclust_viz.topics.recovery.picture import MAX_PICTURED_NODES, Picture, ring_positions
from cclust_viz.topics.recovery.selection import read_selection, selection_text
from cclust_viz.ui.address import Address
from cclust_viz.ui.jobs import from_worker, in_background
from cclust_viz.ui.optimum import cached_bracket
from cclust_viz.ui.own_graphs import own_graphs
from cclust_viz.ui.picker import OWN, OWN_STAND_IN, Picked, pick_graph
from cclust_viz.ui.text import say
from cclust_viz.words import counted

_SOURCES = {"planted": "Planted", "graph": "Any graph"}

# Each section opens on an example, which is a planting and a value of α.
_SMALL = (Planting(count=3, size=12, loners=0, adversary="random", epsilon=0.1), 0.9)
_GUARANTEED = (Planting(count=3, size=40, loners=0, adversary="even", epsilon=0.08), 0.75)
_EXAMPLES = {
    "knit": _SMALL,
    "nearest": _SMALL,
    "exact": _GUARANTEED,
    "questions": _GUARANTEED,
    "difference": (Planting(count=2, size=40, loners=20, adversary="random", epsilon=0.05), 0.75),
    "votes": (Planting(count=3, size=8, loners=0, adversary="even", epsilon=0.15), 0.75),
    "defeat": (Planting(count=3, size=21, loners=0, adversary="isolate", epsilon=0.1), 0.85),
}
_EXAMPLE_PARAMETERS = ["count", "size", "loners", "adversary", "epsilon", "alpha"]


def _example(address: Address) -> tuple[Planting, float]:
    """Return the planting and the α that the current section opens on."""
    section = address.values.get("section", "").lower()
    return _EXAMPLES.get(section, _SMALL)


@dataclass(frozen=True, eq=False)
class Subject:
    """What the page studies: a graph, a set of nodes C, and the default value of α.

    The graph comes either from a `planting` or from the graph menu (`picked`). `suggested` lists clusters
    that the visitor can take as C. `chosen` is None until the visitor selects nodes.
    """

    graph: Graph
    suggested: list[Ints]
    planting: Planting | None
    alpha: float
    picked: Picked | None = None
    chosen: Ints | None = None

    @property
    def members(self) -> Ints:
        """The nodes of C: those that the visitor chose, or else the first suggested cluster."""
        return self.suggested[0] if self.chosen is None else self.chosen

    def check_has_members(self) -> None:
        """Raise InputError if C is empty."""
        if not len(self.members):
            raise InputError("The set C is empty. Add nodes under “Choose C”.")

    def picture(self) -> Picture | None:
        """Return the picture of the graph and C, or None while a worker is still laying the graph out."""
        if self.planting is not None:
            return Picture(self.graph, ring_positions(self.planting), self.members)
        points = in_background("layout", partial(positions, self.graph), "Laying the graph out", slow=True)
        if points is None:
            return None
        return Picture(self.graph, points * [ASPECT, 1], self.members)


def parameters_at_example(address: Address) -> list[str]:
    """Return the parameters that still have the values of this section's example.

    The next section may replace those with its own example. If the visitor has selected nodes, the graph
    must stay as it is, so the list is empty.
    """
    if address.has("members"):
        return []
    planting, alpha = _example(address)
    example = {name: str(value) for name, value in {**vars(planting), "alpha": alpha}.items()}
    return [name for name in _EXAMPLE_PARAMETERS if address.values.get(name, example[name]) == example[name]]


def planted_graph(planting: Planting) -> Graph:
    """Return the graph of a planting, from the cache if it was built before."""
    return remember(planting, lambda: planting.graph)


def plant(address: Address, adversary: str | None = None) -> Subject:
    """Show the controls for planted clusters, and return the subject that they describe.

    If an `adversary` is given, the visitor gets no menu of adversaries.
    """
    start, alpha = _example(address)
    if adversary is None:
        adversary = address.menu("adversary", "Adversary", ADVERSARIES, start.adversary, width=180)
    help_text = (
        "Each planted cluster starts with all of its pairs similar. "
        "The adversary may then change as many pairs as this share of the cluster's pairs."
    )
    epsilon = address.slider(
        "epsilon", "Corrupted share", 0.0, MOST_EPSILON, start.epsilon, step=0.01, help=help_text
    )
    with st.popover("Adjust"):
        count = address.number("count", "Planted clusters", 2, 6, start.count, resets=["members"])
        size = address.number("size", "Nodes in each cluster", 3, 100, start.size, resets=["members"])
        loners = address.number("loners", "Nodes similar to nobody", 0, 400, start.loners, resets=["members"])
        seed = address.number("adversary_seed", "Adversary's seed", 0, 999_999, start.seed)
    planting = Planting(count, size, loners, adversary, epsilon, seed)
    return Subject(planted_graph(planting), list(planting.clusters), planting, alpha)


def replaced_choice(address: Address) -> str:
    """Name what the visitor chose, for a section that shows its own planted cluster instead.

    Return an empty string if the visitor chose neither a set nor a graph.
    """
    if address.has("members"):
        return "the set that you chose"
    default_source = "graph" if address.has("graph") else ""
    if address.values.get("source", default_source).lower() == "graph":
        return "a cluster of the graph that you chose"
    return ""


def _check_size(graph: Graph) -> None:
    """Raise InputError if the graph has too many nodes for this page."""
    if graph.n > MAX_PICTURED_NODES:
        raise InputError(
            f"This page takes up to {MAX_PICTURED_NODES:,} nodes, and this graph has {graph.n:,}."
        )


def _suggested_clusters(graph: Graph) -> list[Ints]:
    """Return the clusters to suggest as C, taken from the best clustering known."""
    task = partial(knit_clusters, graph, cached_bracket(graph).labels)
    return from_worker("suggested", task, "Finding clusters", graph.is_large)


def pick_subject(address: Address) -> Subject:
    """Show the controls that choose the graph, and return the subject. Call it in a horizontal container."""
    brings_graph = address.has("graph") or (own_graphs(address) and address.arrival == "menu")
    if address.arrival and brings_graph and not address.has("source"):
        address.pin({"source": "graph"})
    source = address.menu("source", "Clusters", _SOURCES, "planted", resets=["members", "alpha"], width=125)
    if source == "planted":
        subject = plant(address)
    else:
        brings_own = own_graphs(address) and not address.from_link
        picked = pick_graph(address, OWN if brings_own else OWN_STAND_IN, check=_check_size)
        address.pin(picked.source)
        subject = Subject(picked.graph, _suggested_clusters(picked.graph), None, picked.alpha, picked)
    chosen = address.read("members", partial(read_selection, n=subject.graph.n), None)
    return replace(subject, chosen=chosen)


def _select(address: Address, nodes: ArrayLike) -> None:
    """Store `nodes` in the address as the set C."""
    # The defaults go into the address too, so that another section cannot swap the graph under the selection.
    address.pin({name: value for name, value in address.published.items() if not address.has(name)})
    address.set(members=selection_text(np.array(nodes, dtype=np.int64)))


def toggle_member(address: Address, subject: Subject, node: object) -> None:
    """Add a clicked node to C, or take it out. Ignore a value from the browser that is not a node."""
    if isinstance(node, int) and 0 <= node < subject.graph.n:
        parse = partial(read_selection, n=subject.graph.n)
        members = address.read("members", parse, subject.members, publish=False)
        _select(address, np.setxor1d(members, [node]))


def pick_members(address: Address) -> Subject:
    """Show the controls that choose the graph and the set C, and return the subject."""
    subject = pick_subject(address)
    graph = subject.graph
    members = subject.members.tolist()
    key = address.tab.widget(f"members:{graph.fingerprint}", members, partial(_select, address))
    with st.popover("Choose C"):
        st.multiselect("Members of C", range(graph.n), members, graph.nodes.__getitem__, key, width=320)
        kind = "planted cluster" if subject.planting else "cluster of the best clustering known"
        say(f"Or take a {kind}:", "note")
        with st.container(horizontal=True, width=320):
            for number, cluster in enumerate(subject.suggested, 1):
                # The key keeps the button the same element when the size in its label changes.
                st.button(
                    f"No. {number} ({counted(len(cluster), 'node')})",
                    key=f"suggested-cluster-{number}",
                    on_click=partial(_select, address, cluster),
                )
    return subject
