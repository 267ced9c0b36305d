"""Read a table as a square matrix, and tell a matrix from a list of pairs."""

import re
from functools import cached_property

import numpy as np

from cclust_viz.arrays import Bools, Floats, Ints
from cclust_viz.errors import InputError, quoted
from cclust_viz.graphs import limits
from cclust_viz.graphs.files import heading_lists
from cclust_viz.graphs.files.end_headings import named_ends
from cclust_viz.graphs.files.options import Choices, Question
from cclust_viz.graphs.files.pairs import Pairs, matrix_pairs, numbered
from cclust_viz.graphs.files.table import Table
from cclust_viz.graphs.files.values import is_missing, is_number, is_value, weights_or_signs
from cclust_viz.words import counted

_LIST_WIDTH = 4  # A list without a header has at most two names, a weight and a time in a row.
_GLANCE = 10  # This many first rows and columns show whether the cells are those of a matrix.


def _is_cell(text: str) -> bool:
    """Say whether the text could be a cell of a matrix: a value, an x or a missing value."""
    return is_missing(text) or text in ("x", "X") or is_value(text)


def _counts_up(texts: list[str]) -> bool:
    """Say whether the texts count from 0 or 1, as pandas and R name rows and columns: 0, 1, … or V1, V2, …"""
    numbers = [text.lstrip("VX") for text in texts]
    return numbers in (numbered(len(texts)), ["0", *numbered(len(texts) - 1)])


def _has_header(table: Table, side: list[str]) -> bool:
    """Say whether the first row names the columns. `side` holds the texts of the first column."""
    top = table.row(0)
    second = table.row(1)
    has_words = not all(map(_is_cell, top[1:]))
    numbers_the_columns = _counts_up(top) and len(top) == len(table) - 1
    if has_words or top == side[1:] or numbers_the_columns:
        return True
    # The first row of a symmetric matrix repeats its first column too, and its diagonal may be empty.
    repeats_side = top[1:] == side[1:] and len(set(top)) == len(top)
    corner_is_off_diagonal = second[1:2] not in ([], top[:1])
    return repeats_side and not is_value(top[0]) and (_counts_up(top[1:]) or corner_is_off_diagonal)


def _last_row_holds_sums(grid: Floats) -> bool:
    """Say whether the last row holds the sums of the columns, within 2% for rounding."""
    sums = np.nansum(grid[:-1, :-1], axis=0)
    return bool(sums.any()) and np.allclose(grid[-1, :-1], sums, rtol=0.02)


