"""Find the columns that hold the two ends of each pair, and check that they hold names of nodes.

The header is the list of a table's headings, and is empty if there are none. The body is the rows below it.
"""

import re
from itertools import filterfalse

import numpy as np

from cclust_viz.errors import InputError, quoted
from cclust_viz.graphs.files import heading_lists, headings
from cclust_viz.graphs.files.columns import is_key
from cclust_viz.graphs.files.end_headings import is_known_end, named_ends, twin_columns
from cclust_viz.graphs.files.heading_words import has_word
from cclust_viz.graphs.files.layouts import ask_layout
from cclust_viz.graphs.files.options import Choices, Options, Question
from cclust_viz.graphs.files.table import Table
from cclust_viz.graphs.files.values import is_missing, is_number, is_value, number

_ADJACENCY: Choices = {"Each row is a node, then its neighbours": {"layout": "adjacency"}}
_COMPARED_ROWS = 20_000
_BY_CHANCE = 0.2  # The share of a column's texts that may stand in another column by chance.
_ARROW_OR_SIGN = re.compile(r"[-+<>~–—→↔]+")  # It stands between the names of `a -> b` or `a + b`.
# This matches a bullet, a line number, what follows a colon, or the .0 that pandas gives whole numbers.
_MARKS = re.compile(r"^(?:[-*•]|\d+[.)])\s+|:.*|\.0$")


def _counts_rows(body: Table, column: int) -> bool:
    """Say whether the column counts up by one, from 0 or from 1."""
    numbers = [number(text) for text in body.sample(column)]
    return numbers[:1] in ([0], [1]) and bool((np.diff(numbers) == 1).all())


def _share_names(body: Table, columns: tuple[int, int]) -> bool:
    """Say whether two columns share more names than the lines of an address may share by chance."""
    rows = body.take(slice(_COMPARED_ROWS))
    left, right = ({*filterfalse(is_missing, rows.texts_of(rows.column(i)))} for i in columns)
    return len(left & right) > _BY_CHANCE * min(len(left), len(right))


def _are_ends(header: list[str], body: Table, twins: tuple[int, int], first_twin: int) -> bool:
    """Say whether twin columns hold pairs.

    They do not if an earlier column names what the row is about, as under `Name, Friend 1, Friend 2`.
    """
    known = is_known_end(header[twins[0]])
    for i, heading in enumerate(header[:first_twin]):
        may_hold_names = headings.may_name(heading) or (headings.is_id(heading) and not known)
        identifies_row = is_key(body, i) or (has_word(heading, heading_lists.NAMES) and not known)
        if may_hold_names and identifies_row:
            return False
    return known or _share_names(body, twins)


def by_header(header: list[str], body: Table, options: Options) -> list[int]:
    """Return the columns of the two ends. Raise a Question if the header does not say which they are."""
    if ends := named_ends(header):
        return list(ends)
    if twins := twin_columns(header):
        ids = [pair for pair in twins if headings.is_id(header[pair[0]])]
        # Of several twins, ids are preferred, and then the columns with the most distinct names.
        ends = max(ids or twins, key=lambda pair: len({*body.sample(pair[0])}))
        if options.layout or _are_ends(header, body, ends, min(twins)[0]):
            return list(ends)
    first = body.margin
    if body.width > first + 2 and not headings.may_name(header[first]) and _counts_rows(body, first):
        first += 1  # The first column only numbers the rows.
    if options.layout:
        return [first, first + 1]
    cause = f"The header {quoted(', '.join(filter(None, header)), 60)} does not name the two ends of a pair."
    raise ask_layout(cause, header, body, _ADJACENCY if twins else {})


def by_position(body: Table, options: Options) -> list[int]:
    """Return the columns of the two ends, and of the value, in a list without a header.

    A row is two names, then any value, then any time, as in the lists of SNAP and KONECT. Raise a Question if
    the rows look like something else.
    """
    first = body.margin
    width = body.width - first
    middle = body.sample(first + 1)
    if width == 3 and middle and all(map(_ARROW_OR_SIGN.fullmatch, middle)):
        return [first, first + 2, first + 1] if "+" in middle else [first, first + 2]
    if options.layout is None:
        _check_no_sizes(body)
        _check_names_come_first(body)
        _check_only_values_follow(body)
        _check_no_decimal_comma(body)
    return [first, first + 1, first + 2]


def _columns_option(body: Table, *numbers: int) -> dict[str, list[int]]:
    """Return the option that picks these columns, counted from 1 at the first column that is filled."""
    return {"columns": [body.margin + column for column in numbers]}


def _is_ragged(body: Table) -> bool:
    """Say whether the first rows differ in length. Lone names do not count."""
    widths = body.widths[body.widths > body.margin + 1]
    return len(set(widths[:1000].tolist())) > 1


def _check_names_come_first(body: Table) -> None:
    """Raise a Question if the names seem to stand first and third, with something else between them."""
    left, middle, right = (body.sample(body.margin + i) for i in range(3))
    middle_differs = not all(map(str.isdecimal, middle)) and set(middle).isdisjoint(left + right)
    if middle_differs and set(left) & set(right) and len(body) > 2 and not _is_ragged(body):
        choices: Choices = {
            "The middle column is the value": _columns_option(body, 1, 3, 2),
            "Leave it out": _columns_option(body, 1, 3),
            "Pairs after all": {"layout": "list"},
        }
        cause = "has its names first and third, as in SIF, which is not read as it is."
        raise Question(f"{body.cite(0)} {cause}", choices)


