"""A table read as a list of pairs."""

import re

import numpy as np

from cclust_viz.arrays import Bools, Floats, Ints
from cclust_viz.errors import InputError, quoted
from cclust_viz.graphs.files import limits
from cclust_viz.graphs.files.columns import chosen_columns, columns_by_header, columns_by_position
from cclust_viz.graphs.files.delimited import separator_name
from cclust_viz.graphs.files.notation import check_notation
from cclust_viz.graphs.files.options import Options
from cclust_viz.graphs.files.pairs import Pairs
from cclust_viz.graphs.files.preamble import Preamble
from cclust_viz.graphs.files.table import SAMPLE, Table
from cclust_viz.graphs.files.values import number, weights_or_signs
from cclust_viz.views.words import counted


def title_notes(table: Table, titles: int) -> list[str]:
    if not titles:
        return []
    more = f" and {counted(titles - 1, 'more line')}" if titles > 1 else ""
    return [f"title {quoted(table.shown(0))}{more} skipped"]


def read_list(table: Table, options: Options) -> Pairs:
    preamble = Preamble(table)
    top = preamble.titles() if options.skip is None else 0
    notes = title_notes(table, top)
    has_header = preamble.has_header(top) if options.header is None else options.header
    header, body = table.row(top) if has_header else [], table.below(top + has_header)
    if has_header:
        if not len(body):
            raise InputError(f"{table.where(top)} is a header, and no pairs or nodes follow it.")
        body = _without_repeated_header(body, table.codes(top).tolist())
        notes.append(f"header {quoted(table.shown(top))}")
    elif options.header is None:
        if options.skip is None:
            preamble.refuse_doubtful_title(top)
        notes += preamble.doubts(top)

    if options.columns is not None:
        columns = chosen_columns(options.columns, header, max(body.width, len(header), 2))
    else:
        if has_header and body.separator == " " and body.width == len(header) + 1 == body.widths.min():
            header = ["", *header]  # R and pandas print no heading over their row numbers.
        columns = columns_by_header(header, body) if has_header else columns_by_position(body)
        _check_widths(body, header, columns)
    if options.layout is None:
        _check_not_a_matrix(body, columns)
    pairs = _pairs(body, columns)
    if body.separator is not None and options.separator is None:
        _check_one_separator(body, columns, body.separator)
    only_nodes = len(header) > 1 and not len(pairs.us)
    if options.separator is None and options.columns is None and not only_nodes:
        check_notation(body, columns)
    pairs.notes[:0] = notes + _column_notes(body, header, columns)
    return pairs


def _without_repeated_header(body: Table, header: list[int]) -> Table:
    """Files that were joined end to end each bring their header."""
    repeated = np.ones(len(body), dtype=bool)
    for column, code in enumerate(header[:10]):
        repeated &= body.column(column) == code
    rest = body.take(~repeated)
    names_a_node = header[0] and (rest.column(0) == header[0]).any()
    return body if names_a_node or not len(rest) else rest


def _check_widths(body: Table, header: list[str], columns: list[int]) -> None:
    listed = body.widths[body.widths > min(columns) + 1]
    usual = max(len(header), 2) if header else int(np.bincount(listed, minlength=1).argmax())
    if usual and (wide := np.flatnonzero(body.widths > usual)).size:
        row = wide[0]
        raise InputError(
            f"{body.where(row)}: {quoted(body.shown(row))} has {body.widths[row]} cells where "
            f"{'the header has' if header else 'other rows have'} {usual}. A row holds one pair; "
            "a cell that holds the separator needs quotation marks. To ignore extra cells, set columns."
        )
    if len(columns) == 3 and body.separator == "," and not header and body.width == columns[2] + 2:
        whole, fraction = body.sample(columns[2]), body.sample(columns[2] + 1)
        if set(whole) <= {"0", "-0", "1"} and "1" not in whole[:1] and all(len(f) < 7 for f in fraction):
            raise InputError(
                f"{body.where(0)}: {quoted(body.shown(0))} may have a decimal comma among its commas. "
                "Write weights with a point, or set columns."
            )


def _check_not_a_matrix(body: Table, columns: list[int]) -> None:
    """A matrix that lacks a row would otherwise pass for a list whose nodes are called 0, 1 and 0.5."""
    names = np.array([number(text) for column in columns[:2] for text in body.sample(column)])
    if body.width - body.margin > 2 and len(body) > 1 and len(names) and (np.abs(names) <= 1).all():
        only_ids = np.isin(names, (0, 1)).all()
        if not only_ids or len(body) > 2:
            raise InputError(
                f"{body.where(0)}: this looks like a matrix, but it has {counted(len(body), 'row')} and "
                f"{body.width - body.margin} columns. Make it square, or set layout to list."
            )


