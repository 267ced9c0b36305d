"""`cv.load`: a graph from whatever the user has."""

import os
from collections.abc import Sequence
from typing import Any

from cclust_viz.errors import InputError, quoted
from cclust_viz.graphs.files import limits
from cclust_viz.graphs.files.objects import read_object
from cclust_viz.graphs.files.options import Options
from cclust_viz.graphs.files.pairs import NO_WEIGHTS, describe
from cclust_viz.graphs.files.read import read_content
from cclust_viz.graphs.gallery import GALLERY
from cclust_viz.graphs.graph import Graph


def load(
    source: Any,
    *,
    threshold: float | None = None,
    layout: str | None = None,
    header: bool | None = None,
    columns: Sequence[int | str] | None = None,
    separator: str | None = None,
    skip: int | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Graph:
    """A graph from a gallery name, a path, a networkx graph, a DataFrame of pairs or a square array.

    Weights from `threshold` up count as similar. The other options correct the reading of a table:
    `layout` is "list" or "matrix"; `columns` gives source, target and any weight, by heading or counting
    from 1; `skip` is the number of lines above the table.
    """
    options = Options(layout, header, columns, separator, skip, sheet, encoding)
    return _load(source, threshold, options)[0]


def load_with_reading(
    source: Any, *, threshold: float | None = None, **corrections: Any
) -> tuple[Graph, str]:
    """As `load`, with one line that says how the source was read."""
    return _load(source, threshold, Options(**corrections))


def _load(source: Any, threshold: float | None, options: Options) -> tuple[Graph, str]:
    if isinstance(source, str) and source.lower() in GALLERY:
        source = GALLERY[source.lower()].build()
    if isinstance(source, Graph):
        options.refuse_for("a graph that is not read from a table")
        if threshold is not None:
            raise InputError(NO_WEIGHTS)
        return source, describe(source)
    if isinstance(source, str | os.PathLike):
        return read_content(_file_bytes(os.fsdecode(source)), options).read(threshold)
    return read_object(source, options).read(threshold)


def _file_bytes(path: str) -> bytes:
    try:
        with open(os.path.expanduser(path), "rb") as file:
            size = os.fstat(file.fileno()).st_size
            # A pipe has no size to check, so it is read up to just past the limit.
            data = file.read(limits.MAX_BYTES + 1) if size <= limits.MAX_BYTES else b""
    except (FileNotFoundError, ValueError):
        raise InputError(
            f"There is no file {quoted(path, 200)}, and no such graph in the gallery: {', '.join(GALLERY)}."
        ) from None
    except OSError as error:
        raise InputError(f"{quoted(path, 200)} cannot be read: {error.strerror}.") from None
    if max(size, len(data)) > limits.MAX_BYTES:
        raise limits.too_many(limits.MAX_BYTES, "bytes")
    return data
