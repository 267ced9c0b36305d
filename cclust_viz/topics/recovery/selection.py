"""A set of nodes as text for an address, such as 1-12,15. Nodes count from 1, in the graph's order."""

import re

import numpy as np

from cclust_viz.arrays import Ints
from cclust_viz.errors import InputError, quoted

_EMPTY = "none"


def selection_text(nodes: Ints) -> str:
    numbers = np.unique(nodes) + 1
    stretches = np.split(numbers, np.flatnonzero(np.diff(numbers) > 1) + 1) if len(numbers) else []
    return (
        ",".join(f"{part[0]}-{part[-1]}" if len(part) > 1 else f"{part[0]}" for part in stretches) or _EMPTY
    )


def read_selection(text: str, n: int) -> Ints:
    chosen = np.zeros(n, dtype=bool)
    for part in [] if text == _EMPTY else text.split(","):
        found = re.fullmatch(r"(\d{1,9})(?:-(\d{1,9}))?", part)
        first, last = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
        if not 1 <= first <= last <= n:
            raise InputError(
                f"members must list node numbers from 1 to {n:,}, as in 1-4,7; not {quoted(part)}."
            )
        chosen[first - 1 : last] = True
    return np.flatnonzero(chosen)
