"""A class's results: for each puzzle, one cost a browser. Nothing here says whose browser it is.

Each tab keeps its own hand-ins and shows them to every new session, so a restarted server counts them again.
"""

import re
import threading
from collections import Counter
from dataclasses import astuple
from typing import Any

import numpy as np
from cachetools import LRUCache

from cclust_viz.errors import InputError
from cclust_viz.runs.cost import cost
from cclust_viz.topics.challenge.puzzle import Puzzle
from cclust_viz.topics.challenge.rules import checked_nodes

MOST_PUZZLES, MOST_STUDENTS = 100, 1000
_MOST_A_TAB = 20

_costs: LRUCache[str, dict[str, int]] = LRUCache(MOST_PUZZLES)
_lock = threading.Lock()


def with_hand_in(kept: list[Any], puzzle: Puzzle, first: object) -> list[Any]:
    """`first` is a browser's first grouping for this puzzle, with the random token that it counts under."""
    if not (isinstance(first, dict) and re.fullmatch(r"[a-z0-9]{1,40}", str(first.get("token")))):
        raise InputError("The hand-in that the browser sent has no token.")
    entry = [
        list(astuple(puzzle)),
        str(first["token"]),
        list(checked_nodes(first.get("labels"), puzzle.n, puzzle.n)),
    ]
    return kept if entry in kept else [*kept, entry][-_MOST_A_TAB:]


def count(kept: list[Any]) -> None:
    """Scores a tab's hand-ins. They may have come back from its browser, so they are checked again."""
    for numbers, token, labels in kept[-_MOST_A_TAB:]:
        puzzle = Puzzle.checked(*numbers)
        with _lock:
            costs = _costs.setdefault(puzzle.name, {})
            if (token := str(token)[:40]) not in costs and len(costs) < MOST_STUDENTS:
                costs[token] = cost(puzzle.graph, np.array(checked_nodes(labels, puzzle.n, puzzle.n)))


def counts(puzzle: Puzzle) -> dict[int, int]:
    """How many have each cost."""
    with _lock:
        return dict(sorted(Counter(_costs.get(puzzle.name, {}).values()).items()))
