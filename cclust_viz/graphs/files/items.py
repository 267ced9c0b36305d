"""Tables with an item to a row: with its cluster, or as a record to compare by its words."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from cclust_viz.errors import InputError, quoted
from cclust_viz.graphs import limits
from cclust_viz.graphs.files import headings
from cclust_viz.graphs.files.options import Choices, Options, Question
from cclust_viz.graphs.files.pairs import Pairs, Scale, checked_threshold, describe, numbered
from cclust_viz.graphs.files.table import Table, in_order
from cclust_viz.graphs.generators import records_graph
from cclust_viz.graphs.graph import CliqueGraph, Graph
from cclust_viz.graphs.records import DEFAULT_OVERLAP, Records


@dataclass
class RecordTable:
    names: list[str]
    records: Records
    notes: list[str]

    def scale(self) -> Scale:
        edges, counts = self.records.spread()
        return Scale(edges, counts, DEFAULT_OVERLAP, "Word overlap", bin_width=edges[1])

    def read(self, threshold: float | None = None) -> tuple[Graph, str]:
        threshold = DEFAULT_OVERLAP if threshold is None else checked_threshold(threshold)
        graph = records_graph(self.records, self.names, threshold)
        rule = f"records whose words overlap by {threshold:.12g} or more count as similar"
        return graph, "; ".join([describe(graph), rule, *self.notes]).replace("\n", " ")


def title(header: list[str], column: int) -> str:
    return quoted(header[column], 24) if column < len(header) and header[column] else f"column {column + 1}"


def find_columns(wanted: Sequence[int | str], header: list[str], body: Table) -> list[int]:
    """From names in the header, or numbers that count from 1."""
    width, lowered, columns = max(len(header), body.width, 2), [cell.lower() for cell in header], []
    for column in wanted:
        name = str(column).strip().lower()
        if isinstance(column, str) and name in lowered:
            columns.append(lowered.index(name))
        elif name.isdecimal() and len(name) < 10 and 1 <= int(name) <= width:
            columns.append(int(name) - 1)
        else:
            raise InputError(
                f"There is no column {quoted(column)}. Give a heading, or a number from 1 to {width}."
            )
    if len(set(columns)) < len(columns):
        raise InputError("The columns must all be different.")
    return columns


def is_key(body: Table, column: int) -> bool:
    """Whether every row has a text of its own in the column."""
    codes = body.column(column)
    return bool(codes.all()) and len(in_order(codes)[0]) == len(codes)


def _filled(header: list[str], body: Table) -> list[int]:
    """Without the row numbers that have no heading."""
    return [
        i for i in range(min(body.width, 100)) if body.sample(i) and (not header or any(header[i : i + 1]))
    ]


def _id_column(header: list[str], body: Table) -> int | None:
    named = (i for i, cell in enumerate(header[:100]) if headings.has(cell, ("id", "key", "node", "item")))
    return next(
        (i for i in named if not headings.has(header[i], headings.CLUSTERS) and is_key(body, i)), None
    )


def _cluster_column(header: list[str], body: Table) -> int:
    named = (i for i, cell in enumerate(header) if headings.has(cell, headings.CLUSTERS))
    return next(named, body.width - 1)


def ask_layout(cause: str, header: list[str], body: Table, more: Choices) -> Question:
    choices: Choices = {}
    cluster = _cluster_column(header, body)
    repeats = len({*body.sample(cluster)}) > 1 and not is_key(body, cluster)
    if header and repeats:
        truth = header[cluster] if cluster < len(header) and header.count(header[cluster]) == 1 else ""
        label = f"Records, checked against {title(header, cluster)}"
        choices[label] = {"layout": "records", "truth": truth or cluster + 1}
    choices["Records, compared by their words" if header else "Records, under a header"] = {
        "layout": "records"
    }
    if repeats and (header or body.width == 2):
        choices[f"Items with their clusters in {title(header, cluster)}"] = {"layout": "clusters"}
    return Question(cause, {**choices, **more, "Pairs after all": {"layout": "list"}})


def read_records(header: list[str], body: Table, options: Options) -> RecordTable:
    options.refuse_for("records", "sides", "distance", "missing", "similar")
    check_widths(header, body)
    truth = None if options.truth is None else find_columns([options.truth], header, body)[0]
    named = _id_column(header, body)
    columns = find_columns(options.columns or [], header, body)
    if not (columns := columns or [i for i in _filled(header, body) if i not in (truth, named)]):
        raise InputError("No column is left to compare the records by.")
    cells = zip(*(body.texts_of(body.column(i)) for i in columns), strict=True)
    labels = None if truth is None else body.texts_of(body.column(truth))
    records = Records([", ".join(filter(None, row)) for row in cells], labels)
    notes = [f"compared by {', '.join(title(header, i) for i in columns[:8])}{', …' * (len(columns) > 8)}"]
    notes.append("named by their rows, from 1" if named is None else f"named by {title(header, named)}")
    notes += [] if truth is None else [f"checked against {title(header, truth)}"]
    return RecordTable(
        numbered(len(body)) if named is None else body.texts_of(body.column(named)), records, notes
    )


def read_clusters(header: list[str], body: Table, options: Options) -> Pairs:
    options.refuse_for("clusters", "truth", "sides", "missing", "similar")
    check_widths(header, body)
    cluster, named = _cluster_column(header, body), _id_column(header, body)
    others = [i for i in _filled(header, body) if i != cluster and is_key(body, i)] or [body.margin]
    columns = find_columns(
        options.columns or [1 + (others[0] if named is None else named), 1 + cluster], header, body
    )
    if len(columns) != 2:
        raise InputError("For clusters, columns must list two: the item and its cluster.")
    items, labels = (body.column(i) for i in columns)
    codes, nodes = in_order(items)
    clusters = np.zeros(len(codes), dtype=np.int64)
    clusters[nodes] = labels
    if (faults := np.flatnonzero((clusters[nodes] != labels) | (items == 0))).size:
        raise InputError(f"{body.cite(faults[0])} lacks its item, or gives it a second cluster.")
    # −1 is how scikit-learn marks noise.
    alone = np.isin(body.texts_of(clusters), ("", "-1", "NA"))
    clusters[alone] = len(body.texts) + np.arange(alone.sum())
    cliques = CliqueGraph(in_order(clusters)[1])
    limits.check_size(cliques.m, limits.MAX_PAIRS, "pairs", "These clusters have")
    notes = [f"items from {title(header, columns[0])}, similar if they share {title(header, columns[1])}"]
    notes += [f"{alone.sum():,} with an empty cluster, −1 or NA left alone"] * int(alone.any())
    us, vs = cliques.edges.T
    return Pairs(body.texts_of(codes), us, vs, notes=notes)


def check_widths(header: list[str], body: Table) -> None:
    if header and (wide := np.flatnonzero(body.widths > max(len(header), 2))).size:
        raise InputError(
            f"{body.cite(wide[0])} has {body.widths[wide[0]]} cells where the header has {len(header)}. "
            "A cell that holds the separator needs quotation marks."
        )
