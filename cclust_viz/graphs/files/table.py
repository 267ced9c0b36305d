"""Rows of text cells, from a text file, a worksheet or a DataFrame. Each distinct text is held once."""

import datetime
import unicodedata
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, filterfalse

import numpy as np
from numpy.typing import NDArray

from cclust_viz.arrays import Ints
from cclust_viz.graphs.files import limits

Rows = Iterator[tuple[int, list[str]]]
# Enough rows to tell what kind of cells a column holds.
SAMPLE = 200


@dataclass(frozen=True)
class Table:
    """A cell is a position in `texts`, where 0 is the empty text. Empty rows are left out."""

    texts: list[str]
    cells: NDArray[np.int32]
    starts: Ints
    widths: Ints
    lines: Ints
    separator: str | None

    @classmethod
    def of(cls, rows: Iterable[tuple[int, list[str]]], separator: str | None = None) -> "Table":
        code_of: defaultdict[str, int] = defaultdict(count(1).__next__, {"": 0})
        cells, widths, lines, seen = array("i"), array("q"), array("q"), 0
        for line, row in rows:
            seen += len(row)
            if seen > limits.MAX_CELLS:
                raise limits.too_many(limits.MAX_CELLS, "cells")
            while row and not row[-1].strip():
                row.pop()
            if row:
                cells.extend([code_of[cell.strip()] for cell in row])
                widths.append(len(row))
                lines.append(line)
                # With two columns, every text but a title is a name.
                if not len(lines) & 0xFFFF and len(code_of) > limits.MAX_NODES + SAMPLE and max(widths) <= 2:
                    raise limits.too_many(limits.MAX_NODES, "nodes")
        starts = np.cumsum(widths, dtype=np.int64) - np.asarray(widths)
        texts = list(code_of)
        merged = _merge_spellings(code_of, np.asarray(cells))
        return cls(texts, merged, starts, np.asarray(widths), np.asarray(lines), separator)

    def __len__(self) -> int:
        return len(self.starts)

    @cached_property
    def width(self) -> int:
        return int(self.widths.max(initial=0))

    def where(self, row: int) -> str:
        return f"{'Row' if self.separator is None else 'Line'} {self.lines[row]}"

    def codes(self, row: int) -> NDArray[np.int32]:
        return self.cells[self.starts[row] : self.starts[row] + self.widths[row]]

    def row(self, row: int) -> list[str]:
        return [self.texts[code] for code in self.codes(row).tolist()]

    def shown(self, row: int) -> str:
        return (self.separator or ", ").replace("\t", " ").join(self.row(row)).strip(",; |")

    def column(self, column: int) -> Ints:
        codes = np.zeros(len(self), dtype=np.int64)
        present = self.widths > column
        codes[present] = self.cells[self.starts[present] + column]
        return codes

    def sample(self, column: int) -> list[str]:
        """The first texts of a column that are not empty."""
        codes = self.column(column)
        return [self.texts[code] for code in codes[codes > 0][:SAMPLE].tolist()]

    def take(self, rows: slice | NDArray[np.bool_]) -> "Table":
        return replace(self, starts=self.starts[rows], widths=self.widths[rows], lines=self.lines[rows])

    def below(self, rows: int) -> "Table":
        return self.take(slice(rows, None))

    def right_of(self, columns: int) -> "Table":
        return replace(self, starts=self.starts + columns, widths=np.maximum(self.widths - columns, 0))

    @cached_property
    def margin(self) -> int:
        """How many empty columns stand to the left of the content."""
        if not len(self) or self.cells[self.starts].any():
            return 0
        filled = np.flatnonzero(self.cells)
        return int((filled[np.searchsorted(filled, self.starts)] - self.starts).min())


def _merge_spellings(code_of: dict[str, int], cells: NDArray[np.int32]) -> NDArray[np.int32]:
    """Texts that no reader could tell apart, as with a no-break space or an accent typed apart, are one."""
    first: dict[str, int] = {}
    merged = np.arange(len(code_of), dtype=np.int32)
    for text in filterfalse(str.isascii, code_of):
        plain = unicodedata.normalize("NFC", text).replace("\u00a0", " ")
        merged[code_of[text]] = code_of.get(plain) or first.setdefault(plain, code_of[text])
    return merged[cells]


def cell_text(value: object) -> str:
    """A typed cell as a spreadsheet shows it: 7.0 is 7, and a missing value is empty."""
    if isinstance(value, float | np.floating):
        return "" if np.isnan(value) else str(value).removesuffix(".0")
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    return "" if value is None else str(value)