def _check_only_values_follow(body: Table) -> None:
    """Raise a Question if the rows hold more than two names, a value and a time."""
    first = body.margin
    width = body.width - first
    third = body.sample(first + 2)
    third_is_text = bool(third) and not any(map(is_value, third))
    is_ragged = _is_ragged(body)
    if not (width > 4 or third_is_text or (is_ragged and width > 3)):
        return
    choices = _ADJACENCY | {"Only the first two columns count": _columns_option(body, 1, 2)}
    if all(map(is_value, body.sample(first))) and not is_ragged:
        pair = "The second and third columns are the pair"
        choices = {
            f"{pair}, and the fourth is its value": _columns_option(body, 2, 3, 4),
            f"{pair}, and the first is its value": _columns_option(body, 2, 3, 1),
            "Only the second and third columns count": _columns_option(body, 2, 3),
        }
    cause = "is not two names and a value. It may be a header or an adjacency list, or lack quotes."
    raise ask_layout(f"{body.cite(int(body.widths.argmax()))} {cause}", [], body, choices)


def _check_no_decimal_comma(body: Table) -> None:
    """Refuse rows such as `a,b,0,75`, in which the comma of a number has split it into two cells."""
    third = body.sample(body.margin + 2)
    fourth = body.sample(body.margin + 3)
    third_is_whole_part = "0" in third and set(third) <= {"0", "-0", "1"}
    # A fourth column of seven digits or more holds times.
    if body.separator == "," and third_is_whole_part and fourth and len(max(fourth)) < 7:
        raise InputError(f"{body.cite(0)} may have a decimal comma. Write a point, or set columns.")


def _check_no_sizes(body: Table) -> None:
    """Raise if the first row may be `n m`, the numbers of nodes and pairs.

    Such a row stands above m pairs. In a METIS file it stands above n rows that list each pair twice.
    """
    sizes = body.row(0)
    rest = body.below(1)
    may_be_sizes = 2 <= len(sizes) <= 4 and all(re.fullmatch(r"\d{1,9}", cell) for cell in sizes)
    if body.separator is None or len(rest) < 3 or not may_be_sizes:
        return
    n = int(sizes[0])
    m = int(sizes[1])
    if len(rest) <= n and rest.widths.sum() in (2 * m, 4 * m) and (rest.widths != len(sizes)).any():
        raise InputError(f"{body.cite(0)} starts a METIS file, which is not read. List one pair to a line.")
    ends = rest.sample(0) + rest.sample(1)
    if len(sizes) == 2 and m == len(rest) and all(number(end) <= n for end in ends):
        choices: Choices = {
            "It gives the sizes": {"skip": int(body.lines[0])},
            "It is a pair": {"layout": "list"},
        }
        raise Question(f"{body.cite(0)} could be a pair, or count the nodes and pairs.", choices)


def _may_be_split_names(body: Table, columns: list[int], options: Options) -> bool:
    """Say whether a split at spaces may have cut names such as “Acme Ltd” in two.

    As with twin headings, the two columns of words are a pair's ends only if they share names.
    """
    if body.separator != " " or options.separator or body.width != 2 or len(body) < 2:
        return False
    cells = body.sample(0) + body.sample(1)
    words = [cell for cell in cells if len(cell) > 1 and not re.search(r"\d", cell)]
    return 2 * len(words) > len(cells) and not _share_names(body, (columns[0], columns[1]))


def _why_not_names(header: list[str], body: Table, columns: list[int]) -> str | None:
    """Return the reason to doubt that the two columns name nodes, or None if there is none."""
    left = body.sample(columns[0])
    right = body.sample(columns[1])
    numbers = np.array([number(text) for text in left + right])
    width = body.width - body.margin
    if right and 2 * np.count_nonzero(numbers % 1 > 0) >= len(right) and not np.isnan(numbers).any():
        return "has fractions where a pair has names."
    if len(body) > 2 and width > 2 and np.isin(numbers, (-1, 0, 1)).all():
        return f"looks like a matrix, but it has {len(body):,} rows and {width} columns."
    if not header and len(right) > 2 and is_key(body, columns[0]):
        share_no_name = set(left).isdisjoint(right)
        # A cluster has a label of its own, or is named after one of its items.
        may_be_labels = share_no_name or any(map(str.__eq__, left, right))
        has_few_labels = 1 < len(set(right)) <= len(right) / 2
        one_side_has_numbers = any(map(is_number, left)) != any(map(is_number, right))
        if (has_few_labels and may_be_labels) or (share_no_name and one_side_has_numbers):
            return "could be a pair, or an item with its cluster."
    return None


def check_names(header: list[str], body: Table, columns: list[int], options: Options) -> None:
    """Raise a Question if the cells of the two columns may not be the whole names of nodes."""
    cause = _why_not_names(header, body, columns)
    if cause and not named_ends(header):
        raise ask_layout(f"{body.cite(0)} {cause}", header, body, {})
    left = set(body.sample(columns[0]))
    right = set(body.sample(columns[1]))
    for marked, other in ((left, right), (right, left)):
        unmarked = {_MARKS.sub("", name) for name in marked}
        if marked.isdisjoint(other) and unmarked.isdisjoint(marked) and unmarked & other:
            cause = "has a bullet, a colon or “.0” on one name, which would make two nodes of one."
            raise Question(f"{body.cite(0)} {cause}", {"These are the whole names": {"layout": "list"}})
    if not header and _may_be_split_names(body, columns, options):
        raise ask_layout(f"{body.cite(0)} could be a pair, or one name of two words.", header, body, {})