class Matrix:
    """A table that is split into the names of its rows, the names of its columns, and its cells.

    Either list of names may be empty, and the cells may turn out not to be square.
    """

    def __init__(self, table: Table, header: bool | None) -> None:
        table = table.right_of(table.margin)
        self.table = table
        top = table.row(0)
        side = table.texts_of(table.take(slice(limits.MAX_MATRIX_NODES + 2)).column(0))
        if header is None:
            header = len(table) > 1 and _has_header(table, side)
        self.column_names: list[str] = []
        body = table
        if header:
            self.column_names = top
            body = table.below(1)
            side = side[1:]
        self.size = len(body)

        # The corner is the cell of the header that stands above the names of the rows.
        top_is_all_names = len(top) == self.size and bool(top[0])
        body_is_wider = body.width > len(top)
        lacks_corner = top_is_all_names and (body_is_wider or set(top) == set(side))
        side_is_words = 2 * sum(is_value(text) or is_missing(text) for text in side) <= len(side)
        top_leaves_room = not top[0] or len(top) == self.size + 1 or (top_is_all_names and body_is_wider)
        self.row_names: list[str] = []
        self.cells = body
        if side_is_words or (header and top_leaves_room):
            self.row_names = side
            self.cells = body.right_of(1)
            if not lacks_corner:
                self.column_names = self.column_names[1:]
        first_rows = range(min(self.size, _GLANCE))
        self._sample = [text for row in first_rows for text in self.cells.row(row)[:_GLANCE]]

    @cached_property
    def is_square(self) -> bool:
        """Whether there are as many columns as rows."""
        if self.column_names:
            return len(self.column_names) == self.size and self.cells.width <= self.size
        # A lower triangle may leave out its diagonal, if its rows have names.
        lacks_diagonal = bool(self.row_names) and self.size > 2 and self._is_lower(0)
        return self.cells.width == self.size or lacks_diagonal

    def _is_lower(self, diagonal: int) -> bool:
        """Say whether the cells form a lower triangle, with its diagonal (1) or without it (0)."""
        return bool((self.cells.widths == np.arange(self.size) + diagonal).all())

    def _same_names(self) -> bool:
        """Say whether the rows and the columns have the same names in the same order.

        Letter case does not count, and nor do the changes that R's `make.names` makes.
        """
        simplified = [
            [re.sub(r"^X(?![a-zA-Z])|[\W_]", "", name).lower() for name in names]
            for names in (self.column_names, self.row_names)
        ]
        return simplified[0] == simplified[1]

    def fits(self) -> bool:
        """Say whether the cells are square and their first row holds values."""
        return self.size > 0 and self.is_square and all(map(_is_cell, self.cells.row(0)[1:_GLANCE]))

    def is_meant(self) -> bool:
        """Say whether the table is a matrix, even a faulty one, and not a list or a table of features.

        Raise a Question about a small table that could be a matrix or a list.
        """
        cell_count = sum(map(_is_cell, self._sample))
        if not self._sample or cell_count < 0.75 * len(self._sample):
            return False
        shared = set(self.column_names) & set(self.row_names)
        most_are_shared = len(shared) > 1 and 2 * len(shared) > min(len(self.column_names), self.size)
        if self.column_names and (self._same_names() or most_are_shared):
            return not self.table.row(0)[0] or not all(map(is_number, shared)) or self.is_square
        if named_ends(self.table.row(0)) or not self.is_square:
            only_cells = not self.column_names and cell_count == len(self._sample)
            return only_cells and bool(np.median(self.cells.widths) > _LIST_WIDTH)
        names_differ = (
            self.row_names
            and self.column_names
            and not (_counts_up(self.row_names) or _counts_up(self.column_names))
        )
        if self.size < 2 or names_differ:
            return False
        return self._values_suit_a_matrix()

    def _values_suit_a_matrix(self) -> bool:
        """Judge a square table by its values, where its names do not settle whether it is a matrix."""
        grid, _, signs, _ = self._grid
        symmetric = not (np.abs(grid - grid.T) > 1e-6).any()
        binary = bool(np.isin(grid[~np.isnan(grid)], (0, 1)).all())
        if self.table.width > _LIST_WIDTH or (self.row_names and self.column_names):
            return symmetric or (binary and not self.row_names) or not self.column_names
        # Read as a list, a small matrix has loops, repeated pairs, or fractions for names.
        pairs = {
            frozenset(pair) for pair in grid[:, :2].tolist() if all(end >= 0 and end % 1 == 0 for end in pair)
        }
        if not self.row_names and len(pairs) == self.size and all(len(pair) == 2 for pair in pairs):
            return False
        constant_diagonal = len(set(np.nan_to_num(np.diag(grid), nan=np.inf))) == 1
        has_fractions = (grid % 1 > 0).any()
        # Two rows are too few to show a pattern, so they must look like similarities.
        if self.size == 2 and not (constant_diagonal and (has_fractions or (binary and not signs))):
            return False
        if (binary and self.size > 2) or (constant_diagonal and (symmetric or has_fractions)):
            return True
        if constant_diagonal or symmetric:
            choices: Choices = {"A matrix": {"layout": "matrix"}, "A list of pairs": {"layout": "list"}}
            raise Question(
                f"These rows could be a {self.size} × {self.size} matrix or a list of pairs.", choices
            )
        return False

    @cached_property
    def _grid(self) -> tuple[Floats, Ints, bool, list[str]]:
        """The values as an array, the cells' codes, whether the values are signs, and any notes."""
        limits.check_size(self.size, limits.MAX_MATRIX_NODES, "rows", "The matrix has")
        codes = np.column_stack([self.cells.column(column) for column in range(self.size)])
        used = np.flatnonzero(np.bincount(codes.ravel()))
        by_code = np.full(len(self.cells.texts), np.nan)
        texts = self.cells.texts_of(used)
        if set(texts) <= {"", "0", "x", "X"}:  # An x marks each similar pair.
            texts = [text.lower().replace("x", "+") for text in texts]
        by_code[used], signs, notes = weights_or_signs(texts, self.cells.separator)
        return by_code[codes], codes, signs, notes

    def pairs(self) -> Pairs:
        """Return the pairs of the matrix, or raise an error that names the faulty row or cell."""
        self._check_shape()
        names, order = self._names()
        values, codes, signs, notes = self._grid
        grid = values[:, order]
        codes = codes[:, order]
        unread = np.isnan(grid) & (codes > 0) & ~np.eye(self.size, dtype=bool)
        for code in np.unique(codes[unread]).tolist():
            text = self.cells.texts[code]
            if not is_missing(text):
                row, column = np.argwhere(unread & (codes == code))[0]
                place = f"{self.cells.where(row)}: {quoted(text)} in the column of {quoted(names[column])}"
                raise InputError(f"{place} is not a number or a sign (+/-, yes/no, true/false).")
        notes = ["read as a matrix", *notes]
        if unread.any():
            notes.append(f"{counted(int(unread.sum()), 'missing value')} skipped")
        if names[-1].lower() in heading_lists.TOTALS and _last_row_holds_sums(grid):
            notes.append(f"row and column {quoted(names[-1])} skipped")
            names = names[:-1]
            grid = grid[:-1, :-1]
        pairs = matrix_pairs(names, grid, notes)
        pairs.signs = signs
        return pairs

    def _check_shape(self) -> None:
        """Refuse a matrix that is not square, or that has a row with too many or too few values."""
        widths = self.cells.widths
        size = self.size
        if not size:
            raise InputError(f"{self.table.where(0)} is a header, and nothing follows it.")
        columns = len(self.column_names) or int(np.median(widths))
        if not self.is_square and columns != size:
            shape = f"{counted(size, 'row')} and {counted(columns, 'column')}"
            raise InputError(
                f"A matrix must be square, but this has {shape} of values. If it is a list, set columns."
            )
        faults = np.flatnonzero((widths > size) | self._rows_that_lost_a_cell())
        if faults.size:
            values = counted(int(widths[faults[0]]), "value")
            raise InputError(
                f"{self.cells.where(faults[0])} has {values}, but each row of this matrix needs {size}."
            )

    def _rows_that_lost_a_cell(self) -> Bools:
        """Mark the rows that lost a cell at an unknown place. Other short rows end in empty cells."""
        widths = self.cells.widths
        separator = self.cells.separator
        if separator is None or self._is_lower(0) or self._is_lower(1):
            return np.zeros(self.size, dtype=bool)
        short = widths < self.size
        if separator == " ":  # Between spaces, no cell can be empty.
            return short
        short[-1] = widths[-1] < self.size - 1  # The last cell of the diagonal may be empty.
        has_no_gaps = all(self.cells.codes(row).all() for row in range(self.size))
        each_row_is_shorter = (np.diff(widths) == -1).all()
        return short & (has_no_gaps and (short.sum() == 1 or each_row_is_shorter))

    def _names(self) -> tuple[list[str], list[int]]:
        """Return the nodes' names in the order of the rows, and the column of each node."""
        names = self.row_names or self.column_names or numbered(self.size)
        column_names = self.column_names or names
        if set(column_names) != set(names) and (
            _counts_up(column_names) or _counts_up(names) or self._same_names()
        ):
            # Both sides mean the same nodes, so the side with real names is used for both.
            if _counts_up(names):
                names = column_names
            else:
                column_names = names
        column_of = {name: column for column, name in enumerate(column_names)}
        order = [column_of.pop(name, -1) if name else -1 for name in names]
        if -1 in order:
            row = order.index(-1)
            raise InputError(
                f"{self.cells.where(row)}: the row {quoted(names[row])} has no column of its own. "
                "Each node needs one row and one column, under a name that no other node has."
            )
        return names, order