def _pairs(body: Table, columns: list[int]) -> Pairs:
    sources, targets = body.column(columns[0]), body.column(columns[1])
    paired = (sources > 0) & (targets > 0)
    limits.check_size(int(paired.sum()), limits.MAX_PAIRS, "pairs")
    cells = body.column(columns[2]) if len(columns) == 3 else np.zeros_like(sources)
    if (broken := np.flatnonzero(~paired & ((cells > 0) | (sources == 0)))).size:
        raise InputError(
            f"{body.where(broken[0])}: {quoted(body.shown(broken[0]))} lacks a name of its pair."
        )

    listed = np.column_stack([sources, targets]).ravel()
    codes, first_seen = np.unique(listed[listed > 0], return_index=True)
    limits.check_size(len(codes), limits.MAX_NODES, "nodes")
    codes = codes[np.argsort(first_seen)]
    node_of = np.zeros(len(body.texts), dtype=np.int64)
    node_of[codes] = np.arange(len(codes))
    values, notes = _values(body.take(paired), cells[paired]) if len(columns) == 3 else (None, [])
    if not paired.all():
        alone = sources[~paired][np.isin(sources[~paired], [sources[paired], targets[paired]], invert=True)]
        if len(alone):
            count, example = len(np.unique(alone)), quoted(body.texts[alone[0]])
            notes.append(
                f"{counted(count, 'node')} listed alone{', such as' if count > 1 else ':'} {example}"
            )
    names = [body.texts[code] for code in codes.tolist()]
    notes += _near_names(names)
    return Pairs(names, node_of[sources[paired]], node_of[targets[paired]], values, notes=notes)


def _near_names(names: list[str]) -> list[str]:
    """Names are never retyped, so `ann` is not `Ann` and `2.0` is not `2`. It may be a slip."""
    first: dict[str, str] = {}
    for name in names:
        if (other := first.setdefault(name.lower().removesuffix(".0"), name)) != name:
            return [f"{quoted(other)} and {quoted(name)} are different nodes"]
    return []


def _values(rows: Table, cells: Ints) -> tuple[Floats | Bools, list[str]]:
    codes, places = np.unique(cells, return_inverse=True)
    distinct, signs, notes = weights_or_signs([rows.texts[code] for code in codes.tolist()], rows.separator)
    values = distinct[places]
    if (unread := np.flatnonzero(np.isnan(values))).size:
        row, text = unread[0], rows.texts[cells[unread[0]]]
        cause = (
            f"{quoted(text)} is not a weight" if text else f"{quoted(rows.shown(row))} has no weight or sign"
        )
        spaces = " Put names with spaces in quotation marks." if text and rows.separator == " " else ""
        raise InputError(
            f"{rows.where(row)}: {cause}. The column must hold only numbers, or only signs (+/-, yes/no, "
            f"true/false).{spaces} To ignore it, set columns to the two names alone."
        )
    return values > 0 if signs else values, notes


def _check_one_separator(body: Table, columns: list[int], separator: str) -> None:
    """A pair typed with another separator would otherwise pass for a node with a long name."""
    alone = body.column(columns[1]) == 0
    if not alone.any():
        return
    paired = body.take(~alone)
    codes = np.unique([paired.column(column) for column in columns[:2]])
    known = {body.texts[code] for code in codes.tolist()}
    sources, other_marks = body.column(columns[0]), "[\t;,|]".replace(separator, "")
    for row in np.flatnonzero(alone)[: 10 * SAMPLE].tolist():
        name = body.texts[sources[row]]
        marked = [part.strip() for part in re.split(other_marks, name)]
        parts = marked if len(marked) > 1 else name.split()
        needed = 1 if len(marked) > 1 or alone.mean() > 0.5 else 2
        numeric = bool(known) and all(map(str.isdecimal, parts))
        if len(parts) > 1 and name not in known and (numeric or len(known & set(parts[:2])) >= needed):
            raise InputError(
                f"{body.where(row)}: {quoted(name)} looks like a pair, but other lines are split by a "
                f"{separator_name(separator)}. Use one separator throughout, or set separator."
            )


def _column_notes(body: Table, header: list[str], columns: list[int]) -> list[str]:
    def title(column: int) -> str:
        return quoted(header[column]) if column < len(header) and header[column] else str(column + 1)

    unused = [i for i in range(min(body.width, 100)) if i not in columns and body.column(i).any()]
    if not unused:
        return []
    used = ", ".join(map(title, columns))
    return [
        f"columns {used} used, and {title(unused[0]) if len(unused) == 1 else f'{len(unused)} others'} not"
    ]
