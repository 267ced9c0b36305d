"""Read a table as a list of pairs, or as a list of each node's neighbours."""

import re

import numpy as np

from cclust_viz.arrays import Floats, Ints, pair_count
from cclust_viz.errors import InputError, quoted
from cclust_viz.graphs import limits
from cclust_viz.graphs.files import ends
from cclust_viz.graphs.files.columns import check_widths, find_columns, title
from cclust_viz.graphs.files.end_headings import named_ends, twin_columns
from cclust_viz.graphs.files.heading_words import has_word, words_of
from cclust_viz.graphs.files.layouts import item_choices
from cclust_viz.graphs.files.options import Choices, Options, Question
from cclust_viz.graphs.files.pairs import Pairs
from cclust_viz.graphs.files.table import MOST_COLUMNS, SAMPLE, Table, in_order
from cclust_viz.graphs.files.value_column import Column, choose_column, give_values
from cclust_viz.words import counted, listed

_MOST_LISTED = 3  # The reading names at most this many of the columns that were not used.


def read_list(header: list[str], body: Table, options: Options) -> Pairs:
    """Read a table that has a pair in each row. A name that stands alone is a node without a pair."""
    options.refuse_for("a list of pairs", "truth")
    columns = _pair_columns(header, body, options)
    sources = body.column(columns[0])
    targets = body.column(columns[1])
    is_pair = (sources > 0) & (targets > 0)
    # A row that is no pair must be a lone name: it has a source, but neither a target nor a value.
    faults = np.flatnonzero(~is_pair & ((sources == 0) | (body.column(columns[-1]) > 0)))
    if faults.size:
        raise InputError(f"{body.cite(faults[0])} lacks a name of its pair.")
    limits.check_size(int(is_pair.sum()), limits.MAX_PAIRS, "pairs")
    # Nodes are numbered in the order of their first mention. A lone name stands for both ends of its row.
    codes, nodes = in_order(np.column_stack([sources, np.where(is_pair, targets, sources)]).ravel())
    limits.check_size(len(codes), limits.MAX_NODES, "nodes")
    pairs = Pairs(body.texts_of(codes), nodes[::2][is_pair], nodes[1::2][is_pair])
    alone = np.flatnonzero(np.bincount(np.concatenate([pairs.us, pairs.vs]), minlength=len(codes)) == 0)
    # A list that first names each node alone, as our own files do, leaves no doubt about its names.
    declares_nodes = len(header) > 1 and len(in_order(sources[~is_pair])[0]) == len(codes)
    if not (options.layout or options.columns or declares_nodes):
        ends.check_names(header, body, columns, options)
        _check_alone(header, body, pairs, alone)

    _give_value_column(pairs, header, body.take(is_pair), columns, options)
    if len(alone):
        lead_in = ", such as" if len(alone) > 1 else ":"
        pairs.notes.append(
            f"{counted(len(alone), 'node')} listed alone{lead_in} {quoted(pairs.names[alone[0]])}"
        )
    _note_nearly_equal_names(pairs)
    if options.sides is None:
        _check_one_table(pairs, header, body, columns)
    return pairs.two_sided() if options.sides else pairs


def _pair_columns(header: list[str], body: Table, options: Options) -> list[int]:
    """Return the columns of the two ends, and then that of the value if it is known already."""
    if options.columns is None:
        columns = ends.by_header(header, body, options) if header else ends.by_position(body, options)
        check_widths(header, body)
        return columns
    columns = find_columns(options.columns, header, body)
    if len(columns) not in (2, 3):
        raise InputError("For pairs, columns must list two or three: source, target and any weight.")
    return columns


def _note_nearly_equal_names(pairs: Pairs) -> None:
    """Point out two names such as `ann` and `Ann`, or `2.0` and `2`. They stay apart, but may be a slip."""
    first_spelling: dict[str, str] = {}
    for name in pairs.names[: 100 * SAMPLE]:
        other = first_spelling.setdefault(name.lower().removesuffix(".0"), name)
        if other != name:
            pairs.notes.append(f"{quoted(other)} and {quoted(name)} are different nodes")
            return


