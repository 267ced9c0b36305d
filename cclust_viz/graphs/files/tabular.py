"""A table as a list or a matrix, whichever it is."""

import numpy as np

from cclust_viz.errors import InputError
from cclust_viz.graphs.files.edge_list import read_list, title_notes
from cclust_viz.graphs.files.footer import without_footer
from cclust_viz.graphs.files.matrix import Matrix
from cclust_viz.graphs.files.options import Options
from cclust_viz.graphs.files.pairs import Pairs
from cclust_viz.graphs.files.preamble import MAX_TITLES
from cclust_viz.graphs.files.table import Table
from cclust_viz.graphs.files.values import is_value


def read_table(table: Table, options: Options) -> Pairs:
    if not len(table):
        raise InputError("There is nothing to read: no pairs and no nodes, only empty or skipped lines.")
    table, notes = (table, []) if options.skip == 0 else without_footer(table)
    pairs = _list_or_matrix(table, options)
    pairs.notes += notes
    return pairs


def _list_or_matrix(table: Table, options: Options) -> Pairs:
    if options.layout == "list":
        return read_list(table, options)
    titles = range(_possible_titles(table) + 1 if options.skip is None else 1)
    candidates = [(count, Matrix.of(table.below(count), options.header)) for count in titles]
    # A square reading comes first; failing that, the faults are those of the table without its titles.
    candidates.sort(key=lambda candidate: (0, candidate[0]) if candidate[1].fits() else (1, -candidate[0]))
    for count, matrix in candidates:
        if options.layout == "matrix" or matrix.is_meant():
            pairs = matrix.pairs()
            pairs.notes += title_notes(table, count)
            return pairs
    return read_list(table, options)


def _possible_titles(table: Table) -> int:
    """The leading rows that start with a word, and do not have the shape of a matrix's row or header."""
    if table.row(0) in ([str(len(table) - 1)], [str(len(table) - 2)]) and len(table) > 3:
        return 1  # The size of the matrix below.
    width = int(np.median(table.widths[-MAX_TITLES:]))
    for row in range(min(len(table) - 1, MAX_TITLES)):
        filled = [cell for cell in table.row(row) if cell]
        values = sum(map(is_value, filled))
        spaced_prose = table.separator == " " and not values
        if is_value(filled[0]) or not (
            len(filled) == 1 or spaced_prose or len(filled) < width - 1 > 2 * values
        ):
            return row
    return 0
