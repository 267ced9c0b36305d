"""Find the format of a file or of pasted text, and hand it to the reader of that format.

The content decides the format. The file's name matters only if it ends in .adjlist, .sif or .tgf.
"""

import io
import re
from collections.abc import Callable
from dataclasses import replace
from itertools import islice
from typing import TypeGuard

from cclust_viz.errors import InputError, quoted
from cclust_viz.graphs import limits
from cclust_viz.graphs.files import libraries, snap_konect
from cclust_viz.graphs.files.delimited import table_of, top_comments
from cclust_viz.graphs.files.gml import read_gml
from cclust_viz.graphs.files.numbered import read_pace, read_pajek
from cclust_viz.graphs.files.options import FOR_VALUES, Options
from cclust_viz.graphs.files.pairs import Pairs
from cclust_viz.graphs.files.table import Table
from cclust_viz.graphs.files.tabular import Reading, as_laid_out, read_table
from cclust_viz.graphs.files.text import decode, gunzip, line_at, tidy
from cclust_viz.graphs.files.workbook import sheet_rows

_PREVIEW_ROWS = 50
_PREVIEW_CHARACTERS = 200_000
_COMMENTS = r"\s*+(?:[#%].*+\s*+)*+"
# Each format has a pattern that matches the start of its files, and a reader.
_FORMATS: dict[str, tuple[str, Callable[[str, Options], Pairs]]] = {
    "Matrix Market": (r"(?i)\s*+%%?MatrixMarket", libraries.read_matrix_market),
    "GraphML or GEXF": (r"(?i)\s*+<(\?xml|!--|!DOCTYPE|(\w+:)?graphml\b|gexf\b|html\b)", libraries.read_xml),
    "JSON": (r'\s*+(\{\s*"|\[\s*\{)', libraries.read_json),
    "networkx edge list": (rf"{_COMMENTS}\S++ \S++ \{{('.*)?\}}(\n|$)", libraries.read_edge_data),
    "GML": (rf'(?i){_COMMENTS}(\w++ ++("[^"]*+"|[\d.]++)\s++)*+graph\s*+\[\s*+[\w#\]]', read_gml),
    "Pajek": (rf"(?i){_COMMENTS}\*(network|vertices)\b", read_pajek),
    "PACE": (rf"{_COMMENTS}(c.*+\s++)*+p[ \t]++(cep\b|[a-z]++[ \t]++\d++[ \t]++\d++\s*?(\n|$))", read_pace),
}
_OTHER_FILES = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Excel file. Save it as xlsx or CSV",
    b"%PDF-": "a PDF. Copy its table into a spreadsheet, and save that",
    b"{\\rtf": "rich text. Save it as plain text",
}
_DOT = re.compile(r"(?i)(?:\s++|(?://|#).*+|/\*(?s:.*?)\*/)*+(strict\s+)?(di)?graph\b[^\n,]*\s*\{")
# Program code is known by a bracket that the first cell opens and does not close.
_CODE = re.compile(rf"{_COMMENTS}(?P<line>[\[({{]++[^\])}}\n,;\t]*+([,;\t\n]|$)|\[\[[-\d. ]++\]|\{{')")


def read_content(content: bytes | str, options: Options, name: str = "") -> Reading:
    """Read the pairs or the records in a file's bytes or in pasted text. `name` is the file's name."""
    notes: list[str] = []
    content = _opened(content, options, notes)
    if isinstance(content, bytes):
        options.refuse_for("a workbook", "separator", "encoding")
        reading = read_table(Table.of(sheet_rows(content, options.sheet, notes)), options)
    elif kind := _format(content):
        options.refuse_for(f"a {kind} file", but=("encoding", "attribute", *FOR_VALUES))
        _, read_format = _FORMATS[kind]
        reading = replace(read_format(content, options), distance=options.distance)
    else:
        reading = _read_delimited(content, options, name.lower().removesuffix(".gz"))
    reading.notes += notes
    return reading


def table_in(content: bytes | str, options: Options) -> Table | None:
    """Return the first rows of a table, to show beside the corrections. Return None for other formats."""
    content = _opened(content, options, [])
    if isinstance(content, bytes):
        return Table.of(islice(sheet_rows(content, options.sheet, []), _PREVIEW_ROWS))
    if _format(content):
        return None
    start = io.StringIO(content[: _PREVIEW_CHARACTERS + limits.MAX_LINE_LENGTH])
    whole_lines = "".join(start.readlines(_PREVIEW_CHARACTERS))
    return as_laid_out(table_of(whole_lines, options.separator), options)


def whole_table(content: bytes, options: Options) -> Table:
    """Return all the rows of a table that is not a graph, such as a roster."""
    opened = _opened(content, options, [])
    if isinstance(opened, bytes):
        return Table.of(sheet_rows(opened, options.sheet, []))
    return table_of(opened, options.separator)


def is_zip(content: bytes | str) -> TypeGuard[bytes]:
    """Say whether the content is a zip archive, as every xlsx workbook is."""
    return isinstance(content, bytes) and content.startswith(b"PK\x03\x04")


def _opened(content: bytes | str, options: Options, notes: list[str]) -> bytes | str:
    """Unpack and decode the content, and return its text. For a workbook, return its bytes."""
    limits.check_size(len(content), limits.MAX_BYTES, "bytes")
    if isinstance(content, bytes):
        data = gunzip(content) if content.startswith(b"\x1f\x8b") else content
        if is_zip(data):
            return data
        for signature, advice in _OTHER_FILES.items():
            if data.startswith(signature):
                raise InputError(f"This is {advice}.")
        content = decode(data, options.encoding, notes)
    return tidy(content)


def _format(text: str) -> str | None:
    """Return the name of the text's format, or None if it is to be read as a table."""
    return next((kind for kind, (start, _) in _FORMATS.items() if re.match(start, text)), None)


def _read_delimited(text: str, options: Options, name: str) -> Reading:
    """Read a text as a table, after refusing the formats that would be misread as one."""
    options.refuse_for("a text file", "sheet")
    if _DOT.match(text):
        raise InputError("This is DOT, which is not read. Convert it to GML with Graphviz's gv2gml.")
    code = _CODE.match(text)
    if code and options.separator is None and not options.skip:
        raise InputError(
            f"Line {line_at(text, code.start('line'))}: {quoted(code['line'].strip())} looks like program "
            "code, which is not read. List one pair to a line, without brackets, or set separator."
        )
    if text.startswith('"node","cluster"\n') and options.header is None:
        # In the clusters that we save, a node may be called “node” or “Total”.
        options = replace(options, header=True, skip=options.skip or 0)
    comments = top_comments(text)
    if options.layout is None and options.columns is None:
        if name.endswith(".sif"):
            raise InputError(
                "This is SIF, which is not read as it is. If each row holds one pair, set columns to "
                "1 and 3, and then 2 if that holds a value."
            )
        if name.endswith(".tgf"):
            raise InputError("This is TGF, which is not read. Save the graph as GraphML.")
        # networkx writes a line “# GMT …” at the top of an adjacency list.
        if name.endswith(".adjlist") or re.search(r"^# GMT .*\n# ", comments, re.MULTILINE):
            if re.search(r"(?m)^\S+ \{.*\}$", text):
                raise InputError(
                    "This is a multiline adjacency list. Save the graph with networkx.write_graphml."
                )
            options = replace(options, layout="adjacency", header=False, separator=options.separator or " ")
    return snap_konect.read_as_declared(text, comments, options)
