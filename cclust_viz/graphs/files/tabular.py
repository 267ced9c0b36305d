"""Read a table in its layout: as a list of pairs, a matrix, an adjacency list, clusters or records."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import numpy as np

from cclust_viz.errors import InputError, quoted
from cclust_viz.graphs.files import heading_lists, headings, items
from cclust_viz.graphs.files.edge_list import read_adjacency, read_list
from cclust_viz.graphs.files.frame import Frame
from cclust_viz.graphs.files.heading_words import has_word
from cclust_viz.graphs.files.layouts import ask_header
from cclust_viz.graphs.files.matrix import Matrix
from cclust_viz.graphs.files.options import Choices, Options, Question
from cclust_viz.graphs.files.pairs import Pairs
from cclust_viz.graphs.files.table import Table
from cclust_viz.graphs.records import MAX_RECORDS

_MOST_NOTED = 2  # The reading quotes at most this many titles, and as many footers.
Reading = Pairs | items.RecordTable
_READERS: dict[str | None, Callable[[list[str], Table, Options], Reading]] = {
    "records": items.read_records,
    "clusters": items.read_clusters,
    "adjacency": read_adjacency,
}


def read_table(table: Table, options: Options, comments: str = "") -> Reading:
    """Read a table, above which the given comments stood.

    If that raises a Question, try each of its choices, and offer only those that do not end in an error.
    """
    try:
        return _read(table, options, comments)
    except Question as error:
        question = error
    cause = question.cause
    choices: Choices = {}
    for label, choice in question.choices.items():
        try:
            with suppress(Question):
                _read(table, replace(options, **choice), comments)
            choices[label] = choice
        except InputError as refusal:
            if choice == {"header": False}:  # Otherwise the question would hide a fault in a plain list.
                cause += f" Without a header, the table cannot be read. {refusal}"
    raise Question(cause, choices) if choices else InputError(cause)


def as_laid_out(table: Table, options: Options) -> Table:
    """Undo a split at spaces if the rows are records, unless the user named that separator."""
    spaced = options.layout == "records" and table.separator == " " and options.separator is None
    # A much longer table would be slow to join, and is then refused as records anyway.
    return table.unsplit() if spaced and len(table) < 2 * MAX_RECORDS else table


def _read(table: Table, options: Options, comments: str) -> Reading:
    """Set aside the titles, header and footers, and hand the other rows to the reader of their layout."""
    options.refuse_for("a table", "attribute")
    table = as_laid_out(table, options)
    if options.skip:
        table = table.take(table.lines > options.skip)
    if len(table) <= (options.footer or 0):
        raise InputError("There is nothing to read: the table is empty, or all its lines are skipped.")
    frame = Frame(table)
    footers = options.footer
    if footers is None:
        footers = frame.footers() if options.skip != 0 and options.layout != "adjacency" else 0
    notes = [f"footer {table.shown(row)} skipped" for row in range(-footers, 0)[:_MOST_NOTED]]
    table = table.take(slice(len(table) - footers))
    # A comment with no space after its mark could have been a row, so the user hears of the last one.
    notes += [f"comment {quoted(line)} skipped" for line in re.findall(r"(?m)^[#%]\w.*", comments)[-1:]]

    reading: Reading
    corner = ""
    as_matrix = _matrix(table, frame, options)
    if as_matrix:
        top, matrix = as_matrix
        options.refuse_for("a matrix", "columns", "truth", "sides", "missing", "similar")
        reading = matrix.pairs()
        corner = table.row(top)[0]
    else:
        top = frame.titles() if options.skip is None and options.layout != "adjacency" else 0
        header: list[str] = []
        body = table.below(top)
        if _has_header(body, frame, top, options):
            header, body = _split(body)
            notes.insert(0, f"header {table.shown(top)}")
        reading = _READERS.get(options.layout, read_list)(header, body, options)
    title_notes = [f"title {table.shown(row)} skipped" for row in range(top)[:_MOST_NOTED]]
    reading.notes = [*title_notes, *notes, *reading.notes]

    if isinstance(reading, Pairs):
        reading.distance = options.distance
        titles = [" ".join(table.row(row)) for row in range(top)]
        if any(has_word(text, heading_lists.DISTANCES) for text in [comments[-200:], *titles, corner]):
            reading.doubt = reading.doubt or "The text above the table speaks of distances."
    return reading


def _has_header(rows: Table, frame: Frame, top: int, options: Options) -> bool:
    """Say whether the first of the rows, which is the frame's row `top`, is a header. Ask if in doubt."""
    if options.header is not None:
        return options.header
    if frame.is_header(top):
        return True
    # Above records or clusters, a known heading may stand beside years, or come up again in joined files.
    known = options.layout in ("records", "clusters") and any(map(headings.is_known, rows.row(0)))
    # A single column holds no pairs, and the question about that comes first.
    if known or (len(rows) > 1 and (options.layout or rows.width > 1) and frame.may_be_header(top)):
        raise ask_header(rows, *_split(rows), options)
    return False


def _possible_tops(table: Table, titles: int) -> list[int]:
    """List the numbers of rows that may stand above a matrix. The first is `titles`, which is likeliest."""
    # A title may be nearly as wide as the matrix, and the matrix's size may stand above it.
    if len(table) > titles + 3 and table.widths[titles] < table.widths[titles + 1]:
        return [titles, 0, titles + 1]
    return [titles, 0]


def _matrix(table: Table, frame: Frame, options: Options) -> tuple[int, Matrix] | None:
    """Return the number of rows above the matrix, and the matrix. Return None if the table is no matrix.

    A faulty matrix counts as one.
    """
    if options.layout != "matrix" and (options.layout or options.columns):
        return None
    tops = _possible_tops(table, frame.odd_top_rows) if options.skip is None else [0]
    matrix_below = {top: Matrix(table.below(top), options.header) for top in dict.fromkeys(tops)}
    top = next((top for top, matrix in matrix_below.items() if matrix.fits()), tops[0])
    if options.layout == "matrix" or matrix_below[top].is_meant():
        return top, matrix_below[top]
    return None


def _split(table: Table) -> tuple[list[str], Table]:
    """Return the header, with a cell for each column, and the rows below it."""
    header = table.row(0)
    body = table.below(1)
    if not len(body):
        raise InputError(f"{table.where(0)} is a header, and nothing follows it.")
    # Files that were joined end to end each bring their header.
    repeated = np.all([body.column(i) == code for i, code in enumerate(table.codes(0)[:3])], axis=0)
    if repeated.any() and not repeated.all() and table.codes(0)[0] not in body.column(0)[~repeated]:
        body = body.take(~repeated)
    # R and pandas print no heading over their row numbers.
    numbers = body.sample(0)
    are_row_numbers = all(map(str.isdecimal, numbers)) and len(set(numbers)) == len(numbers)
    if body.widths.min() == len(header) + 1 and are_row_numbers:
        header = ["", *header]
    return header, body
