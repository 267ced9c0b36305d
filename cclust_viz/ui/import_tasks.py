"""The steps of reading an upload, as tasks for a worker. A refusal is a result too, so that it is kept."""

from contextlib import suppress
from dataclasses import dataclass, field

from cclust_viz.errors import InputError
from cclust_viz.graphs.files.options import Options
from cclust_viz.graphs.files.pairs import Pairs
from cclust_viz.graphs.files.read import first_rows, is_zip, read_content
from cclust_viz.graphs.files.workbook import sheet_titles
from cclust_viz.graphs.graph import Graph
from cclust_viz.views.exhibit import Chart
from cclust_viz.views.preview import graph_figure, opening_threshold, weight_figure
from cclust_viz.views.words import short

_SHOWN_ROWS = 6
_MOST_COLUMNS = 100


@dataclass
class Top:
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
    histogram: Chart | None


def top_of(content: bytes | str, options: Options) -> Top:
    top = Top()
    with suppress(InputError):  # The full reading reports it.
        top.sheets = sheet_titles(content) if is_zip(content) else []
        rows = first_rows(content, options, _SHOWN_ROWS)
        top.is_table, top.rows = rows is not None, [(line, row[:_MOST_COLUMNS]) for line, row in rows or []]
    return top


def pairs_of(content: bytes | str, options: Options) -> Pairs | InputError:
    try:
        return read_content(content, options)
    except InputError as error:
        return InputError(str(error))  # without its traceback, which holds the whole table


def picture_of(graph: Graph) -> Chart:
    return Chart.of(*graph_figure(graph))


def preview_of(pairs: Pairs, threshold: float | None) -> Preview:
    graph, reading = pairs.read(threshold)
    histogram = None
    if pairs.weights is not None:
        shown = opening_threshold(pairs, pairs.weights) if threshold is None else threshold
        histogram = Chart.of(*weight_figure(pairs.weights, shown))
    return Preview(graph, reading, picture_of(graph), histogram)
