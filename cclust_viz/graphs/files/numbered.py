"""Formats that declare n nodes and number them from 1: PACE, Matrix Market and Pajek.

networkx misreads a second Pajek section, and SciPy reads the Matrix Market value 0,75 as 0.
"""

import math
import re
from array import array
from collections.abc import Callable, Iterator

import numpy as np

from cclust_viz.errors import InputError, quoted
from cclust_viz.graphs.files import limits
from cclust_viz.graphs.files.attributed import Fault, names_of, partly_weighted, value_of
from cclust_viz.graphs.files.pairs import Pairs, matrix_pairs, numbered
from cclust_viz.graphs.files.text import content_lines
from cclust_viz.graphs.files.values import is_number
from cclust_viz.views.words import counted

_PAJEK_VERTEX = re.compile(r'\s*(\S+)\s*(?:"(.*?)"(?!\S)|(\S+))?')


def declared(text: str, limit: int, what: str) -> int:
    if not text.isdecimal():
        raise Fault(f"{quoted(text)} stands where the number of {what} belongs")
    if len(text) > 18 or int(text) > limit:
        shown = quoted(text) if len(text) > 18 else f"{int(text):,}"
        raise Fault(f"the file declares {shown} {what}; the limit is {limit:,}")
    return int(text)


class _Reader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.line, self.raw = 1, ""
        self.n = 0
        self._ends, self._weights = array("q"), array("d")

    def rows(self) -> Iterator[list[str]]:
        for self.line, self.raw in content_lines(self.text):  # noqa: B020
            yield self.raw.split()

    def node(self, text: str) -> int:
        if not (text.isdecimal() and len(text) < 18 and 0 < (node := int(text)) <= self.n):
            raise Fault(f"{quoted(text)} is not a node; the file declares nodes 1 to {self.n:,}")
        return node - 1

    def add(self, u: int, v: int, weight: float = math.nan) -> None:
        if len(self._weights) >= limits.MAX_PAIRS:
            raise limits.too_many(limits.MAX_PAIRS, "pairs")
        self._ends.append(u)
        self._ends.append(v)
        self._weights.append(weight)

    def add_row(self, row: list[str], width: int) -> None:
        if len(row) != width:
            raise Fault(f"{quoted(self.raw)} should be two nodes{' and a value' * (width - 2)}")
        self.add(self.node(row[0]), self.node(row[1]), value_of(row[2]) if width == 3 else math.nan)

    def expect(self, promised: int) -> None:
        if len(self._weights) != promised:
            raise Fault(
                f"the file ends after {counted(len(self._weights), 'pair')}, but declares {promised:,}"
            )

    def pairs(self, names: list[str], directed: bool = False, notes: list[str] | None = None) -> Pairs:
        us, vs = np.asarray(self._ends).reshape(-1, 2).T
        return partly_weighted(Pairs(names, us, vs, directed=directed, notes=notes or []), self._weights)


def _with_lines(read: Callable[[_Reader], Pairs]) -> Callable[[str], Pairs]:
    def read_text(text: str) -> Pairs:
        reader = _Reader(text)
        try:
            return read(reader)
        except Fault as fault:
            raise InputError(f"Line {reader.line}: {fault}.") from None

    return read_text


@_with_lines
def read_pace(reader: _Reader) -> Pairs:
    rows = (row for row in reader.rows() if row[0][0] != "c")
    problem = next(rows, [])
    if len(problem) != 4 or problem[0] != "p":
        raise Fault("a PACE file starts with “p cep”, the number of nodes and the number of pairs")
    reader.n = declared(problem[2], limits.MAX_NODES, "nodes")
    promised = declared(problem[3], limits.MAX_PAIRS, "pairs")
    for row in rows:
        reader.add_row(row[1:] if row[0] == "e" else row, 2)  # DIMACS starts an edge with e.
    reader.expect(promised)
    return reader.pairs(numbered(reader.n))


