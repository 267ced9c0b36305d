"""The algorithms by name. Each is a file of that name here, with its record under the name in capitals."""

import re
from collections.abc import Callable, Collection
from importlib import import_module
from typing import Any

from cclust_viz.algorithms.plain import plain_algorithm
from cclust_viz.algorithms.program import Program, program_of
from cclust_viz.algorithms.record import Algorithm, Settings
from cclust_viz.errors import one_of

_NAMES = ("kwikcluster", "acc", "access", "acr", "userm")

ALGORITHMS: dict[str, Algorithm] = {
    name: getattr(import_module(f"{__package__}.{name}"), name.upper()) for name in _NAMES
}

Choice = str | Callable[..., Any] | Algorithm  # One of ours by name, or a user's own.


def own_algorithm(program: Program, taken: Collection[str] = (), name: str = "") -> Algorithm:
    """Under a name that is no other's, and that is safe in a label or a spreadsheet."""
    name = re.sub(r"[^\w.:/ -]", "_", name or program.name).lstrip("-")
    name = f"my_{name}" if name.lower() in (*_NAMES, "none") else name
    others, numbered = {other.lower() for other in taken}, (f"{name}_{i}" for i in range(2, len(taken) + 3))
    return plain_algorithm(program, next(each for each in (name, *numbered) if each.lower() not in others))


def algorithm_of(choice: Choice, taken: Collection[str] = ()) -> Algorithm:
    if isinstance(choice, Algorithm):
        return choice
    if callable(choice):
        return own_algorithm(program_of(choice), taken)
    return ALGORITHMS[one_of("algorithm", choice, ALGORITHMS)]


def settings_for(n: int, algorithm: Choice = "acc", **options: Any) -> Settings:
    return algorithm_of(algorithm).settings(n, **options)


def pivot_titles() -> dict[str, str]:
    """The algorithms that work in rounds."""
    return {name: algorithm.title for name, algorithm in ALGORITHMS.items() if algorithm.in_rounds}
