"""What stands above the pairs of a list: titles and a header, or neither."""

from collections import Counter

import numpy as np

from cclust_viz.errors import InputError, quoted
from cclust_viz.graphs.files import headings
from cclust_viz.graphs.files.table import SAMPLE, Table
from cclust_viz.graphs.files.values import heads_values, is_number, is_value

MAX_TITLES = 20
# A pair above a triangle is a common small example. Above more pairs, one that is cut off is suspect.
_FEW_PAIRS = 3


def _style(name: str) -> tuple[bool, ...]:
    """What the names of one list tend to share, and its headings often do not."""
    digits = any(map(str.isdigit, name))
    return digits, " " in name, name[0].islower(), name[0] > "\u036f", len(name) == 1 and not digits


class Preamble:
    """A row is no title or header if its names come up again; otherwise its words and its shape decide."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._uses = np.bincount(table.cells)
        self._rows = [self._filled(row) for row in range(min(len(table), SAMPLE))]
        widths = Counter(len(row) for row in reversed(self._rows) if len(row) > 1)
        self._usual_width = max(widths, key=widths.__getitem__, default=1)

    def _filled(self, row: int) -> list[str]:
        return [cell for cell in self._table.row(row)[:100] if cell]

    def _recurs(self, row: int) -> bool:
        codes = self._table.codes(row)
        names = codes[codes > 0][: 2 if len(self._rows[row]) == self._usual_width else 1]
        return any(self._uses[name] > np.count_nonzero(codes == name) for name in names)

    def _names_below(self, row: int) -> list[str]:
        return [
            name for cells in self._rows[row + 1 :] if len(cells) == self._usual_width for name in cells[:2]
        ]

    def _text_over_numbers(self, row: int) -> bool:
        below = self._names_below(row)
        return bool(below) and all(map(is_number, below)) and not is_number(self._rows[row][0])

    def _gap_below(self, row: int) -> bool:
        """A gap counts only where the rows below have none, as they do in a double-spaced file."""
        gaps = np.diff(self._table.lines[row : row + SAMPLE]) > 1
        return bool(len(gaps) > 1 and gaps[0] and gaps[1:].mean() < 0.5)

    def titles(self) -> int:
        """How many rows to skip."""
        candidates = range(min(len(self._rows), MAX_TITLES))
        for row in candidates:
            if self._has_named_ends(row) and not any(map(self._is_pair, range(row))):
                return row
        for row in candidates:
            if self._looks_like_header(row) and not self._looks_like_header(row + 1):
                return row
            if self._recurs(row) or (len(self._rows[row]) == self._usual_width and not self._is_title(row)):
                break
        titles = next((row for row in candidates if not self._is_title(row)), 0)
        # A title's last line settles the lines above it.
        return max([titles, *(row + 1 for row in candidates[:3] if self._ends_titles(row))])

    def _is_pair(self, row: int) -> bool:
        return len(self._rows[row]) == self._usual_width and self._recurs(row)

    def _ends_titles(self, row: int) -> bool:
        narrow = all(len(self._rows[i]) < self._usual_width and not self._recurs(i) for i in range(row + 1))
        return narrow and self._is_title(row)

    def _has_named_ends(self, row: int) -> bool:
        cells = self._rows[row]
        ends = headings.named_ends(cells)
        if ends is None or (self._table.separator == " " and len(cells) > max(self._usual_width, 3)):
            return False
        # `start`, `end`, `head` and `to` are also plain words, which a graph may have as nodes.
        return cells[ends[0]].lower() == "source" or not self._recurs(row) or self._text_over_numbers(row)

    def _is_title(self, row: int) -> bool:
        cells, below = self._rows[row], self._names_below(row)
        if self._recurs(row) or not below or all(map(is_number, cells[0].split())):
            return False
        if cells[0].endswith(":") or cells[-1].endswith(":"):
            return not self._rows[-1][0].endswith(":")  # Unless all rows are like `Ann: Bo`.
        if len(cells) == self._usual_width:
            return self._spare_words(row) >= 2 and self._gap_below(row)
        if self._text_over_numbers(row):
            return True
        if len(cells) > self._usual_width:
            prose = self._table.separator == " " and len(cells) > 3 and not is_value(cells[2])
            return prose or self._gap_below(row)
        return self._spare_words(row) >= 2 or self._gap_below(row)

    def _spare_words(self, row: int) -> int:
        """How many more words the first cell has than any name below."""
        longest = max((len(name.split()) for name in self._names_below(row)), default=1)
        return len(self._rows[row][0].split()) - longest

    def _is_default_header(self, row: int) -> bool:
        """As pandas and R head columns that have no names: `0,1`, `,0,1`, `V1,V2`, or `,,0` for a Series."""
        cells, below = self._table.row(row), self._names_below(row)
        if len(cells) != self._usual_width or not below:
            return False
        if len(cells) == 3 and not any(cells[:2]):
            return not self._table.below(row + 1).margin
        if cells[:3] == ["", "0", "1"]:
            return not self._table.below(row + 1).margin
        return cells[:2] in (["0", "1"], ["V1", "V2"], ["X1", "X2"]) and not any(
            _style(name)[0] for name in below
        )

    def _looks_like_header(self, row: int) -> bool:
        if row < len(self._rows) and self._is_default_header(row):
            return True
        if row >= len(self._rows) or len(self._rows[row]) < 2:
            return False
        if self._has_named_ends(row):
            return True
        cells, below = self._rows[row], self._rows[row + 1 :]
        if any(map(is_number, cells)) or (self._table.separator == " " and len(cells) != self._usual_width):
            return False
        if cells[-1].lower() in headings.VALUE_WORDS and len(cells) > 2 and not is_value(cells[-1]):
            return True
        if self._recurs(row) or not below:
            return False
        if len(cells) < self._usual_width:
            # pandas writes no heading over its row numbers.
            return self._table.widths[row] == self._usual_width and not self._table.row(row)[0]
        for column in range(2, len(cells)):
            if heads_values(cells[column], [other[column] for other in below if len(other) > column]):
                return True
        if len(cells) > 2 and is_value(cells[2]):
            return False
        return self._text_over_numbers(row) or self._heading_words(row) == 2

    def _heading_words(self, row: int) -> int:
        """How many of the two first cells are worded as headings are, and not as the names below."""
        ends = self._rows[row][:2]
        names = self._names_below(row)
        below = {word for name in names for word in headings.words(name)}
        stems = {word for cell in ends for word in headings.words(cell) if len(word) > 1 and word.isalpha()}
        if stems & below:
            return 0
        if headings.twin_ends(ends) and not any(
            headings.twin_ends(r[:2]) for r in self._rows[row + 1 :] if stems
        ):
            letters = all(len(cell) == 1 for cell in ends)
            if any(len(stem) > 2 for stem in stems) or (letters and min(map(len, names), default=0) > 1):
                return 2
        return sum(map(headings.is_role, ends))

    def has_header(self, row: int) -> bool:
        if self._looks_like_header(row):
            return True
        if self._usual_width == 1:
            return len(self._rows) > row + 1 and self._heading_words(row) > 0
        if self._is_loose_pair(row) and (self._heading_words(row) or self._is_odd_pair(row)):
            raise InputError(
                f"{self._table.where(row)}: {quoted(self._table.shown(row))} could be a header or a pair. "
                "Set header to say which."
            )
        return False

    def _is_loose_pair(self, row: int) -> bool:
        cells = self._rows[row]
        wordy = len(cells) == 2 and all(
            len(cell.encode(errors="replace")) > 2 and not is_number(cell) for cell in cells
        )
        return wordy and len(self._rows) > row + 1 and not self._recurs(row)

    def _is_odd_pair(self, row: int) -> bool:
        """Written unlike the names below, or the only pair of many whose names never come up again."""
        cells, names = self._rows[row], self._names_below(row)
        if len(names) < 4 or {*headings.words(cells[0])} & {*headings.words(" ".join(names[:10]))}:
            return False
        if self._is_unlike(cells, names):
            return True
        body = self._table.below(row + 1)
        first, second = body.column(body.margin), body.column(body.margin + 1)
        loose = (self._uses[first] == 1) & (self._uses[second] == 1)
        return len(names) > 2 * _FEW_PAIRS and not loose[second > 0].any()

    @staticmethod
    def _is_unlike(cells: list[str], names: list[str]) -> bool:
        return bool(names) and set(map(_style, names)).isdisjoint(map(_style, cells))

    def _is_odd_name(self, row: int) -> bool:
        """A lone word right above the pairs, in another style than their names or far longer."""
        cells, names = self._rows[row], self._names_below(row)
        if len(names) < 4 or len(self._rows[row + 1]) == 1 or len(cells[0]) < 4 or cells[0].islower():
            return False
        return self._is_unlike(cells, names) or len(cells[0]) > max(map(len, names)) + 3

    def refuse_doubtful_title(self, row: int) -> None:
        alone = len(self._rows[row]) == 1 < self._usual_width and not self._recurs(row)
        alone &= not all(map(is_number, self._rows[row][0].split()))
        odd = alone and (self._spare_words(row) > 0 or self._heading_words(row) or self._is_odd_name(row))
        if odd or self._could_be_counts(row):
            line = self._table.lines[row]
            raise InputError(
                f"{self._table.where(row)}: {quoted(self._table.shown(row))} could be a title or part of the "
                f"graph. Set skip to {line} to leave it out, or to {line - 1} to keep it."
            )

    def _could_be_counts(self, row: int) -> bool:
        """As in `n m`, above m pairs of nodes numbered up to n."""
        cells, below = self._rows[row], self._names_below(row)
        if len(cells) != 2 or not all(name.isdecimal() and len(name) < 10 for name in cells + below):
            return False
        return int(cells[1]) == len(self._table) - row - 1 > 2 and max(map(int, below), default=0) <= int(
            cells[0]
        )

    def doubts(self, row: int) -> list[str]:
        """For the reading, where the first pair could be a header in words not known here."""
        if not self._is_loose_pair(row):
            return []
        return [f"{quoted(self._table.shown(row))} read as a pair, not as a header"]