@_with_lines
def read_matrix_market(reader: _Reader) -> Pairs:
    banner = reader.text[:1000].lstrip().partition("\n")[0].lower().split()
    if len(banner) != 5 or banner[2] not in ("coordinate", "array"):
        raise Fault("the banner should read like “%%MatrixMarket matrix coordinate real symmetric”")
    if banner[3] == "complex" or banner[4] not in ("general", "symmetric"):
        raise Fault("a complex or skew-symmetric matrix is not a similarity")
    dense, symmetric, rows = banner[2] == "array", banner[4] == "symmetric", reader.rows()
    sizes = next(rows, [])
    if len(sizes) != (2 if dense else 3):
        raise Fault(f"the size should follow the banner: rows, columns{'' if dense else ' and entries'}")
    reader.n = declared(sizes[0], limits.MAX_MATRIX_NODES if dense else limits.MAX_NODES, "rows")
    if sizes[0] != sizes[1]:
        raise Fault(f"a matrix must be square, but this has {reader.n:,} rows and {quoted(sizes[1])} columns")
    if dense:
        return _dense_matrix(reader.n, rows, symmetric)
    promised = declared(sizes[2], limits.MAX_PAIRS, "pairs")
    for row in rows:
        reader.add_row(row, 2 if banner[3] == "pattern" else 3)
    reader.expect(promised)
    return reader.pairs(numbered(reader.n), directed=not symmetric)


def _dense_matrix(n: int, rows: Iterator[list[str]], symmetric: bool) -> Pairs:
    values = np.fromiter((value_of(text) for row in rows for text in row), dtype=float)
    filled = np.triu(np.ones((n, n), dtype=bool)) if symmetric else np.ones((n, n), dtype=bool)
    if len(values) != filled.sum():
        raise Fault(
            f"the file ends after {counted(len(values), 'value')}, but its size needs {filled.sum():,}"
        )
    cells = np.full((n, n), np.nan)
    cells[filled] = values
    return matrix_pairs(numbered(n), cells)


@_with_lines
def read_pajek(reader: _Reader) -> Pairs:
    labels: dict[int, str] = {}
    section, first_mode, matrix_row, directed = "", 0, 0, True

    def end_section() -> None:
        if section == "*matrix" and matrix_row != (first_mode or reader.n):
            raise Fault(f"the matrix ends after {counted(matrix_row, 'row')} of {first_mode or reader.n:,}")

    for row in reader.rows():
        directed &= row[0][0] == "*" or not section.startswith("*edges")
        if row[0][0] == "*":
            end_section()
            section, matrix_row = row[0].lower().partition(":")[0], 0
            if section in ("*partition", "*vector", "*permutation", "*cluster", "*hierarchy"):
                break  # A project file's data about the nodes.
            if section == "*vertices":
                if reader.n:
                    raise Fault("a second network starts here; keep one network to a file")
                reader.n = declared("".join(row[1:2]), limits.MAX_NODES, "nodes")
                first_mode = declared(row[2], reader.n, "nodes of the first kind") if len(row) > 2 else 0
            elif section not in ("*network", "*edges", "*arcs", "*edgeslist", "*arcslist", "*matrix"):
                raise Fault(f"{quoted(row[0])} is not a section of a Pajek network")
        elif section == "*vertices" and (vertex := _PAJEK_VERTEX.match(reader.raw)):
            if (vertex[3] or "").startswith('"'):
                raise Fault("the quotation marks round this name do not close")
            labels[reader.node(vertex[1])] = vertex[2] or vertex[3] or ""
        elif section in ("*edges", "*arcs"):
            _add_pajek_line(reader, row[1:] if row[0].endswith(":") else row)
        elif section in ("*edgeslist", "*arcslist"):
            for other in row[1:]:
                reader.add(reader.node(row[0]), reader.node(other))
        elif section == "*matrix":
            if len(row) != reader.n - first_mode or matrix_row >= (first_mode or reader.n):
                raise Fault(
                    f"this row does not fit a {first_mode or reader.n} × {reader.n - first_mode} matrix"
                )
            for column, text in enumerate(row, first_mode):
                if weight := value_of(text):  # To Pajek, 0 is no line.
                    reader.add(matrix_row, column, weight)
            matrix_row += 1
        else:
            raise Fault(f"{quoted(reader.raw)} stands outside any section, such as *Vertices or *Edges")
    end_section()
    names, notes = names_of(numbered(reader.n), labels)
    return reader.pairs(names, directed and not first_mode, notes)


def _add_pajek_line(reader: _Reader, row: list[str]) -> None:
    """After the two nodes comes a weight, or straight away a drawing instruction such as `c Blue`."""
    weighted = len(row) > 2 and (not row[2].isalpha() or is_number(row[2]) or len(row) == 3)
    reader.add_row(row[: 3 if weighted else 2], 3 if weighted else 2)
