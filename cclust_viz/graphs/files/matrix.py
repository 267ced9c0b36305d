"""A table read as a square matrix, and how to tell one from a list."""

from dataclasses import dataclass

import numpy as np

from cclust_viz.arrays import Floats
from cclust_viz.errors import InputError, quoted
from cclust_viz.graphs.files import headings, limits
from cclust_viz.graphs.files.pairs import Pairs, matrix_pairs, numbered
from cclust_viz.graphs.files.table import Table
from cclust_viz.graphs.files.values import is_number, is_value, number, weights_or_signs
from cclust_viz.views.words import counted

_MISSING = {"", "na", "n/a", "nan", "null", "none", ".", "-", "–", "—"}
# The widest list without a header: two names, a weight and a time.
_LIST_WIDTH = 4


def _is_cell(text: str) -> bool:
    return text.lower() in _MISSING or text in ("x", "X") or is_value(text)


def _counts_up(texts: list[str]) -> bool:
    return any(texts == [str(start + i) for i in range(len(texts))] for start in (0, 1))


@dataclass(frozen=True)
class Matrix:
    """A table split into its names and its cells. It may turn out not to be square."""

    table: Table
    column_names: list[str] | None
    row_names: list[str] | None
    cells: Table

    @classmethod
    def of(cls, table: Table, header: bool | None) -> "Matrix":
        table = table.right_of(table.margin)
        top = table.row(0)
        side = [table.texts[code] for code in table.column(0)[: limits.MAX_MATRIX_NODES + 2].tolist()]
        if header is None:
            header = len(table) > 1 and _is_header(top, side[1:], table.below(1))
        body, side = table.below(header), side[header:]
        if not header:
            named = any(text and not is_value(text) for text in side[1:] or side) and not _all_cells(side)
            return cls(table, None, side if named else None, body.right_of(named))
        no_corner = len(top) == len(body) and bool(top[0]) and body.width > len(top)
        named = no_corner or not top[0] or len(top) == len(body) + 1 or not _all_cells(side)
        has_corner = named and not no_corner and not (len(top) == len(body) and set(top) == set(side))
        return cls(table, top[has_corner:], side if named else None, body.right_of(named))

    @property
    def size(self) -> int:
        return len(self.cells)

    def is_square(self) -> bool:
        if self.column_names is not None:
            return len(self.column_names) == self.size >= self.cells.width
        # A lower triangle may leave out its diagonal, if its rows have names.
        triangle = self.row_names is not None and (self.cells.widths == np.arange(self.size)).all()
        return self.cells.width == self.size or bool(triangle and self.size > 2)

    def fits(self) -> bool:
        """Square, with values where its first row should have them."""
        return self.size > 0 and self.is_square() and all(map(_is_cell, self.cells.row(0)[1:10]))

    def is_meant(self) -> bool:
        """Whether the table is a matrix, even a faulty one, and not a list."""
        cells, names = self.cells, self.column_names
        if not self.size:
            return False
        blank_corner = not self.table.row(0)[0]
        if headings.named_ends(self.table.row(0)[:20]) and not (blank_corner and names == self.row_names):
            return False
        first_cells = [text for row in range(min(self.size, 10)) for text in cells.row(row)[:10]]
        if 4 * sum(map(_is_cell, first_cells)) < 3 * len(first_cells):
            return False
        if names and self.row_names:
            shared = len(set(names) & set(self.row_names))
            if blank_corner and (self.is_square() or 2 * shared > len(names) == shared + 1):
                return True
            if shared > 1 and not all(map(is_number, names)) and 2 * shared > min(len(names), self.size):
                return True
        if not self.is_square():
            wide = np.median(cells.widths) > _LIST_WIDTH and all(map(_is_cell, first_cells))
            return bool(wide and (names is None or self.size < 2 * len(names)))
        if self.size < 2 or not first_cells:
            return False
        return self.table.width > _LIST_WIDTH or self._is_small_matrix()

    def _is_small_matrix(self) -> bool:
        """As a list, a small matrix has loops, repeated pairs, or fractions for names."""
        grid, _, _ = self._grid()
        if not any(is_number(text) for row in range(self.size) for text in self.cells.row(row)):
            return self.size > 2
        diagonal, ends = np.diag(grid), grid[:, :2]
        if (self.cells.widths == np.arange(self.size) + 1).all() and len(set(diagonal)) == 1:
            return self.size > 2
        if (ends % 1 > 0).any() or (ends < 0).any():
            return self.size > 2 or diagonal[0] == diagonal[1]
        binary = np.isin(grid[~np.isnan(grid)], (0, 1)).all()
        if self.row_names is None:
            if self.size == 2 and not binary:
                return False
            pairs = {frozenset(pair) for pair in ends.tolist()}
            if len(pairs) == self.size and all(len(pair) == 2 for pair in pairs):
                return bool(binary and self.size > 2)
        if binary or (len(set(diagonal)) == 1 and (grid == grid.T).all()):
            return True
        if len(set(diagonal)) == 1 or (self.size > 2 and (grid == grid.T).all()):
            raise InputError(
                f"{self.table.where(0)}: these rows could be a {self.size} × {self.size} matrix or a list of "
                "pairs. Set layout to say which."
            )
        return False

    def _grid(self) -> tuple[Floats, bool, list[str]]:
        codes = self._codes()
        used = np.flatnonzero(np.bincount(codes.ravel()))
        texts = [self.cells.texts[code] for code in used.tolist()]
        by_code = np.full(len(self.cells.texts), np.nan)
        by_code[used], signs, notes = weights_or_signs(texts, self.cells.separator)
        return by_code[codes], signs, notes

    def _codes(self) -> np.ndarray:
        codes = np.zeros((self.size, self.size), dtype=np.int32)
        for row in range(self.size):
            codes[row, : self.cells.widths[row]] = self.cells.codes(row)
        return codes

    def pairs(self) -> Pairs:
        if not self.size:
            raise InputError(f"{self.table.where(0)} is a header, and no matrix follows it.")
        limits.check_size(self.size, limits.MAX_MATRIX_NODES, "rows", "The matrix has")
        self._check_shape()
        names, order = self._names()
        codes, (grid, signs, notes) = self._codes()[:, order], self._grid()
        grid = grid[:, order]
        np.fill_diagonal(codes, 0)
        unread = np.isnan(grid) & (codes > 0)
        for code in np.unique(codes[unread]).tolist():
            text = self.cells.texts[code]
            if text in ("x", "X") and not (grid[codes > 0] > 0).any():
                grid[codes == code], unread[codes == code], signs = 1, False, True
            elif text.lower() not in _MISSING:
                row, column = np.argwhere(codes == code)[0]
                raise InputError(
                    f"{self.cells.where(row)}: {quoted(text)} in the column of {quoted(names[column])} is "
                    "not a number. A matrix holds only numbers, or only signs (+/-, yes/no, true/false)."
                )
        if unread.any():
            notes.append(f"{counted(int(unread.sum()), 'missing value')} skipped")
        if headings.is_total(names[-1]) and _ends_in_sums(grid):
            notes.append(f"row and column {quoted(names[-1])} skipped")
            names, grid = names[:-1], grid[:-1, :-1]
        pairs = matrix_pairs(names, grid, ["read as a matrix", *notes])
        if signs:
            pairs.values = np.asarray(pairs.values) > 0
        return pairs

    def _check_shape(self) -> None:
        widths, size = self.cells.widths, self.size
        columns = int(np.median(widths)) if self.column_names is None else len(self.column_names)
        if not self.is_square():
            if columns != size:
                raise InputError(
                    f"{self.table.where(0)}: a matrix must be square, but this has {counted(size, 'row')} "
                    f"and {counted(columns, 'column')} of values. If it is a list, set columns."
                )
            self._refuse_row(int(widths.argmax()))
        # Between spaces an empty cell leaves no trace, so a short row has lost one at some unknown place.
        lower = any((widths == np.arange(size) + diagonal).all() for diagonal in (0, 1))
        upper = (widths == size - np.arange(size)).all() and size > 1
        one_short = size > 2 and np.count_nonzero(widths[:-1] < size) == 1 and self._is_dense()
        spaced = self.cells.separator == " " and (widths < size).any()
        if self.cells.separator and not lower and (spaced or one_short or (upper and self._is_dense())):
            self._refuse_row(int(np.flatnonzero(widths < size)[0]))

    def _is_dense(self) -> bool:
        return all(self.cells.codes(row).all() for row in range(self.size))

    def _refuse_row(self, row: int) -> None:
        raise InputError(
            f"{self.cells.where(row)} has {counted(int(self.cells.widths[row]), 'value')}, but each row "
            f"of this matrix needs {self.size}."
        )

    def _names(self) -> tuple[list[str], list[int]]:
        """The names in the order of the rows, and the column of each."""
        names = self.row_names or self.column_names or numbered(self.size)
        across = self.column_names or names
        if self.row_names and _is_renamed(across, names):
            across = names
        column_of, seen = {name: i for i, name in enumerate(across)}, set()
        for row, name in enumerate(names):
            where = self.cells.where(row) if self.row_names else self.table.where(0)
            if not name:
                raise InputError(
                    f"{where}: a name is missing. Name every row and column of a matrix, or none."
                )
            if name in seen:
                raise InputError(f"{where}: the name {quoted(name)} is used twice in the matrix.")
            if name not in column_of:
                raise InputError(
                    f"{where}: the row {quoted(name)} has no column of that name. "
                    "The rows and columns of a matrix must name the same nodes."
                )
            seen.add(name)
        return names, [column_of[name] for name in names]


