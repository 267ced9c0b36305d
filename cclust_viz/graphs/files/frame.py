"""Find what stands round a table's data: titles and a header above it, and totals and notes below it.

The main clue is whether a row recurs, which means that its names occur in other rows too. Such a row is data.
"""

import re
from collections import Counter
from functools import cached_property
from itertools import filterfalse
from typing import Any

import numpy as np

from cclust_viz.graphs.files import heading_lists, headings
from cclust_viz.graphs.files.end_headings import named_ends
from cclust_viz.graphs.files.heading_words import words_of
from cclust_viz.graphs.files.options import Question
from cclust_viz.graphs.files.table import MOST_COLUMNS, SAMPLE, Table
from cclust_viz.graphs.files.values import heads_values, is_number, is_value

_MOST_ROWS = 20  # Titles are looked for among this many first rows, and footers among as many last rows.
_MOSTLY_SPACED = 0.6  # If this share of the rows have an empty line below, such a line marks no title.


class Frame:
    """The first and last rows of a table, which may not belong to its data."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._uses = np.bincount(table.cells)  # This counts how often each text occurs.
        self._rows = [self._filled(row) for row in range(min(len(table), SAMPLE))]
        widths = Counter(len(row) for row in reversed(self._rows) if len(row) > 1)
        # The usual width is the most common number of filled cells in a row.
        self._width = max(widths, key=widths.__getitem__, default=1)

    def _filled(self, row: int) -> list[str]:
        """Return the cells of the row that are not empty."""
        return [cell for cell in self.table.row(row)[:MOST_COLUMNS] if cell]

    def recurs(self, row: int) -> bool:
        """Say whether a name at the start of the row occurs in another row too. Numbers do not count."""
        codes = self.table.codes(row)
        names = [code for code in codes[codes > 0][:2] if not is_number(self.table.texts[code])]
        if len(self._filled(row)) != self._width:
            names = names[:1]
        return any(self._uses[name] > np.count_nonzero(codes == name) for name in names)

    def may_be_header(self, row: int) -> bool:
        """Say whether the row holds words that never recur, with no weight or sign after them."""
        cells = self._rows[row]
        words = all(re.search(r"[^\W\d]", cell) and not is_number(cell) for cell in cells[:2])
        return words and not any(map(is_value, cells[2:3])) and not self.recurs(row)

    def _names(self, rows: slice) -> list[str]:
        """Return the first two cells of each of these rows that has the usual width."""
        return [name for cells in self._rows[rows] if len(cells) == self._width for name in cells[:2]]

    def _is_phrase(self, row: int, others: slice) -> bool:
        """Say whether the row starts with more words than any name in the other rows. A number is no word."""
        cells = self._filled(row)
        names = self._names(others)
        if not names or self._width == 1 or self.recurs(row) or all(map(is_number, cells[0].split())):
            return False
        was_split = len(cells) != self._width and self._is_spaced_text(cells)
        words = cells if was_split else cells[0].split()
        return all(len(words) > len(name.split()) for name in filterfalse(is_number, names))

    def _is_spaced_text(self, cells: list[str]) -> bool:
        """Say whether the cells may be a sentence that was split at spaces, since no value ends them."""
        third_or_last = cells[:3][-1]
        return self.table.separator == " " and not is_value(third_or_last)

    @cached_property
    def odd_top_rows(self) -> int:
        """The number of first rows that lack the table's usual shape. Above a header, they are titles."""
        for row, cells in enumerate(self._rows[:_MOST_ROWS]):
            is_sentence = len(cells) > self._width and self._is_spaced_text(cells)
            is_narrow = len(cells) < max(2, self._width - 1)
            if self.recurs(row) or is_number(cells[0]) or not (is_sentence or is_narrow):
                return row
        return 0

    def titles(self) -> int:
        """Count the rows that stand above a list. Raise a Question about a row that may be a title."""
        for row, cells in enumerate(self._rows[:_MOST_ROWS]):
            if named_ends(cells) and self.is_header(row):
                return row
            if self.recurs(row) or (len(cells) > 1 and is_number(cells[0])):
                break
        lone_names = sum(len(cells) == 1 for cells in self._rows)
        if 2 * lone_names > len(self._rows):
            # In a column of names, only an empty line near the top can mark a title.
            before_gap = np.flatnonzero(np.diff(self.table.lines[:SAMPLE]) > 1)
            if len(before_gap) == 1 and before_gap[0] < 3 and not self.recurs(0):
                raise self._ask_title(int(before_gap[0]), {"skip": 0})
            return 0
        self._check_one_header(self.odd_top_rows)
        if self.is_header(self.odd_top_rows):
            return self.odd_top_rows
        return self._titles_without_header()

    def _titles_without_header(self) -> int:
        """Count the titles where no header follows them. An empty line or a colon must then set them off."""
        candidates = min(max(self.odd_top_rows, 1), len(self._rows) - 1)
        for row in reversed(range(candidates)):
            cells = self._rows[row]
            gaps = np.diff(self.table.lines[row : row + SAMPLE]) > 1
            has_gap_below = gaps[0] and gaps.mean() < _MOSTLY_SPACED
            if row < self.odd_top_rows and (has_gap_below or cells[-1].endswith(":")):
                return row + 1
            if len(cells) != self._width and self._is_phrase(row, slice(row + 1, None)):
                raise self._ask_title(row, {"skip": int(self.table.lines[row]) - 1, "header": False})
        return 0

    def _ask_title(self, row: int, to_keep_it: dict[str, Any]) -> Question:
        """Return the question whether the row is a title. `to_keep_it` holds the options for “no”."""
        choices = {"It is a title": {"skip": int(self.table.lines[row])}, "It is in the graph": to_keep_it}
        return Question(f"{self.table.cite(row)} could be a title or part of the graph.", choices)

    def _check_one_header(self, row: int) -> None:
        """Raise a Question if the next row is a header too, with as many known headings of its own."""
        if row + 1 == len(self._rows) or not (self.may_be_header(row) and self.is_header(row + 1)):
            return
        upper, lower = ({*filter(headings.is_known, cells)} for cells in self._rows[row : row + 2])
        # A record whose first cell is empty passes for a header, but its numbers give it away.
        if len(lower - upper) >= len(upper) and not any(map(is_number, self._rows[row + 1])):
            line = int(self.table.lines[row])
            choices = {"It is a title": {"skip": line}, "It is not a title": {"skip": line - 1}}
            raise Question(f"{self.table.cite(row)} stands above a row that could be the header.", choices)

    def is_header(self, row: int) -> bool:
        """Say whether the row is certainly a header: it has known headings, or words above numbers."""
        cells = self._rows[row]
        below = self._rows[row + 1 :]
        if self.table.separator == " " and len(cells) > max(self._width, 3):  # This is a sentence.
            return False
        if ends := named_ends(cells):
            # `from` and `to` are also plain words, which a graph may have as nodes.
            return cells[ends[0]].lower() == "source" or not self.recurs(row) or cells in below
        if not below or self.recurs(row):
            return False
        if not self.table.row(row)[self.table.below(row).margin]:  # No heading stands over row numbers.
            return bool(self.table.widths[row] >= self._width)
        names = self._names(slice(row + 1, None))
        if len(cells) < min(2, self._width) or any(map(is_number, cells)):
            # pandas heads unnamed columns with 0, 1 and so on. That stands out only above words.
            above_words = bool(names) and not any(len(name) < 2 or re.search(r"\d", name) for name in names)
            return cells[:2] == ["0", "1"] and above_words
        for i, cell in enumerate(cells):
            column = [other[i] for other in below if len(other) > i]
            if not cell[0].isdigit() and heads_values(cell, column, signs=i > 1):
                return True
        # `Node 1,Node 2` may be a pair above `Node 3,Node 4`.
        stems = {word for word in words_of(" ".join(cells[:2])) if word.isalpha() and len(word) > 1}
        named_alike = stems & {word for name in names for word in words_of(name)}
        known_headings = {*filter(headings.is_known, cells)}.difference(*below)
        return bool(known_headings) and not named_alike and not is_value(cells[-1])

    def footers(self) -> int:
        """Count the last rows that are totals or notes. Raise a Question about a row that may be a note."""
        count = 0
        for row in range(len(self.table) - 1, max(1, len(self.table) - _MOST_ROWS), -1):
            first, *rest = self._filled(row)
            is_phrase = self._is_phrase(row, slice(1, row))
            is_marked = re.match(r"[*(]|\w+: ", first)  # A note starts with *, with ( or like “Note: ”.
            gaps = np.diff(self.table.lines[row - 2 : row + 1])
            stands_apart = not rest or gaps[1] > gaps[0]
            if self._is_total(row) or (is_phrase and is_marked and stands_apart):
                count += 1
            elif is_phrase and (is_marked or stands_apart):
                choices = {"It is a note": {"footer": count + 1}, "It is in the graph": {"footer": count}}
                raise Question(f"{self.table.cite(row)} could be a note or part of the graph.", choices)
            else:
                break
        return count

    def _is_total(self, row: int) -> bool:
        """Say whether the row holds only numbers, after a word such as “Total” or after two empty cells."""
        first, *rest = self._filled(row)
        if first.lower().removeprefix("grand ").rstrip(":") in heading_lists.TOTALS:
            return 0 < len(rest) < self._width and all(map(is_number, rest)) and not self.recurs(row)
        is_unnamed = not any(self.table.row(row)[: self.table.margin + 2])
        return is_unnamed and len(rest) < self._width - 2 and all(map(is_number, [first, *rest]))
