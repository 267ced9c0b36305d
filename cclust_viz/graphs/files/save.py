"""Files to download: a graph that reopens the same, and clusters under the user's own names."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

# A spreadsheet would run these as formulas. Leading apostrophes are included so that the guard can be undone.
_FORMULA = re.compile(r"(?!-\d+(\.\d+)?\Z)'*[=+\-@\t\r]")


def spreadsheet_text(name: str) -> str:
    return "'" + name if _FORMULA.match(name) else name


def _csv(rows: Iterable[Sequence[str | int]]) -> bytes:
    text = io.StringIO()
    # Quoted, so that a spreadsheet that splits at semicolons cannot cut a formula out of a name.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    # Excel reads UTF-8 only after a byte-order mark.
    return text.getvalue().encode("utf-8-sig", errors="replace")


def clusters_csv(clusters: list[list[str]]) -> bytes:
    """A row a node: its name and its cluster, numbered from 1."""
    rows = ((spreadsheet_text(name), number) for number, names in enumerate(clusters, 1) for name in names)
    return _csv([("node", "cluster"), *rows])
