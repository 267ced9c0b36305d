"""What the recovery page studies: planted clusters or any graph, and a set of nodes C in it."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import streamlit as st

from cclust_viz.arrays import Ints
from cclust_viz.errors import InputError
from cclust_viz.graphs.graph import Graph
from cclust_viz.story.layout import positions
from cclust_viz.topics.recovery.adversaries import ADVERSARIES, MOST_EPSILON, Planting
from cclust_viz.topics.recovery.picture import MAX_PICTURED_NODES, Picture, ring_positions, widened
from cclust_viz.topics.recovery.selection import read_selection, selection_text
from cclust_viz.topics.recovery.trials import knit_clusters
from cclust_viz.ui.address import Address
from cclust_viz.ui.cache import remember
from cclust_viz.ui.jobs import from_worker, in_background
from cclust_viz.ui.optimum import cached_bracket
from cclust_viz.ui.own_graphs import own_graphs
from cclust_viz.ui.picker import OWN, pick_graph
from cclust_viz.ui.text import say

_SOURCES = {"planted": "Planted", "graph": "Any graph"}


@dataclass(frozen=True)
class Example:
    """What a section opens on."""

    planting: Planting
    alpha: float

    @property
    def values(self) -> Mapping[str, str]:
        """As the address holds them."""
        values = {**vars(self.planting), "alpha": self.alpha}
        return {
            name: str(values[name]) for name in ("count", "size", "loners", "adversary", "epsilon", "alpha")
        }


@dataclass(frozen=True, eq=False)
class Subject:
    """`chosen` is None until the visitor selects nodes. Until then C is the first of the `suggested`."""

    graph: Graph
    suggested: list[Ints]
    planting: Planting | None
    alpha: float
    title: str
    credit: str = ""
    chosen: Ints | None = None

    @property
    def members(self) -> Ints:
        return self.suggested[0] if self.chosen is None else self.chosen

    @property
    def key(self) -> Hashable:
        return self.graph.fingerprint, self.planting, self.chosen is None, self.members.tobytes()

    def needs_members(self) -> None:
        if not len(self.members):
            raise InputError("C is empty. Add nodes under “Choose C”.")

    def picture(self) -> Picture | None:
        """None while a worker lays the graph out."""
        if self.planting is not None:
            return Picture(self.graph, ring_positions(self.planting), self.members)
        key = ("layout", self.graph.fingerprint)
        laid = in_background(
            "layout", key, lambda: [partial(positions, self.graph)], "Laying the graph out", True
        )
        return Picture(self.graph, widened(laid[0]), self.members) if laid else None


def untouched(address: Address, example: Example) -> list[str]:
    """The values that the next section may replace with its own example. A selection keeps its graph."""
    if address.has("members"):
        return []
    return [name for name, value in example.values.items() if address.read(name, str, value, False) == value]


def planted(planting: Planting, alpha: float) -> Subject:
    graph = remember(planting, lambda: planting.graph)
    return Subject(graph, list(planting.clusters), planting, alpha, "Planted clusters")


def plant(address: Address, example: Example, adversary: str | None = None) -> Subject:
    """With an `adversary`, the visitor is not asked for one."""
    start = example.planting
    adversary = adversary or address.menu("adversary", "Adversary", ADVERSARIES, start.adversary, width=180)
    explained = "The share of each planted cluster's pairs that the adversary may corrupt."
    epsilon = address.slider(
        "epsilon", "Corrupted share ε", 0.0, MOST_EPSILON, start.epsilon, step=0.01, help=explained
    )
    with st.popover("Adjust"):
        count = address.number("count", "Planted clusters", 2, 6, start.count, ["members"])
        size = address.number("size", "Nodes in each", 3, 100, start.size, ["members"])
        loners = address.number("loners", "Nodes similar to nobody", 0, 400, start.loners, ["members"])
        seed = address.number("adversary_seed", "Adversary's seed", 0, 999_999, start.seed)
    return planted(Planting(count, size, loners, adversary, epsilon, seed), example.alpha)


def _suggested(graph: Graph) -> list[Ints]:
    if graph.n > MAX_PICTURED_NODES:
        raise InputError(
            f"This page takes up to {MAX_PICTURED_NODES:,} nodes, and this graph has {graph.n:,}."
        )
    task = partial(knit_clusters, graph, cached_bracket(graph).labels)
    return from_worker(
        "suggested", ("knit clusters", graph.fingerprint), task, "Finding clusters", graph.is_large
    )


def pick_subject(address: Address, example: Example) -> Subject:
    """Controls for a horizontal container."""
    brings_graph = address.has("graph") or (own_graphs(address) and address.arrival == "menu")
    if address.arrival and brings_graph and not address.has("source"):
        address.pin({"source": "graph"})
    if address.menu("source", "Clusters", _SOURCES, "planted", ["members", "alpha"], width=125) == "planted":
        subject = plant(address, example)
    else:
        picked = pick_graph(
            address, OWN if own_graphs(address) and not address.from_link else "les-miserables"
        )
        address.pin(picked.source)
        subject = Subject(
            picked.graph, _suggested(picked.graph), None, picked.alpha, picked.title, picked.credit
        )
    return replace(subject, chosen=address.read("members", partial(read_selection, n=subject.graph.n), None))


def _select(address: Address, nodes: Ints) -> None:
    # From now on another section must not swap the graph under the selection.
    address.pin({name: value for name, value in address.published.items() if not address.has(name)})
    address.set(members=selection_text(nodes))


def toggle_member(address: Address, subject: Subject, node: object) -> None:
    if isinstance(node, int) and 0 <= node < subject.graph.n:
        members = address.read("members", partial(read_selection, n=subject.graph.n), subject.members, False)
        _select(address, np.setxor1d(members, [node]))


def choose_members(address: Address, subject: Subject) -> None:
    members = subject.members.tolist()
    name = f"members:{subject.graph.fingerprint}"
    with st.popover("Choose C"):
        st.multiselect(
            "Members of C",
            range(subject.graph.n),
            members,
            format_func=subject.graph.nodes.__getitem__,
            key=address.tab.widget(
                name, members, lambda new: _select(address, np.array(new, dtype=np.int64))
            ),
            width=320,
        )
        say(
            "Or take a planted cluster:"
            if subject.planting
            else "Or take a cluster of the best clustering known:",
            "note",
        )
        with st.container(horizontal=True, width=320):
            for number, cluster in enumerate(subject.suggested, 1):
                st.button(f"No. {number} ({len(cluster):,})", on_click=partial(_select, address, cluster))
