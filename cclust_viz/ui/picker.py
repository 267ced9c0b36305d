"""The graph picker. A graph that the visitor chose follows them from page to page."""

from collections.abc import Mapping
from dataclasses import dataclass

import streamlit as st

from cclust_viz.errors import InputError
from cclust_viz.graphs import link
from cclust_viz.graphs.gallery import GALLERY, Entry
from cclust_viz.graphs.graph import Graph
from cclust_viz.ui.address import Address
from cclust_viz.ui.cache import remember
from cclust_viz.ui.text import say

OWN = "own"
_PARAMETERS = sorted({parameter.name for entry in GALLERY.values() for parameter in entry.parameters})
_GRAPH_NAMES = ("graph", OWN, *_PARAMETERS)
# What a page may have set for one graph, and is stale for another.
_FOR_ONE_GRAPH = ("steer", "members")


@dataclass(frozen=True)
class Picked:
    graph: Graph
    name: str
    title: str
    watch: str
    alpha: float
    credit: str


def use_own_graph(address: Address, graph: Graph) -> None:
    """Make this the graph in use, on every page."""
    packed = link.pack(graph)
    st.session_state["graph:own"] = (graph, packed)
    values = {"graph": OWN, OWN: packed or _stand_in(graph)}
    address.set(**{**dict.fromkeys([*_GRAPH_NAMES, *_FOR_ONE_GRAPH]), **values})
    st.session_state["graph:followed"] = values


def own_graph() -> Graph | None:
    graph: Graph | None = st.session_state.get("graph:own", (None, None))[0]
    return graph


def _stand_in(graph: Graph) -> str:
    """In the address in place of a graph that is too large for it."""
    return "not-carried-" + graph.fingerprint[:8]


def _read_own(address: Address) -> None:
    def parse(text: str) -> str:
        graph, packed = st.session_state.get("graph:own", (None, None))
        if graph is not None and text == (packed or _stand_in(graph)):
            return text
        if text.startswith("not-carried"):
            raise InputError("its graph was too large to travel in a link; load its file on “Your graph”.")
        st.session_state["graph:own"] = (link.unpack(text), text)
        return text

    if address.has(OWN) and not address.read(OWN, parse, "", publish=False):
        address.forget("graph")


def _parameter_values(address: Address, entry: Entry, defaults: Mapping[str, float]) -> dict[str, float]:
    return {
        p.name: address.number(
            p.name,
            p.label,
            p.low,
            p.high,
            defaults.get(p.name, p.default),
            _FOR_ONE_GRAPH,
            step=1 if isinstance(p.default, int) else 0.05,
        )
        for p in entry.parameters
    }


def pick_graph(
    address: Address,
    default: str,
    parameters: Mapping[str, float] | None = None,
    resets: tuple[str, ...] = ("alpha",),
) -> Picked:
    """A menu and a popover, for a horizontal container. The page opens on `default` with `parameters`."""
    followed: dict[str, str] = st.session_state.get("graph:followed", {})
    seen_key = f"graph:seen:{address.page}"
    linked = address.from_link and any(map(address.has, _GRAPH_NAMES))
    if address.arrived and not linked and followed and followed != st.session_state.get(seen_key):
        address.forget(*_GRAPH_NAMES, *_FOR_ONE_GRAPH, *([] if address.from_link else [*resets, "step"]))
        address.pin(followed)
    _read_own(address)

    titles = {name: entry.title for name, entry in GALLERY.items()}
    if own_graph() is not None:
        titles = {OWN: "Your graph", **titles}
    stale = (OWN, *_PARAMETERS, *_FOR_ONE_GRAPH, *resets)
    name = address.menu("graph", "Graph", titles, default, stale, width=215)
    with st.popover("About" if name == OWN or not GALLERY[name].parameters else "Adjust"):
        picked = (
            _own(address)
            if name == OWN
            else _from_gallery(address, name, parameters if name == default else None)
        )
        say(f"{picked.graph.n:,} nodes, {picked.graph.m:,} similar pairs. {picked.watch}")
        say(f"Suggested α: {picked.alpha:g}. {picked.credit}", "note")

    chosen = {key: value for key, value in address.published.items() if key in _GRAPH_NAMES}
    st.session_state[seen_key] = chosen
    if any(map(address.has, _GRAPH_NAMES)):
        address.pin({"graph": name})
        st.session_state["graph:followed"] = chosen
    return picked


def _from_gallery(address: Address, name: str, defaults: Mapping[str, float] | None) -> Picked:
    entry = GALLERY[name]
    values = _parameter_values(address, entry, defaults or {})
    graph = remember(("gallery", name, tuple(values.items())), lambda: entry.build(**values))
    return Picked(graph, name, entry.title, entry.watch, entry.alpha, entry.credit)


def _own(address: Address) -> Picked:
    graph, packed = st.session_state["graph:own"]
    address.published[OWN] = packed or _stand_in(graph)
    note = "" if packed else "This graph is too large for a link: a copied link does not carry it."
    return Picked(graph, OWN, "Your graph", "", 0.5, note)
