"""What the comments at the top of a SNAP or KONECT list say about it."""

import re
from dataclasses import replace

import numpy as np

from cclust_viz.errors import InputError
from cclust_viz.graphs.files import limits
from cclust_viz.graphs.files.attributed import Fault
from cclust_viz.graphs.files.numbered import declared
from cclust_viz.graphs.files.pairs import Pairs
from cclust_viz.graphs.files.text import line_at

KONECT = re.compile(r"\s*+% *(sym|asym|bip)\b.*(?:\n% *\d+ +(\d+) +\d+ *$)?", re.MULTILINE)
_SNAP_NODES = re.compile(r"^# *Nodes: *(\d+)", re.MULTILINE)
_SNAP_DIRECTED = re.compile(r"# *Directed\b")
_TOP = 10_000


def declared_nodes(text: str) -> int:
    """0 if the list declares no count."""
    konect = KONECT.match(text)
    found, group = (konect, 2) if konect else (_SNAP_NODES.search(text, 0, _TOP), 1)
    if found is None or found[group] is None:
        return 0
    try:
        return declared(found[group], limits.MAX_NODES, "nodes")
    except Fault as fault:
        raise InputError(f"Line {line_at(text, found.start(group))}: {fault}.") from None


def as_declared(pairs: Pairs, text: str, nodes: int) -> Pairs:
    kind = konect[1] if (konect := KONECT.match(text)) else None
    if kind == "bip":
        return _two_sided(pairs)
    pairs.directed = kind == "asym" or bool(_SNAP_DIRECTED.match(text))
    if nodes <= len(pairs.names):
        return pairs
    listed = set(pairs.names)
    first = 0 if "0" in listed else 1
    unlisted = [name for name in map(str, range(first, first + nodes)) if name not in listed]
    if len(listed) + len(unlisted) == nodes:
        return replace(pairs, names=[*pairs.names, *unlisted])
    pairs.notes.append(f"{nodes:,} nodes are declared, but the others have no ids")
    return pairs


def _two_sided(pairs: Pairs) -> Pairs:
    """KONECT numbers each side of a bipartite graph from 1, so the two 1s are different nodes."""
    (left, us), (right, vs) = (np.unique(ends, return_inverse=True) for ends in (pairs.us, pairs.vs))
    names = [f"L{pairs.names[i]}" for i in left.tolist()] + [f"R{pairs.names[i]}" for i in right.tolist()]
    notes = [*pairs.notes, "bipartite, with the sides named L and R"]
    return replace(pairs, names=names, us=us, vs=vs + len(left), notes=notes)
