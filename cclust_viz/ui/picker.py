"""The menu that picks a page's graph. A graph that the visitor chose follows them from page to page."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import cast

import streamlit as st

from cclust_viz.algorithms.catalogue import pivot_titles
from cclust_viz.errors import InputError
from cclust_viz.graphs.gallery import GALLERY, Entry, Watch
from cclust_viz.graphs.graph import Graph
from cclust_viz.graphs.recipe import Outline, built, outline_of
from cclust_viz.ui import own_graphs
from cclust_viz.ui.address import Address
from cclust_viz.ui.jobs import from_worker
from cclust_viz.ui.text import say
from cclust_viz.words import listed

OWN = "own"
# This graph is shown where a page would open on the visitor's own graph, but cannot.
OWN_STAND_IN = "les-miserables"
_PARAMETERS = sorted({parameter.name for entry in GALLERY.values() for parameter in entry.parameters})
_GRAPH_NAMES = ("graph", OWN, *_PARAMETERS)
# What a page may have set for one graph, and is stale for another.
_FOR_ONE_GRAPH = ("steer", "members")
_EARLIER = "own-"  # In the menu, this prefix and an id name one of the visitor's earlier graphs.


@dataclass(frozen=True)
class Picked:
    """The graph that a page shows, with its title, its suggested α, and what to watch for in a run."""

    graph: Graph
    name: str
    title: str
    watch: Watch
    alpha: float
    credit: str
    source: dict[str, str]  # The address values that choose this graph, as `use_graph` takes them.


def use_graph(address: Address, source: Mapping[str, str]) -> None:
    """Make this the graph in use, on every page."""
    cleared = dict.fromkeys([*_GRAPH_NAMES, *_FOR_ONE_GRAPH])
    address.set(**{**cleared, **source})
    address.tab.work["followed"] = dict(source)


def use_own_graph(address: Address, graph: Graph, edit_of: str | None = None) -> None:
    """Add a graph to the visitor's own and use it. It replaces the one whose id is `edit_of`, if any."""
    use_graph(address, {"graph": OWN})
    source = {"graph": OWN, OWN: own_graphs.add(address, graph, edit_of)}
    address.tab.work["followed"] = source
    address.pin(source)


def _take_last_chosen_graph(address: Address, resets: list[str]) -> None:
    """Take the graph last chosen when the visitor comes from another page, unless a link names a graph."""
    followed: dict[str, str] = address.tab.work.get("followed", {})
    link_names_graph = address.arrival == "link" and any(map(address.has, _GRAPH_NAMES))
    differs = any(address.values.get(name) != value for name, value in followed.items())
    if address.arrival in ("menu", "link") and differs and not link_names_graph:
        address.forget(*_GRAPH_NAMES, *_FOR_ONE_GRAPH)
        if address.arrival == "menu":
            address.forget(*resets)
        address.pin(followed)


def _own_graph_titles(address: Address) -> dict[str, str]:
    """Return the menu's entries for the visitor's own graphs.

    This also reads the address value `own`, and puts the graph that it names first.
    """
    name = address.values.get("graph", "")
    if name.startswith(_EARLIER):
        address.pin({"graph": OWN, OWN: name.removeprefix(_EARLIER)})
    if address.values.get("graph", OWN) == OWN and address.has(OWN):
        identity = address.read(OWN, partial(own_graphs.find, address), "", publish=False)
        if identity:
            address.pin({OWN: identity})
        else:
            address.forget("graph")
    titles = {}
    for rank, own in enumerate(own_graphs.own_graphs(address)):
        if rank == 0:
            titles[OWN] = "Your graph"
        else:
            titles[_EARLIER + own["id"]] = f"Earlier {rank}: {own['size']}"
    return titles


