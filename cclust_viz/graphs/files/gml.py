"""GML. networkx refuses repeated edges, repeated labels and any letter outside ASCII."""

import html
import re

from cclust_viz.errors import InputError, quoted
from cclust_viz.graphs.files import limits
from cclust_viz.graphs.files.attributed import VALUE_ATTRIBUTES, Attributed, Fault
from cclust_viz.graphs.files.pairs import Pairs
from cclust_viz.graphs.files.text import line_at

_GAP = r"\s*+(?:#[^\n]*+\s*+)*+"
# A key with its value or an opening bracket; or a closing bracket; or anything else, which is a fault.
_ENTRY = re.compile(rf'{_GAP}(?:([A-Za-z_][\w.-]*+){_GAP}("[^"]*+"|\[|[^\s\[\]"]++)|(\])|(\S{{1,40}})|\Z)')
_ENTITY = re.compile(r"&#?\w{1,10};")


def _unquoted(value: str | None) -> str | None:
    if value is None or value[0] != '"':
        return value
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), value[1:-1])


def read_gml(text: str) -> Pairs:
    graph = Attributed()
    blocks: list[tuple[str, dict[str, str]]] = []
    values: dict[str, str] = {}
    graphs = position = 0
    try:
        for entry in _ENTRY.finditer(text):
            key, value, closing, stray = entry.groups()
            if value == "[":
                position, values = entry.start(1), {}
                blocks.append((key.lower(), values))
                if len(blocks) > limits.MAX_NESTING:
                    raise Fault(f"brackets are nested more than {limits.MAX_NESTING} deep")
                graphs += len(blocks) == 1 and key.lower() == "graph"
                if graphs > 1:
                    raise Fault("a second graph starts here; keep one graph to a file")
            elif key:
                values[key.lower()] = value
            elif closing and blocks:
                _close(graph, *blocks.pop(), depth=len(blocks), position=position)
                values = blocks[-1][1] if blocks else {}
            elif closing or stray:
                position = entry.end()
                raise Fault(f"{quoted(closing or stray)} stands where GML needs a key and its value")
        if blocks:
            position = len(text.rstrip())
            raise Fault("the file ends before its brackets close, so it may be cut short")
        for node, position in graph.undeclared.items():  # noqa: B007
            raise Fault(f"an edge ends at {quoted(node)}, but no node has that id")
    except Fault as fault:
        raise InputError(f"Line {line_at(text, position)}: {fault}.") from None
    return graph.pairs()


def _close(graph: Attributed, kind: str, values: dict[str, str], depth: int, position: int) -> None:
    if kind == "edge" and depth == 1:
        source, target = _unquoted(values.pop("source", None)), _unquoted(values.pop("target", None))
        value = next((values[name] for name in VALUE_ATTRIBUTES if name in values), None) if values else None
        graph.add_edge(source, target, _unquoted(value), position)
    elif kind == "node" and depth == 1:
        graph.add_node(_unquoted(values.get("id")), _unquoted(values.get("label") or values.get("name")))
    elif kind == "graph":
        graph.directed = values.get("directed") == "1"
