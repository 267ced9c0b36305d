"""The pairs in a file or in pasted text. The content decides the format; the file's name is never used."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import islice
from typing import TypeGuard

from cclust_viz.errors import InputError, quoted
from cclust_viz.graphs.files import limits, snap_konect
from cclust_viz.graphs.files.delimited import find_separator, split_rows
from cclust_viz.graphs.files.gml import read_gml
from cclust_viz.graphs.files.graphml import read_graphml
from cclust_viz.graphs.files.numbered import read_matrix_market, read_pace, read_pajek
from cclust_viz.graphs.files.options import Options
from cclust_viz.graphs.files.pairs import Pairs
from cclust_viz.graphs.files.table import Rows, Table
from cclust_viz.graphs.files.tabular import read_table
from cclust_viz.graphs.files.text import decode, gunzip, line_at, tidy
from cclust_viz.graphs.files.workbook import sheet_rows

_COMMENTS = r"\s*+(?:[#%].*+\s*+)*+"
_FORMATS: dict[str, tuple[str, Callable[[str], Pairs]]] = {
    "Matrix Market": (r"(?i)\s*+%%?MatrixMarket", read_matrix_market),
    "GraphML": (r"(?i)\s*+<(\?xml|!--|!DOCTYPE|(\w+:)?graphml\b|gexf\b|html\b)", read_graphml),
    "GML": (rf'(?i){_COMMENTS}(\w++ ++("[^"]*+"|[\d.]++)\s++)*+graph\s*+\[\s*+[\w#\]]', read_gml),
    "Pajek": (rf"(?i){_COMMENTS}\*(network|vertices)\b", read_pajek),
    "PACE": (rf"{_COMMENTS}(c.*+\s++)*+p[ \t]++(cep\b|[a-z]++[ \t]++\d++[ \t]++\d++\s*?(\n|$))", read_pace),
}
_OTHER_FILES = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Excel file. Save it as xlsx or CSV",
    b"%PDF-": "a PDF. Copy its table into a spreadsheet, and save that",
    b"\x89PNG": "a picture. Draw the graph, or list its pairs",
    b"\xff\xd8\xff": "a picture. Draw the graph, or list its pairs",
    b"BZh91AY": "a bzip2 archive. Unpack it first",
    b"\xfd7zXZ": "an xz archive. Unpack it first",
    b"{\\rtf": "rich text. Save it as plain text",
}
# JSON, Python, NumPy or DOT: a bracket that its first cell does not close, or a graph in braces.
_CODE = re.compile(
    rf"{_COMMENTS}(?P<line>[\[({{]++[^\])}}\n,;\t]*+([,;\t\n]|$)|\[\[[-\d. ]++\]|\{{[\"']"
    rf"|(strict )?(di)?graph\b[^\n,]*\{{)"
)


def read_content(content: bytes | str, options: Options) -> Pairs:
    notes: list[str] = []
    content = _opened(content, options, notes)
    if isinstance(content, bytes):
        options.refuse_for("a workbook", but=("layout", "header", "columns", "skip", "sheet"))
        pairs = read_table(Table.of(_rows(content, options, notes)[0]), options)
    elif kind := _format(content):
        options.refuse_for(f"a {kind} file", but=("encoding",))
        pairs = _FORMATS[kind][1](content)
    else:
        pairs = _read_delimited(content, options)
    pairs.notes += notes
    return pairs


def first_rows(content: bytes | str, options: Options, count: int) -> list[tuple[int, list[str]]] | None:
    """The top of a table with its line numbers, to choose corrections by. None for other formats."""
    content = _opened(content, options, [])
    if isinstance(content, str) and _format(content):
        return None
    rows, _ = _rows(content, options, [])
    return list(islice(((line, row) for line, row in rows if any(map(str.strip, row))), count))


def is_zip(content: bytes | str) -> TypeGuard[bytes]:
    return isinstance(content, bytes) and content.startswith(b"PK\x03\x04")


def _opened(content: bytes | str, options: Options, notes: list[str]) -> bytes | str:
    """Text, or the bytes of a workbook."""
    limits.check_size(len(content), limits.MAX_BYTES, "bytes")
    if isinstance(content, bytes):
        data = gunzip(content) if content.startswith(b"\x1f\x8b") else content
        if is_zip(data):
            return data
        if data[257:263] in (b"ustar\x00", b"ustar "):
            raise InputError("This is a tar archive. Unpack it first.")
        for signature, advice in _OTHER_FILES.items():
            if data.startswith(signature):
                raise InputError(f"This is {advice}.")
        content, guess = decode(data, options.encoding) if data else ("", [])
        notes += guess
    text = tidy(content)
    if not text or text.isspace():
        raise InputError("The file is empty.")
    return text


def _format(text: str) -> str | None:
    return next((kind for kind, (start, _) in _FORMATS.items() if re.match(start, text)), None)


def _rows(content: bytes | str, options: Options, notes: list[str]) -> tuple[Rows, str | None]:
    if isinstance(content, bytes):
        rows, separator = sheet_rows(content, options.sheet, notes), None
    else:
        # KONECT mixes spaces and tabs in one line.
        separator = options.separator or (
            " " if snap_konect.KONECT.match(content) else find_separator(content)
        )
        rows = split_rows(content, separator)
    skip = options.skip
    return ((row for row in rows if row[0] > skip) if skip else rows), separator


def _read_delimited(text: str, options: Options) -> Pairs:
    if options.sheet is not None:
        raise InputError("The option sheet does not apply to a text file.")
    if options.separator is None and not options.skip and (code := _CODE.match(text)):
        raise InputError(
            f"Line {line_at(text, code.start('line'))}: {quoted(code['line'].strip())} looks like JSON, DOT "
            "or program code, which is not read. List one pair to a line, without brackets, or set separator."
        )
    nodes = snap_konect.declared_nodes(text)
    if nodes or snap_konect.KONECT.match(text):
        options = replace(options, layout=options.layout or "list")
    return snap_konect.as_declared(read_table(Table.of(*_rows(text, options, [])), options), text, nodes)