def _ends_in_sums(grid: Floats) -> bool:
    sums = np.nansum(grid[:-1, :-1], axis=0)
    return len(grid) > 2 and bool(sums.any()) and np.allclose(grid[-1, :-1], sums, rtol=0.02)


def _all_cells(texts: list[str]) -> bool:
    return 2 * sum(is_value(text) or text.lower() in _MISSING for text in texts) > len(texts)


def _is_header(top: list[str], side: list[str], body: Table) -> bool:
    names = top[1:]
    if not all(map(_is_cell, names)) or (len(top) == 2 and names == side and not top[0]):
        return True
    if names == side and not is_value(top[0]):
        # An empty first cell may be the diagonal of a symmetric matrix without names.
        return len(set(names)) == len(names) and (_counts_up(names) or body.row(0)[1:2] not in ([], top[:1]))
    if top == side and body.width == len(top) + 1:
        return True
    if _counts_up(top) and len(top) == len(body):
        return True
    last = body.row(len(body) - 1)[1:]
    return names == side and len(side) > 2 and _counts_up(names) and all(abs(number(c)) <= 1 for c in last)


def _is_renamed(across: list[str], names: list[str]) -> bool:
    """Columns as R or pandas call them when only the rows have names: 0, 1, … or V1, V2, … or Ann.Lee."""
    if set(across) == set(names):
        return False
    same_words = [headings.words(name) for name in across] == [headings.words(name) for name in names]
    return same_words or _counts_up([name.lstrip("VX") for name in across])
