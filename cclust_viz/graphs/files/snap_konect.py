"""A delimited text, and what the comments at the top of a SNAP or KONECT list say about it."""

import re
from dataclasses import replace

from cclust_viz.graphs import limits
from cclust_viz.graphs.files.delimited import table_of
from cclust_viz.graphs.files.numbered import declared
from cclust_viz.graphs.files.options import Options
from cclust_viz.graphs.files.pairs import Pairs
from cclust_viz.graphs.files.tabular import Reading, read_table

_KONECT = re.compile(r"\s*+% *(?P<kind>sym|asym|bip)\b.*(?:\n% *\d+ +(?P<nodes>\d+) +\d+ *$)?", re.MULTILINE)
_SNAP = re.compile(r"^# *Nodes: *(?P<nodes>\d+)", re.MULTILINE)


def read_as_declared(text: str, comments: str, options: Options) -> Reading:
    found = (konect := _KONECT.match(comments)) or _SNAP.search(comments)
    nodes = declared(found["nodes"] or "0", limits.MAX_NODES, "nodes") if found else 0
    if found and options.layout in (None, "list"):
        sides = bool(options.sides or (konect and konect["kind"] == "bip"))
        options = replace(options, layout=options.layout or "list", sides=sides)
    # KONECT mixes spaces and tabs in one line.
    pairs = read_table(table_of(text, options.separator or (konect and " ") or None), options, comments)
    if not found or not isinstance(pairs, Pairs):
        return pairs
    pairs.weighted, pairs.directed = True, bool(re.match(r"\s*(% *asym|# *Directed)\b", comments))
    nodes *= not options.sides
    listed = set(pairs.names)
    first = 0 if "0" in listed else 1
    unlisted = [name for name in map(str, range(first, first + nodes)) if name not in listed]
    if len(listed) + len(unlisted) == nodes:
        return replace(pairs, names=[*pairs.names, *unlisted])
    pairs.notes += [f"{nodes:,} nodes are declared, but the others have no ids"] * (nodes > len(listed))
    return pairs
