"""PACE and Pajek, which number their n nodes from 1. networkx misreads a second Pajek section."""

import re

import numpy as np

from cclust_viz.arrays import Ints
from cclust_viz.errors import InputError, quoted
from cclust_viz.graphs import limits
from cclust_viz.graphs.files.attributed import names_of
from cclust_viz.graphs.files.options import Options
from cclust_viz.graphs.files.pairs import Pairs, numbered
from cclust_viz.graphs.files.table import Table
from cclust_viz.graphs.files.text import line_at
from cclust_viz.graphs.files.values import numbers
from cclust_viz.words import counted

_MOST_SECTIONS = 200
_VERTEX = re.compile(r'(?m)^[ \t]*(\d{1,9})[ \t]+(?:"(.*?)"(?!\S)|([^"\s]\S*))')


def declared(text: str, limit: int, what: str) -> int:
    if not text.isdecimal():
        raise InputError(f"{quoted(text)} stands where the number of {what} belongs.")
    limits.check_size(int(text[:19]), limit, what, "The file declares")
    return int(text)


def _rows(text: str, line: int = 1) -> Table:
    limits.check_size(text.count("\n"), limits.MAX_LINES + 1, "lines")
    return Table.split("\n" * (line - 1) + text, " ")


def _nodes(rows: Table, codes: Ints, n: int, lines: Ints) -> Ints:
    """`lines` holds the row of each code."""
    nodes = np.array([int(text) - 1 if text.isdecimal() and len(text) < 10 else -1 for text in rows.texts])[
        codes
    ]
    if (faults := np.flatnonzero((nodes < 0) | (nodes >= n))).size:
        place, text = rows.where(lines[faults[0]]), quoted(rows.texts[codes[faults[0]]])
        raise InputError(f"{place}: {text} is not a node; the file declares nodes 1 to {n:,}.")
    return nodes


def _ends(rows: Table, n: int) -> list[Ints]:
    return [_nodes(rows, rows.column(column), n, np.arange(len(rows))) for column in (0, 1)]


def read_pace(text: str, options: Options) -> Pairs:
    options.refuse_for("a PACE file", "attribute", "missing", "similar")
    rows = _rows(re.sub(r"(?m)^[ \t]*(?:[c#%].*|e(?=\s))", "", text))  # DIMACS starts an edge with e.
    problem, rows = [*rows.row(0), "", ""], rows.below(1)
    n, promised = (
        declared(problem[2], limits.MAX_NODES, "nodes"),
        declared(problem[3], limits.MAX_PAIRS, "pairs"),
    )
    if rows.width > 2:
        raise InputError(f"{rows.cite(int(rows.widths.argmax()))} should be two nodes.")
    us, vs = _ends(rows, n)
    if len(rows) != promised:
        raise InputError(f"The file ends after {counted(len(rows), 'pair')}, but declares {promised:,}.")
    return Pairs(numbered(n), us, vs)


def read_pajek(text: str, options: Options) -> Pairs:
    options.refuse_for("a Pajek file", "attribute", "missing", "similar")
    text = re.sub(r"(?m)^[ \t]*[%#].*", "", text)
    n, first_mode, labels, directed, parts = 0, 0, {}, True, [np.zeros((3, 0))]
    limits.check_size(text.count("\n*"), _MOST_SECTIONS, "sections")
    for section in re.finditer(r"(?m)^[ \t]*\*(\w*)(.*)((?:\n(?![ \t]*\*).*)*+)", text):
        kind, sizes, line = section[1].lower(), section[2].split(), line_at(text, section.start())
        if kind in ("partition", "vector", "permutation", "cluster", "hierarchy"):
            break  # A project file's data about the nodes.
        if kind == "vertices" and not n:
            n = declared("".join(sizes[:1]), limits.MAX_NODES, "nodes")
            first_mode = declared(sizes[1], n, "nodes of the first kind") if sizes[1:] else 0
            labels = {int(node): name or word for node, name, word in _VERTEX.findall(section[3])}
        elif kind in ("edges", "arcs", "edgeslist", "arcslist", "matrix"):
            directed &= not kind.startswith("edges")
            rows = _rows(re.sub(r"(?m)^[ \t]*\d+:", "", section[3]), line)  # A relation's number.
            parts.append(_pajek_lines(kind, rows, n, first_mode))
            limits.check_size(sum(part.shape[1] for part in parts), limits.MAX_PAIRS, "pairs")
        elif kind != "network" or n:
            raise InputError(
                f"Line {line}: {quoted('*' + section[1])} is not a section of one Pajek network."
            )
    us, vs, weights = np.concatenate(parts, axis=1)
    names, notes = names_of({node: labels.get(node) for node in range(1, n + 1)})
    # Among weighted lines, one without a weight has weight 1.
    values = None if np.isnan(weights).all() else np.nan_to_num(weights, nan=1)
    return Pairs(
        names, us.astype(int), vs.astype(int), values, directed=directed and not first_mode, notes=notes
    )


def _pajek_lines(kind: str, rows: Table, n: int, first_mode: int) -> np.ndarray:
    """The first ends, second ends and weights of a section."""
    weights, (codes, lines, places) = numbers(rows.texts)[0], rows.flat()
    if kind.endswith("list"):
        nodes = _nodes(rows, codes, n, lines)
        return np.array([nodes[places == 0][lines], nodes, np.full(len(nodes), np.nan)])[:, places > 0]
    if kind == "matrix":
        if (
            len(rows) != (first_mode or n)
            or (rows.widths != n - first_mode).any()
            or np.isnan(weights[codes]).any()
        ):
            raise InputError(f"*Matrix needs {first_mode or n:,} rows of {n - first_mode:,} numbers.")
        return np.array([lines, places + first_mode, weights[codes]])[:, weights[codes] != 0]
    # After the two nodes comes a weight, or straight away a drawing instruction such as `c Blue`.
    if (faults := np.flatnonzero(np.isnan(weights[rows.column(2)]) & (rows.widths == 3))).size:
        raise InputError(f"{rows.cite(faults[0])} does not end in a weight.")
    return np.array([*_ends(rows, n), weights[rows.column(2)]])
