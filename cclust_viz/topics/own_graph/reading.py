"""The steps of reading an upload, as tasks for a worker. A refusal is a result too, so that it is kept."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from cclust_viz.errors import InputError
from cclust_viz.figures.exhibit import Chart
from cclust_viz.graphs.files.options import Options
from cclust_viz.graphs.files.pairs import Scale
from cclust_viz.graphs.files.read import is_zip, read_content, table_in
from cclust_viz.graphs.files.tabular import Reading
from cclust_viz.graphs.files.workbook import sheet_titles
from cclust_viz.graphs.graph import Graph
from cclust_viz.topics.own_graph.exhibits import graph_exhibit
from cclust_viz.words import short

_SHOWN_ROWS = 6
_MOST_COLUMNS = 100


@dataclass
class FirstRows:
    """What the corrections are chosen from."""

    is_table: bool = True
    rows: list[tuple[int, list[str]]] = field(default_factory=list)
    sheets: list[str] = field(default_factory=list)

    def column_labels(self) -> dict[int, str]:
        widest = max((row for _, row in self.rows), key=lambda row: sum(map(bool, row)))
        widest = widest + [""] * (max(len(row) for _, row in self.rows) - len(widest))
        return {column: f"{column}: {short(cell.strip(), 16)}" for column, cell in enumerate(widest, 1)}


@dataclass(frozen=True)
class Preview:
    graph: Graph
    reading: str
    picture: Chart


def first_rows_of(content: bytes | str, options: Options) -> FirstRows:
    first = FirstRows()
    with suppress(InputError):  # The full reading reports it.
        first.sheets = sheet_titles(content) if is_zip(content) else []
        if (table := table_in(content, options)) is None:
            return FirstRows(is_table=False)
        shown = range(min(len(table), _SHOWN_ROWS))
        first.rows = [(int(table.lines[row]), table.row(row)[:_MOST_COLUMNS]) for row in shown]
    return first


def reading_of(
    content: bytes | str, options: Options, name: str
) -> tuple[Reading, Scale | None] | InputError:
    try:
        reading = read_content(content, options, name)
        return reading, reading.scale()
    except InputError as error:
        return error.with_traceback(None)  # which holds the whole table


def preview_of(reading: Reading, threshold: float | None) -> Preview | InputError:
    try:
        graph, words = reading.read(threshold)
    except InputError as error:
        return error.with_traceback(None)
    return Preview(graph, words, Chart.of(partial(graph_exhibit, graph)))
