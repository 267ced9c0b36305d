"""Lines of text to rows of cells."""

import csv
import re
from collections.abc import Iterable
from itertools import chain, islice

from cclust_viz.errors import InputError
from cclust_viz.graphs.files.options import SEPARATORS
from cclust_viz.graphs.files.save import spreadsheet_text
from cclust_viz.graphs.files.table import Rows
from cclust_viz.graphs.files.text import Lines, content_lines, is_comment, numbered_lines

_EXCEL_HINT = re.compile(r'"?sep=([\t;,| ])"?[\t;, ]*$', re.IGNORECASE | re.MULTILINE)
_QUOTED = re.compile(r'"(?:[^"]|"")*+"')
_DECIMAL_COMMA = re.compile(r"(?<![^\s;|])[+−-]?\d+,\d+(?:[eE][+-]?\d+)?%?(?![^\s;|])")
# An underline, or the fence round a block copied from Markdown.
_RULE = re.compile(r"[|+: ]*+[-=]{3}[-=|+: ]*+|```\w*")
# As networkx.write_edgelist ends a line.
_ATTRIBUTES = re.compile(r" \{(?:'.*)?\}$")
_WEIGHT_ATTRIBUTE = re.compile(r"'(?:weight|sign)': (?:np\.\w+\()?'?([^,')}]+)")
_SPACED_PAIR = re.compile(r"\d+ +\d+\t")
_TITLE_LINES = 3
_SAMPLE_LINES = 5_000
_MAX_LINES_IN_A_CELL = 20


def find_separator(text: str) -> str:
    """The mark that splits most lines.

    csv.Sniffer fails on a title or a one-name row, and cuts `a b 0,5` at its comma.
    """
    if hint := _EXCEL_HINT.match(text):
        return hint[1]
    lines = [_bare(line) for _, line in islice(content_lines(text), _SAMPLE_LINES)]
    mark = max("\t;,|", key=lambda mark: sum(mark in line for line in lines))
    if mark == "\t" and all(_SPACED_PAIR.match(line) for line in lines):
        return " "
    split = [mark in line for line in lines]
    spaced = sum(len(line.split()) > 1 for line in lines if mark not in line)
    if not any(split):
        return " " if spaced else ","
    only_in_a_title = not any(split[_TITLE_LINES:]) and not split[-1] and spaced > sum(split)
    return " " if only_in_a_title and _words_recur(lines, mark) else mark


def _bare(line: str) -> str:
    """Without the marks that cannot be separators."""
    line = _ATTRIBUTES.sub("", line) if line.endswith("}") else line
    line = _QUOTED.sub("_", line[:10_000]).strip(" ")
    return line if _DECIMAL_COMMA.fullmatch(line) else _DECIMAL_COMMA.sub("0", line)


def _words_recur(lines: list[str], mark: str) -> bool:
    """Tells `1 2`, `2 3` under a title from a few pairs above `Ann Lee`, `Bo Diaz`."""
    rows = [line.split() for line in lines if mark not in line]
    first, second = ({row[i] for row in rows if len(row) > 1} for i in (0, 1))
    return bool(first & second) or all(word.isdecimal() for word in first)


def split_rows(text: str, separator: str) -> Rows:
    lines = numbered_lines(text)
    if _EXCEL_HINT.match(text):
        next(lines)
    mark = None if separator == " " else separator
    for number, line in lines:
        # The first character rules out most lines at no cost.
        if line[:1] in "#% -=|+:`" and (is_comment(line) or _RULE.fullmatch(line)):
            continue
        if mark is None and line.endswith("}") and (attributes := _ATTRIBUTES.search(line)):
            weight = _WEIGHT_ATTRIBUTE.search(attributes[0])
            line = f"{line[: attributes.start()]} {weight[1] if weight else ''}"
        yield number, _split_quoted(number, line, lines, separator) if '"' in line else line.split(mark)


def _split_quoted(number: int, line: str, later: Lines, separator: str) -> list[str]:
    if separator == " ":
        line = line.replace("\t", " ").strip()
    elif '" ' in line:
        line = re.sub(f"({_QUOTED.pattern})(?: +(?=[{separator}]|$))?", r"\1", line)
    record: Iterable[str] = (line,)
    if line.count('"') % 2:  # A cell may go on in the next lines.
        record = chain([line + "\n"], (text + "\n" for _, text in islice(later, _MAX_LINES_IN_A_CELL)))
    reader = csv.reader(record, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        cells = next(reader)
    except csv.Error:
        raise InputError(
            f"Line {number}: a quotation mark opens a cell but does not close at its end. "
            'Put the whole name in quotation marks, and double any inside it, as in "Al ""Doc"" Li".'
        ) from None
    if "'" not in line and reader.line_num == 1:
        return cells
    # Takes off the apostrophe that our own exports put before a formula.
    return [cell[1:] if cell[:1] == "'" and spreadsheet_text(cell[1:]) == cell else cell for cell in cells]


def separator_name(separator: str) -> str:
    return next(name for name, mark in SEPARATORS.items() if mark == separator)
