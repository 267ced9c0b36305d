"""What stands below a list or a matrix: totals and notes."""

import re

import numpy as np

from cclust_viz.errors import InputError, quoted
from cclust_viz.graphs.files.headings import is_total
from cclust_viz.graphs.files.table import SAMPLE, Table
from cclust_viz.graphs.files.values import is_number

_MAX_FOOTERS = 10
_PARTICLE = re.compile(r"\b(d[aeiou]s?|de[lnr]|l[ae]|v[ao]n|bin|al)\b")
# `* absent`, `Source: a survey` and `(4 rows)`.
_NOTE = re.compile(
    r"(?i)[*†©].* |(notes?|sources?|total|quelle|fuente): |\(?\d+ (rows|records|pairs|edges)\b"
)


def without_footer(table: Table) -> tuple[Table, list[str]]:
    """A last row is no footer if its name comes up again, or is worded like the names above it."""
    uses, end = np.bincount(table.cells), len(table)

    def recurs(row: int) -> bool:
        codes = table.codes(row)
        return any(uses[code] > 1 and not is_number(table.texts[code]) for code in codes[codes > 0][:2])

    tail = end
    while tail > max(2, end - _MAX_FOOTERS) and not recurs(tail - 1):
        tail -= 1
    above = [_filled(table, row) for row in range(max(tail - SAMPLE, 0), tail)] if tail < end else []
    while end > tail and _is_footer(table, end - 1, [cells for cells in above if len(cells) > 1]):
        end -= 1
    notes = [f"footer {quoted(table.shown(end))} skipped"] if end < len(table) else []
    return table.take(slice(end)), notes


def _filled(table: Table, row: int) -> list[str]:
    return [cell for cell in table.row(row)[:100] if cell]


def _is_footer(table: Table, row: int, above: list[list[str]]) -> bool:
    cells, names = _filled(table, row), [name for other in above for name in other[:2]]
    if len(names) < 4 or (is_number(cells[0]) and table.separator != " "):
        return False
    if len(cells) > 1 and is_total(cells[0]) and all(map(is_number, cells[1:])):
        # Among pairs such as `Shell,7`, `Total,4` is one more.
        return not any(len(other) == 2 and is_number(other[1]) > is_number(other[0]) for other in above)
    text = " ".join(cells) if table.separator == " " else cells[0]
    if _NOTE.match(text):
        return not any(_NOTE.match(name + " ") for name in names)
    spare_words = len(cells[0].split()) - max(len(name.split()) for name in names)
    prose = spare_words > 1 and not _PARTICLE.sub("", text).istitle()
    labelled = spare_words > 0 and re.search(r"\d{4}|: ", text)
    gaps = np.diff(table.lines[row - 2 : row + 1])
    if (prose or labelled) and (len(cells) == 1 or gaps[1] > gaps[0]):
        raise InputError(
            f"{table.where(row)}: {quoted(table.shown(row))} could be a note or part of the graph. "
            "Delete it, or to keep it move it above the last pair."
        )
    return False
