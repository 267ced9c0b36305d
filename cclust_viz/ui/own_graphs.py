"""The list of the visitor's own graphs. A new graph never replaces another, but an edit does.

Each graph has an `id`, which pages and their history refer to, so that going Back cannot undo an edit. Its
`text` stands for it in a link. A link carries a small graph whole; the text of a larger graph only names what
this browser has stored.
"""

import secrets
from typing import TypedDict

from cclust_viz.graphs import link, stored
from cclust_viz.graphs.graph import Graph
from cclust_viz.ui.address import Address
from cclust_viz.words import counted

MOST_GRAPHS = 10
_NOT_CARRIED = "not-carried-"
_MISSING = "the graph was too large to travel in a link. Load its file on the page “Your graph”."


class OwnGraph(TypedDict):
    """An entry in the list, as the tab keeps it. `size` is in words, such as “12 nodes”."""

    id: str
    text: str
    size: str
    has_records: bool


def _entry(identity: str, text: str, graph: Graph) -> OwnGraph:
    size = counted(graph.n, "record" if graph.records else "node")
    return OwnGraph(id=identity, text=text, size=size, has_records=bool(graph.records))


def own_graphs(address: Address) -> list[OwnGraph]:
    """Return the visitor's own graphs, with the one last used first."""
    graphs: list[OwnGraph] = address.tab.work.setdefault("graphs", [])
    return graphs


def is_carried(own: OwnGraph) -> bool:
    """Return whether a link can hold the whole graph."""
    return not own["text"].startswith(_NOT_CARRIED)


def graph_of(address: Address, text: str) -> Graph:
    """Return the graph that `text` stands for, from the text itself or from the browser's storage."""
    if text.startswith(_NOT_CARRIED):
        stored_name = text.removeprefix(_NOT_CARRIED)
        return address.tab.load_from_browser("graph", stored_name, stored.from_bytes, _MISSING)
    return link.unpack(text)


def drop(address: Address, identity: str) -> None:
    """Remove the graph with this id from the list."""
    own_graphs(address)[:] = [own for own in own_graphs(address) if own["id"] != identity]


def _put_first(address: Address, own: OwnGraph) -> str:
    """Put an entry first in the list, and return its id. A full list loses its oldest graph."""
    drop(address, own["id"])
    graphs = own_graphs(address)
    graphs.insert(0, own)
    if len(graphs) > MOST_GRAPHS:
        oldest = graphs.pop()["size"]
        address.complain(
            f"A tab keeps only {MOST_GRAPHS} graphs of your own, so the oldest graph ({oldest}) was removed."
        )
    return own["id"]


def find(address: Address, name: str) -> str:
    """Move the graph with this id or this text to the front of the list, and return its id.

    If a link has brought the text of a new graph, that graph is added.
    """
    known = next((own for own in own_graphs(address) if name in (own["id"], own["text"])), None)
    graph = graph_of(address, known["text"] if known else name)
    return _put_first(address, known or _entry(secrets.token_hex(4), name, graph))


def add(address: Address, graph: Graph, edit_of: str | None = None) -> str:
    """Add a graph to the front of the list, and return its id. It replaces the graph `edit_of`, if any."""
    text = link.pack(graph)
    if not text:
        text = _NOT_CARRIED + address.tab.store_in_browser("graph", graph, stored.to_bytes(graph))
    if edit_of is None:
        return find(address, text)
    for own in own_graphs(address):
        if own["id"] == edit_of and own["has_records"]:
            own["id"] = secrets.token_hex(4)  # A drawing has no records, so they stay as an earlier graph.
    return _put_first(address, _entry(edit_of, text, graph))
