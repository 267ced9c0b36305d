"""The pairs in a Python object: a networkx graph, a DataFrame, an array or a list of pairs."""

import sys
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np

from cclust_viz.errors import InputError, quoted
from cclust_viz.graphs.files import limits
from cclust_viz.graphs.files.attributed import VALUE_ATTRIBUTES, Attributed, Fault
from cclust_viz.graphs.files.options import Options
from cclust_viz.graphs.files.pairs import Pairs, matrix_pairs, numbered
from cclust_viz.graphs.files.table import Table, cell_text
from cclust_viz.graphs.files.tabular import read_table


def read_object(source: Any, options: Options) -> Pairs:
    if _is(source, "networkx", "Graph"):
        options.refuse_for("a networkx graph")
        return _from_networkx(source)
    if _is(source, "scipy.sparse", "sparray") or _is(source, "scipy.sparse", "spmatrix"):
        options.refuse_for("a sparse matrix")
        return _from_sparse(source)
    options.refuse_for("a table in memory", but=("layout", "header", "columns"))
    if _is(source, "pandas", "Series") and source.index.nlevels == 2:
        source = source.to_frame()
    if _is(source, "pandas", "DataFrame"):
        return _from_frame(source, options)
    if isinstance(source, np.ndarray | list | tuple):
        return _from_rows(source, options)
    raise InputError(
        "A graph comes from a gallery name, a path, a networkx graph, a DataFrame or a square array, "
        f"not from {quoted(type(source).__name__)}."
    )


def _is(source: object, module: str, kind: str) -> bool:
    """Without importing the library: whoever made such an object has done that."""
    return module in sys.modules and isinstance(source, getattr(sys.modules[module], kind))


def _from_networkx(source: Any) -> Pairs:
    graph = Attributed()
    graph.directed = source.is_directed()
    for node in source:
        graph.add_node(node)
    for u, v, data in source.edges(data=True):
        data = {str(name).lower(): value for name, value in data.items()}
        value = next((str(data[name]) for name in VALUE_ATTRIBUTES if data.get(name) is not None), None)
        try:
            graph.add_edge(u, v, value)
        except Fault as fault:
            raise InputError(f"The edge from {quoted(u)} to {quoted(v)}: {fault}.") from None
    return graph.pairs()


def _from_sparse(source: Any) -> Pairs:
    if source.ndim != 2 or source.shape[0] != source.shape[1]:
        raise InputError(f"A matrix must be square, but this has the shape {source.shape}.")
    limits.check_size(source.shape[0], limits.MAX_NODES, "rows", "The matrix has")
    limits.check_size(source.nnz, limits.MAX_PAIRS, "entries", "The matrix has")
    entries = source.tocsr().tocoo()  # which adds up repeated entries, as SciPy means them
    if entries.dtype.kind == "c" or not np.isfinite(entries.data).all():
        raise InputError("The entries of a sparse matrix must be finite real numbers.")
    us, vs = entries.row.astype(np.int64), entries.col.astype(np.int64)
    return Pairs(
        numbered(source.shape[0]), us, vs, entries.data.astype(float), directed=True, from_matrix=True
    )


def _from_array(cells: np.ndarray) -> Pairs:
    values = cells.astype(float)
    np.fill_diagonal(values, np.nan)
    if np.isinf(values).any():
        row, column = np.argwhere(np.isinf(values))[0] + 1
        raise InputError(f"Row {row}: the value in column {column} is infinite.")
    return matrix_pairs(numbered(len(cells)), values)


def _from_frame(frame: Any, options: Options) -> Pairs:
    limits.check_size(frame.size, limits.MAX_CELLS, "cells", "The DataFrame has")
    if frame.index.nlevels == 2 and frame.shape[1] == 1:  # As `stack` and `groupby` leave pairs.
        frame = frame.rename(columns=str).reset_index(allow_duplicates=True)
    columns, index = list(frame.columns), frame.index
    unnamed = columns == list(range(len(columns)))
    labelled = len(index) == len(columns) and not unnamed and {*map(str, index)} == {*map(str, columns)}
    rows = frame.astype(object).where(frame.notna(), None).itertuples(index=labelled, name=None)
    if labelled and options.layout != "list":
        return _from_cells(chain([["", *columns]], rows), replace(options, layout="matrix", header=True), 0)
    header = not unnamed if options.header is None else options.header
    rows = (row[labelled:] for row in rows)
    if unnamed:
        return _from_cells(rows, replace(options, header=header), 1)
    return _from_cells(chain([columns], rows), replace(options, header=header), 0)


def _from_rows(source: Any, options: Options) -> Pairs:
    """Tuples in a list are pairs. Any other square of numbers is a matrix."""
    if isinstance(source, np.ndarray):
        if source.ndim != 2:
            raise InputError(f"An array must have rows and columns, but this has the shape {source.shape}.")
        source = np.asarray(source)
    elif not all(isinstance(row, list | tuple | np.ndarray) and np.iterable(row) for row in source):
        raise InputError("Each item of a list must be a pair of names, or a row of a square matrix.")
    tuples = isinstance(source, list) and all(isinstance(row, tuple) and len(row) <= 3 for row in source)
    if options.layout is None and tuples:
        options = replace(options, layout="list")
    square = len(source) > 0 and all(len(row) == len(source) for row in source)
    if square and options.layout != "list" and not options.header:
        limits.check_size(len(source), limits.MAX_MATRIX_NODES, "rows", "The matrix has")
        numeric = isinstance(source, np.ndarray) or all(np.isscalar(cell) for row in source for cell in row)
        if numeric and (cells := np.asarray(source)).dtype.kind in "biuf":
            return _from_array(cells)
    return _from_cells(source, replace(options, header=bool(options.header)), 1)


def _from_cells(rows: Iterable[Iterable[object]], options: Options, first: int) -> Pairs:
    texts = ([cell_text(cell) for cell in row] for row in rows)
    return read_table(Table.of(enumerate(texts, first)), replace(options, skip=0))
