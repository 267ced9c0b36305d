"""Read a table that has an item in each row: with its cluster, or as a record to compare by its words."""

from collections import Counter
from dataclasses import dataclass
from itertools import filterfalse

import numpy as np

from cclust_viz.errors import InputError, quoted
from cclust_viz.graphs import limits
from cclust_viz.graphs.files import heading_lists, headings
from cclust_viz.graphs.files.columns import (
    check_widths,
    filled_columns,
    find_columns,
    headed_as_clusters,
    is_key,
    naming_column,
    possible_labels,
    title,
)
from cclust_viz.graphs.files.heading_words import has_word
from cclust_viz.graphs.files.options import Choices, Options, Question
from cclust_viz.graphs.files.pairs import Pairs, Scale, checked_threshold, describe, numbered
from cclust_viz.graphs.files.table import Table, in_order
from cclust_viz.graphs.files.values import column_labels, is_missing
from cclust_viz.graphs.generators import records_graph
from cclust_viz.graphs.graph import CliqueGraph, Graph
from cclust_viz.graphs.records import DEFAULT_OVERLAP, MAX_RECORDS, Records
from cclust_viz.words import counted, listed

_MOST_LISTED = 8  # The reading names at most this many of the compared columns.


@dataclass
class RecordTable:
    """Records that were read from a table. A threshold turns them into a graph."""

    names: list[str]
    records: Records
    notes: list[str]

    def scale(self) -> Scale:
        """Return the histogram of the records' overlaps, on which a user chooses a threshold."""
        edges, counts = self.records.spread()
        return Scale(edges, counts, DEFAULT_OVERLAP, "Word overlap", bin_width=edges[1])

    def read(self, threshold: float | None = None) -> tuple[Graph, str]:
        """Return the graph, and one line that says how the table was read."""
        threshold = DEFAULT_OVERLAP if threshold is None else checked_threshold(threshold)
        graph = records_graph(self.records, self.names, threshold)
        rule = f"records whose words overlap by {threshold:.12g} or more count as similar"
        return graph, "; ".join([describe(graph), rule, *self.notes]).replace("\n", " ")


def _why_numbered(header: list[str], body: Table, ids: list[int]) -> str:
    """Say that the records are named by their rows, and why a column of ids could not name them."""
    note = "named by their rows, from 1"
    for i in ids:
        for text, uses in Counter(filter(None, body.texts_of(body.column(i)))).most_common(1):
            if uses > 1:
                return f"{note}, since {quoted(text)} repeats in {title(header, i)}"
    return note


def read_records(header: list[str], body: Table, options: Options) -> RecordTable:
    """Read each row as a record, whose text is made of the columns that are compared."""
    options.refuse_for("records", "sides", "distance", "missing", "similar")
    limits.check_size(len(body), MAX_RECORDS, "records", "The table has")
    if len(header) == 1:  # Under a lone heading, the comma of “Acme, Inc.” separates no columns.
        body = body.unsplit()
    check_widths(header, body)
    truth = None if options.truth is None else find_columns([options.truth], header, body)[0]
    named = naming_column(header, body, [truth])
    ids = [i for i, cell in enumerate(header) if headings.is_id(cell) and i != truth]
    if options.columns:
        columns = find_columns(options.columns, header, body)
    else:
        columns = [i for i in filled_columns(header, body) if i not in (truth, named, *ids)]
    if not columns:
        raise InputError("No column is left to compare the records by, since ids are not compared.")
    rows = zip(*(body.texts_of(body.column(i)) for i in columns), strict=True)
    texts = [", ".join(filterfalse(is_missing, row)) for row in rows]

    notes = [f"compared by {listed([title(header, i) for i in columns], _MOST_LISTED)}"]
    if named is None:
        names = numbered(len(body))
        notes.append(_why_numbered(header, body, ids))
    else:
        names = body.texts_of(body.column(named))
        notes.append(f"named by {title(header, named)}")
    labels = None
    if truth is not None:
        labels = column_labels(body.texts_of(body.column(truth)))
        notes.append(f"checked against {title(header, truth)}")
    return RecordTable(names, Records(texts, labels), notes)


def _item_and_cluster(header: list[str], body: Table) -> list[int]:
    """Find the column of the items and that of their clusters, and ask if several could hold the clusters."""
    headed = headed_as_clusters(header, body)
    filled = filled_columns(header, body)
    item = naming_column(header, body, headed)
    if item is None:
        item = next((i for i in filled if i not in headed and is_key(body, i)), body.margin)
    about_clusters = [i for i, cell in enumerate(header) if has_word(cell, heading_lists.CLUSTERS)]
    possible = headed if len(headed) == 1 and about_clusters == headed else possible_labels(header, body)
    possible = [i for i in possible if i != item] or [i for i in filled if i != item]
    if len(possible) > 1:
        choices: Choices = {
            f"Clusters in {title(header, i)}": {"columns": [item + 1, i + 1]} for i in possible
        }
        raise Question("Several columns could say which cluster an item is in.", choices)
    return [item, *possible]


def read_clusters(header: list[str], body: Table, options: Options) -> Pairs:
    """Read each row as an item and its cluster. Two items of one cluster are a similar pair."""
    options.refuse_for("clusters", "truth", "sides", "missing", "similar")
    check_widths(header, body)
    columns = find_columns(options.columns or [], header, body) or _item_and_cluster(header, body)
    if len(columns) != 2:
        raise InputError("Clusters take two columns: the item and its cluster.")
    items = body.column(columns[0])
    written, places = in_order(body.column(columns[1]))
    number_of = {"": 0}  # The number 0 stands for a missing label.
    numbers = [number_of.setdefault(label, len(number_of)) for label in column_labels(body.texts_of(written))]
    labels = np.array(numbers)[places]
    codes, nodes = in_order(items)
    clusters = np.zeros(len(codes), dtype=np.int64)
    clusters[nodes] = labels
    faults = np.flatnonzero((clusters[nodes] != labels) | (items == 0))
    if faults.size:
        raise InputError(f"{body.cite(faults[0])} lacks its item, or gives it a second cluster.")
    alone = clusters == 0
    clusters[alone] = len(number_of) + np.arange(alone.sum())
    cliques = CliqueGraph(in_order(clusters)[1])
    limits.check_size(cliques.m, limits.MAX_PAIRS, "pairs", "These clusters have")
    notes = [f"items from {title(header, columns[0])}, similar if they share {title(header, columns[1])}"]
    if alone.any():
        notes.append(f"{counted(int(alone.sum()), 'item')} with a missing cluster or −1 left alone")
    us, vs = cliques.edges.T
    return Pairs(body.texts_of(codes), us, vs, notes=notes)
