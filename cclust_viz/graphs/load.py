"""`cv.load`: a graph from whatever the user has."""

import os
from pathlib import Path
from typing import Any

import numpy as np

from cclust_viz.errors import InputError, quoted
from cclust_viz.graphs.files.pairs import Pairs, describe, matrix_pairs, numbered
from cclust_viz.graphs.gallery import GALLERY
from cclust_viz.graphs.graph import Graph


def load(source: Any, *, threshold: float | None = None) -> Graph:
    return load_with_reading(source, threshold=threshold)[0]


def load_with_reading(source: Any, *, threshold: float | None = None) -> tuple[Graph, str]:
    """The graph, and one line that says how it was read."""
    if isinstance(source, str) and source.lower() in GALLERY:
        source = GALLERY[source.lower()].build()
    if isinstance(source, Graph):
        return source, describe(source)
    if isinstance(source, str | os.PathLike):
        try:
            rows = [line.replace(",", " ").split() for line in Path(source).read_text().splitlines()]
        except (OSError, ValueError):
            raise InputError(f"{quoted(source)} is neither a file nor a graph of the gallery.") from None
    elif hasattr(source, "edges"):
        rows = [[str(node)] for node in source] + [[str(u), str(v)] for u, v in source.edges()]
    elif hasattr(source, "columns"):
        rows = source.astype(str).to_numpy().tolist()
    else:
        return matrix_pairs(numbered(len(source)), np.asarray(source, dtype=float)).read(threshold)
    names = {name: None for row in rows for name in row[:2]}
    position = {name: i for i, name in enumerate(names)}
    ends = [[position[name] for name in row[:2]] for row in rows if len(row) > 1]
    us, vs = np.array(ends, dtype=np.int64).reshape(-1, 2).T
    return Pairs(list(names), us, vs).read(threshold)
