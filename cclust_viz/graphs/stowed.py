"""A graph of any size as bytes. Visitors' browsers keep these, so the format is public."""

import json

import numpy as np

from cclust_viz.errors import InputError
from cclust_viz.graphs.graph import EdgeGraph, Graph

_VERSION = b"1\n"


def to_bytes(graph: Graph) -> bytes:
    """The names as JSON, then the differences between successive pairs' first ends, and second ends."""
    steps = np.diff(graph.edges.T, prepend=0).astype("<i4")
    return _VERSION + json.dumps(graph.nodes).encode() + b"\n" + steps.tobytes()


def from_bytes(content: bytes) -> Graph:
    damaged = InputError("The graph that this browser kept is damaged.")
    listed, _, steps = content.removeprefix(_VERSION).partition(b"\n")
    try:
        names = json.loads(listed)
        "".join(names)
        ends = np.frombuffer(steps, dtype="<i4").reshape(2, -1).cumsum(axis=1)
    except (ValueError, TypeError, RecursionError):
        raise damaged from None
    if not ((ends >= 0) & (ends < len(names))).all():
        raise damaged
    return EdgeGraph(len(names), ends.T, names)
