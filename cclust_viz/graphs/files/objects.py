"""Read a Python object: a networkx graph, a DataFrame, an array or a list of pairs."""

import sys
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import chain, islice
from typing import Any

import numpy as np

from cclust_viz.errors import InputError, quoted
from cclust_viz.graphs import limits
from cclust_viz.graphs.files.attributed import Edges, from_networkx
from cclust_viz.graphs.files.libraries import from_dense, from_sparse
from cclust_viz.graphs.files.options import FOR_VALUES, Options
from cclust_viz.graphs.files.table import Table, cell_text
from cclust_viz.graphs.files.tabular import Reading, read_table


def read_object(source: Any, options: Options) -> Reading:
    """Return the pairs or the records in the object, or raise an error if it is of no known kind."""
    if _is(source, "networkx", "Graph"):
        options.refuse_for("a networkx graph", but=("attribute", *FOR_VALUES))
        return replace(from_networkx(source, options), distance=options.distance)
    if _is(source, "scipy.sparse", "sparray") or _is(source, "scipy.sparse", "spmatrix"):
        options.refuse_for("a sparse matrix", but=("distance",))
        return replace(from_sparse(source), distance=options.distance)
    options.refuse_for("a table in memory", "separator", "skip", "footer", "sheet", "encoding")
    if _is(source, "pandas", "Series"):
        default_heading = "" if source.index.nlevels == 2 else "value"
        source = source.to_frame(source.name or default_heading)
    elif options.layout in ("clusters", "records") and _is_flat_list(source):
        return _from_cells([("id", "value"), *enumerate(source, 1)], replace(options, header=True), 0)
    if _is(source, "pandas", "DataFrame"):
        return _from_frame(source, options)
    if isinstance(source, np.ndarray):
        if source.ndim != 2:
            raise InputError(f"An array must have rows and columns, but this has the shape {source.shape}.")
        return _from_rows(np.asarray(source), options)
    if isinstance(source, Iterable) and not isinstance(source, bytes | dict):
        return _from_rows(list(islice(source, limits.MAX_LINES + 1)), options)
    raise InputError(
        "A graph comes from a gallery name, a path, a networkx graph, a DataFrame or a square array, "
        f"not from {quoted(type(source).__name__)}."
    )


def _is(source: object, module: str, kind: str) -> bool:
    """Say whether the source is an instance of a library's class.

    The library is not imported here, because whoever made such an object has imported it already.
    """
    return module in sys.modules and isinstance(source, getattr(sys.modules[module], kind))


def _is_flat_list(source: Any) -> bool:
    """Say whether the source is a list or an array of single values, and not of rows."""
    return isinstance(source, list | np.ndarray) and len(source) > 0 and np.isscalar(source[0])


def _from_frame(frame: Any, options: Options) -> Reading:
    """Read a DataFrame as a table. Its index becomes the first column if it names nodes or items."""
    limits.check_size(frame.size, limits.MAX_CELLS, "cells", "The DataFrame has")
    if frame.index.nlevels == 2 and frame.shape[1] == 1:  # `stack` and `groupby` leave pairs in this form.
        frame = frame.rename(columns=str).reset_index(allow_duplicates=True)
        options = replace(options, columns=options.columns or [1, 2, 3])
    columns = list(frame.columns)
    index = frame.index
    unnamed = columns == list(range(len(columns)))
    if options.header is None:
        options = replace(options, header=not unnamed)
    cells = frame.astype(object).where(frame.notna(), None)
    rows = cells.itertuples(index=False, name=None)
    if unnamed:
        return _from_cells(rows, options, 1)
    indexed_rows = cells.itertuples(name=None)
    is_named_matrix = len(index) == len(columns) and {*map(str, index)} == {*map(str, columns)}
    if is_named_matrix and options.layout in (None, "matrix"):
        options = replace(options, layout="matrix", header=True)
        return _from_cells(chain([["", *columns]], indexed_rows), options, 0)
    holds_items = len(columns) == 1 or options.layout in ("records", "clusters")
    if holds_items and index.dtype.kind not in "iu":  # The index names the items.
        return _from_cells(chain([[index.name or "id", *columns]], indexed_rows), options, 0)
    return _from_cells(chain([columns], rows), options, 0)


def _from_rows(rows: Any, options: Options) -> Reading:
    """Read a list or array of rows. Tuples in a list are pairs; any other square of numbers is a matrix."""
    limits.check_size(len(rows), limits.MAX_LINES, "rows")
    listed = isinstance(rows, list)
    if listed and not all(isinstance(row, list | tuple | np.ndarray) and np.iterable(row) for row in rows):
        raise InputError("Each item of a list must be a pair of names, or a row of a square matrix.")
    if listed and rows and all(len(row) in (3, 4) and isinstance(row[-1], Mapping) for row in rows):
        # These rows have the form of networkx's `G.edges(data=True)`.
        edges = Edges((cell_text(row[0]), cell_text(row[1]), row[-1]) for row in rows)
        return replace(edges.pairs(options), distance=options.distance)
    tuples = listed and all(isinstance(row, tuple) and len(row) <= 3 for row in rows)
    square = len(rows) > 0 and all(len(row) == len(rows) for row in rows)
    may_be_matrix = options.layout in (None, "matrix") and not (tuples or options.header or options.columns)
    if square and may_be_matrix and (not listed or all(map(np.isscalar, chain(*rows)))):
        cells = np.asarray(rows)
        if cells.dtype.kind in "biuf":
            options.refuse_for("a matrix", but=("layout", "header", "distance"))
            return replace(from_dense(cells), distance=options.distance)
    has_fractions = any(isinstance(cell, float) and cell % 1 for row in rows[:4] for cell in row[:2])
    # A few tuples must not be taken for a small matrix.
    if tuples and len(rows) <= 4 and not (has_fractions or options.layout or options.columns):
        options = replace(options, layout="list")
    return _from_cells(rows, replace(options, header=bool(options.header)), 1)


def _from_cells(rows: Iterable[Iterable[object]], options: Options, first: int) -> Reading:
    """Read rows of values as a table without titles. Messages give the first row the number `first`."""
    texts = ([cell_text(cell) for cell in row] for row in rows)
    return read_table(Table.of(enumerate(texts, first)), replace(options, skip=0))