def _give_value_column(
    pairs: Pairs, header: list[str], rows: Table, used: list[int], options: Options
) -> None:
    """Give the pairs their values, and note which columns were not used.

    `used` holds the columns of the two ends, and then that of the value if it is known already.
    """
    end_numbers = [used[0] + 1, used[1] + 1]

    def column(i: int) -> Column:
        heading = "".join(header[i : i + 1])
        choice = {"columns": [*end_numbers, i + 1]}
        return Column(
            heading, title(header, i), choice, rows.column(i), rows.texts, rows.cite, rows.separator
        )

    others = [i for i in range(min(rows.width, MOST_COLUMNS)) if i not in used[:2] and rows.column(i).any()]
    if header and not options.columns:
        twinned = {i for twins in twin_columns(header) for i in twins}
        # A column without a heading, left of the second end, holds row numbers.
        candidates = [i for i in others if i not in twinned and (i > used[1] or words_of(header[i]))]
        value = choose_column([column(i) for i in candidates], {"columns": end_numbers})
    elif len(used) > 2 and rows.column(used[2]).any():
        value = column(used[2])
    else:
        value = None
    give_values(pairs, value, options)
    titles = [title(header, i) for i in used[:2]]
    if value:
        titles.append(value.title)
    unused = [title(header, i) for i in others if title(header, i) not in titles]
    if unused:
        pairs.notes.append(f"{', '.join(titles)} used, and {listed(unused, _MOST_LISTED)} not")


def _check_alone(header: list[str], body: Table, pairs: Pairs, alone: Ints) -> None:
    """Raise a Question if a name that stands alone may be a pair with another separator."""
    lone = [pairs.names[node] for node in alone[: 10 * SAMPLE]]
    paired = {*pairs.names}.difference(lone) if lone else set()
    for name in lone:
        parts = re.split(r"\s*[\t;,|]\s*|\s+", name)
        may_be_pair = len(parts) > 1 and (paired.issuperset(parts[:2]) or all(map(str.isdecimal, parts)))
        if may_be_pair or len(alone) == len(pairs.names) > 1:
            cause = (
                f"{quoted(name)} is one cell. A pair is two, with one separator throughout, such as a comma."
            )
            choices: Choices = {"It is one name": {"layout": "list"}}
            if body.width == 1:
                choices |= item_choices(header, body)
            raise Question(cause, choices)


def _check_one_table(pairs: Pairs, header: list[str], body: Table, columns: list[int]) -> None:
    """Raise a Question if the two ends may be ids from two different tables.

    An id that is compared with itself suggests that, unless all the pairs of one table are listed.
    """
    loops = pairs.us == pairs.vs
    values = np.zeros(len(loops)) if pairs.values is None else pairs.values
    has_answers = not pairs.weighted and (header or np.isin(values, (0, 1)).all())
    lists_comparisons = has_answers or (header and not named_ends(header))
    compared_with_itself = lists_comparisons and loops.any() and not _lists_all_pairs(pairs, values)
    if not (compared_with_itself or _names_two_tables(header, body, columns)):
        return
    # An id that is compared with itself is the clearest example, so such ids come first.
    on_both_sides = np.concatenate([pairs.us[loops], np.intersect1d(pairs.us, pairs.vs)])
    if on_both_sides.size:
        name = quoted(pairs.names[on_both_sides[0]])
        choices: Choices = {
            "Two tables: keep the sides apart": {"sides": True},
            "One table": {"sides": False},
        }
        raise Question(
            f"The id {name} stands on both sides, so it may name a record in each of two tables.", choices
        )


def _lists_all_pairs(pairs: Pairs, values: Floats) -> bool:
    """Say whether the list holds every pair of one table, and each node with itself at one same value."""
    n = len(pairs.names)
    loops = pairs.us == pairs.vs
    if not (loops.sum() == n and len(loops) >= max(4, pair_count(n) + n) and np.ptp(values[loops]) < 1e-6):
        return False
    if len(loops) != n * n:
        return True
    # Two tables of one size give n² pairs too, but their values are not symmetric.
    return np.allclose(values[np.lexsort((pairs.us, pairs.vs))], values[np.lexsort((pairs.vs, pairs.us))])


def _names_two_tables(header: list[str], body: Table, columns: list[int]) -> bool:
    """Say whether a heading such as `ltable_id` speaks of tables, or twin columns each name a data set."""
    for i, j in twin_columns(header):
        left = set(body.sample(i))
        right = set(body.sample(j))
        if i not in columns and len(left) == len(right) == 1 and left != right:
            return True
    return columns[0] < len(header) and has_word(header[columns[0]], ("table",))


def read_adjacency(header: list[str], body: Table, options: Options) -> Pairs:
    """Read a table in which each row holds a node and then its neighbours."""
    options.refuse_for("an adjacency list", "columns", "truth", "sides", "missing", "similar")
    body = body.right_of(body.margin)
    first_cells = body.column(0)
    if not first_cells.all():
        raise InputError(f"{body.cite(int(first_cells.argmin()))} does not start with a node.")
    cells, rows, places = body.flat()
    codes, nodes = in_order(np.where(cells > 0, cells, first_cells[rows]))
    neighbours = (cells > 0) & (places > 0)
    limits.check_size(int(neighbours.sum()), limits.MAX_PAIRS, "pairs")
    us = nodes[places == 0][rows[neighbours]]
    vs = nodes[neighbours]
    return Pairs(body.texts_of(codes), us, vs, notes=["read as an adjacency list"])
