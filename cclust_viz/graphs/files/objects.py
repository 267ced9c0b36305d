"""The pairs in a Python object: a networkx graph, a DataFrame, an array or a list of pairs."""

import sys
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import chain, islice
from typing import Any

import numpy as np

from cclust_viz.errors import InputError, quoted
from cclust_viz.graphs import limits
from cclust_viz.graphs.files.attributed import Edges, from_networkx
from cclust_viz.graphs.files.libraries import from_matrix
from cclust_viz.graphs.files.options import FOR_VALUES, Options
from cclust_viz.graphs.files.table import Table, cell_text
from cclust_viz.graphs.files.tabular import Reading, read_table


def read_object(source: Any, options: Options) -> Reading:
    if _is(source, "networkx", "Graph"):
        options.refuse_for("a networkx graph", but=("attribute", *FOR_VALUES))
        return replace(from_networkx(source, options), distance=options.distance)
    if _is(source, "scipy.sparse", "sparray") or _is(source, "scipy.sparse", "spmatrix"):
        options.refuse_for("a sparse matrix", but=("distance",))
        return replace(from_matrix(source), distance=options.distance)
    options.refuse_for("a table in memory", "separator", "skip", "footer", "sheet", "encoding")
    if _is(source, "pandas", "Series"):
        source = source.to_frame(source.name or ("" if source.index.nlevels == 2 else "value"))
    elif (
        options.layout in ("clusters", "records")
        and isinstance(source, list | np.ndarray)
        and len(source)
        and np.isscalar(source[0])
    ):
        return _from_cells([("id", "value"), *enumerate(source, 1)], replace(options, header=True), 0)
    if _is(source, "pandas", "DataFrame"):
        return _from_frame(source, options)
    if isinstance(source, np.ndarray) and source.ndim != 2:
        raise InputError(f"An array must have rows and columns, but this has the shape {source.shape}.")
    if isinstance(source, Iterable) and not isinstance(source, bytes | dict):
        rows = (
            np.asarray(source)
            if isinstance(source, np.ndarray)
            else list(islice(source, limits.MAX_LINES + 1))
        )
        return _from_rows(rows, options)
    raise InputError(
        "A graph comes from a gallery name, a path, a networkx graph, a DataFrame or a square array, "
        f"not from {quoted(type(source).__name__)}."
    )


def _is(source: object, module: str, kind: str) -> bool:
    """Without importing the library: whoever made such an object has done that."""
    return module in sys.modules and isinstance(source, getattr(sys.modules[module], kind))


def _from_frame(frame: Any, options: Options) -> Reading:
    limits.check_size(frame.size, limits.MAX_CELLS, "cells", "The DataFrame has")
    if frame.index.nlevels == 2 and frame.shape[1] == 1:  # As `stack` and `groupby` leave pairs.
        frame = frame.rename(columns=str).reset_index(allow_duplicates=True)
        options = replace(options, columns=options.columns or [1, 2, 3])
    columns, index = list(frame.columns), frame.index
    unnamed = columns == list(range(len(columns)))
    labelled = len(index) == len(columns) and not unnamed and {*map(str, index)} == {*map(str, columns)}
    if labelled and options.layout in (None, "matrix"):
        options = replace(options, layout="matrix", header=True)
    # An index of names is the first column of a table of items.
    of_items = index.dtype.kind not in "iu" and (
        len(columns) == 1 or options.layout in ("records", "clusters")
    )
    indexed = options.layout == "matrix" if labelled else of_items and not unnamed
    rows = frame.astype(object).where(frame.notna(), None).itertuples(index=indexed, name=None)
    header = [("" if labelled else index.name or "id")] * indexed + columns
    options = replace(options, header=not unnamed if options.header is None else options.header)
    return _from_cells(rows, options, 1) if unnamed else _from_cells(chain([header], rows), options, 0)


def _from_rows(rows: Any, options: Options) -> Reading:
    """Tuples in a list are pairs. Any other square of numbers is a matrix."""
    limits.check_size(len(rows), limits.MAX_LINES, "rows")
    listed = isinstance(rows, list)
    if listed and not all(isinstance(row, list | tuple | np.ndarray) and np.iterable(row) for row in rows):
        raise InputError("Each item of a list must be a pair of names, or a row of a square matrix.")
    if listed and rows and all(len(row) in (3, 4) and isinstance(row[-1], Mapping) for row in rows):
        edges = Edges((cell_text(row[0]), cell_text(row[1]), row[-1]) for row in rows)  # `G.edges(data=True)`
        return replace(edges.pairs(options), distance=options.distance)
    tuples = listed and all(isinstance(row, tuple) and len(row) <= 3 for row in rows)
    square = len(rows) > 0 and all(len(row) == len(rows) for row in rows)
    if (
        square
        and (options.layout or ("list" if tuples else "matrix")) == "matrix"
        and not (options.header or options.columns)
    ):
        numeric = not listed or all(np.isscalar(cell) for row in rows for cell in row)
        if numeric and (cells := np.asarray(rows)).dtype.kind in "biuf":
            options.refuse_for("a matrix", but=("layout", "header", "distance"))
            return replace(from_matrix(cells), distance=options.distance)
    points = any(isinstance(cell, float) and cell % 1 for row in rows[:4] for cell in row[:2])
    if tuples and len(rows) <= 4 and not (points or options.layout or options.columns):  # Not a small matrix.
        options = replace(options, layout="list")
    return _from_cells(rows, replace(options, header=bool(options.header)), 1)


def _from_cells(rows: Iterable[Iterable[object]], options: Options, first: int) -> Reading:
    texts = ([cell_text(cell) for cell in row] for row in rows)
    return read_table(Table.of(enumerate(texts, first)), replace(options, skip=0))