def pick_graph(
    address: Address,
    default: str,
    parameters: Mapping[str, float] | None = None,
    resets: tuple[str, ...] = ("alpha",),
    check: Callable[[Graph], object] | None = None,
    note: str = "",
) -> Picked:
    """Draw the graph menu and its popover in a horizontal container, and return the chosen graph.

    The page opens on the gallery's graph `default`, built with `parameters`. Choosing another graph resets
    the values in `resets` to what that graph suggests, unless the visitor has set them by hand.
    If `check` refuses the chosen graph with an InputError, the page says why and shows its own example.
    """
    page_parameters = {default: parameters or {}}  # Any other graph keeps the gallery's defaults.
    suggested = [name for name in resets if not address.set_by_hand(name)]
    _take_last_chosen_graph(address, suggested)
    titles = _own_graph_titles(address) | {name: entry.title for name, entry in GALLERY.items()}
    stale = (OWN, *_PARAMETERS, *_FOR_ONE_GRAPH, *suggested)
    name = address.menu("graph", "Graph", titles, default, resets=stale, width=215)
    about = st.popover("About" if name == OWN or not GALLERY[name].parameters else "Adjust")
    if name == OWN:
        picked = _from_own_graphs(address)
    else:
        with about:
            values = _parameter_values(address, GALLERY[name], page_parameters.get(name, {}))
        source = {key: address.published[key] for key in ("graph", *values)}
        picked = _from_gallery(name, values, source)
    with about:
        _describe(picked, note)
    _keep_choice(address, picked)
    try:
        if check:
            check(picked.graph)
    except InputError as error:
        example = OWN_STAND_IN if default == OWN else default
        address.refusals.append(str(error))
        address.notice = f"{error} The page shows its own example instead: {GALLERY[example].title}."
        return _from_gallery(example, page_parameters.get(example, {}), picked.source)
    return picked


def _describe(picked: Picked, note: str) -> None:
    """Show the graph's size, what to watch for, its suggested α and its credit."""
    say(f"{picked.graph.n:,} nodes, {picked.graph.m:,} similar pairs.")
    if picked.watch.line:
        line = picked.watch.line
        names = [algorithm.title for algorithm in picked.watch.algorithms]
        if len(names) < len(pivot_titles()):
            line += f" This applies to {listed(names)}, at the suggested α."
        say(line)
    say(f"The suggested query rate α is {picked.alpha:g}. {picked.credit} {note}", "note")


def _keep_choice(address: Address, picked: Picked) -> None:
    """Store a graph that a link or the visitor chose, so that it follows them to the next page."""
    if not any(map(address.has, _GRAPH_NAMES)):
        return
    address.pin(picked.source)
    # After Back or Forward too, the graph on the screen is the one that the next page gets.
    returned = address.arrival == "return" and "followed" in address.tab.work
    if address.from_link or returned or address.changed.intersection(_GRAPH_NAMES):
        address.tab.work["followed"] = picked.source


def _from_gallery(name: str, values: Mapping[str, float], source: dict[str, str]) -> Picked:
    """Build a graph of the gallery with these parameter values.

    A worker builds a large graph while the page waits, and the server gets only its outline.
    """
    entry = GALLERY[name]
    recipe = (name, tuple(values.items()))
    if entry.may_be_large(values):
        outline_fields = from_worker("graph", partial(outline_of, recipe), "Building the graph", slow=True)
        graph = cast(Graph, Outline(recipe, *outline_fields))
    else:
        graph = built(recipe)
    return Picked(graph, name, entry.title, entry.watch_at(values), entry.alpha, entry.credit, source)


def _parameter_values(address: Address, entry: Entry, defaults: Mapping[str, float]) -> dict[str, float]:
    """Draw a box for each parameter of a gallery graph, and return their values."""
    values = {}
    for parameter in entry.parameters:
        default = defaults.get(parameter.name, parameter.default)
        step = 1 if isinstance(parameter.default, int) else 0.05
        values[parameter.name] = address.number(
            parameter.name,
            parameter.label,
            parameter.low,
            parameter.high,
            default,
            resets=_FOR_ONE_GRAPH,
            step=step,
        )
    return values


def _from_own_graphs(address: Address) -> Picked:
    """Return the own graph that the visitor used last, and put it in the address."""
    own = own_graphs.own_graphs(address)[0]
    address.published[OWN] = own["text"]
    note = (
        ""
        if own_graphs.is_carried(own)
        else "This graph is too large for a link, so only this browser keeps it."
    )
    graph = own_graphs.graph_of(address, own["text"])
    return Picked(graph, OWN, "Your graph", Watch(), 0.5, note, {"graph": OWN, OWN: own["id"]})
