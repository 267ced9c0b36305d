"""How the questions of ACC and ACCESS grow with n, on two families of disjoint cliques, at α = ½."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import product
from typing import NamedTuple

import numpy as np

from cclust_viz.algorithms.acc import ACC
from cclust_viz.algorithms.access import ACCESS
from cclust_viz.graphs.generators import cliques, poster_example
from cclust_viz.graphs.graph import Graph
from cclust_viz.runs.trials import Outcomes, Trials

GROWTH_ALPHA = 0.5
# n is a side cubed, up to 10⁶. Even sides keep every clique of both families whole.
SIDES = (6, 10, 14, 22, 32, 46, 68, 100)
_FEWEST_RUNS, _MOST_RUNS = 4, 40
_NODES_A_POINT, _NODES_A_TASK = 2_000_000, 500_000


def half_in_one_clique(side: int) -> Graph:
    """One clique of n/2 nodes among cliques of n^(1/3), for n = side³."""
    return cliques([side**3 // 2] + [side] * (side**2 // 2))


class Family(NamedTuple):
    title: str
    build: Callable[[int], Graph]
    access_effort: int  # Multiplies ACCESS's runs where they are short and vary widely.


FAMILIES = {
    "poster": Family("The poster's example", poster_example, 1),
    "one-large": Family("One large, many small", half_in_one_clique, 10),
}


def growth_plan(family: str, sides: Sequence[int] = SIDES) -> list[Trials]:
    plan = []
    for (algorithm, effort), side in product([(ACC, 1), (ACCESS, FAMILIES[family].access_effort)], sides):
        n = side**3
        runs = min(max(_NODES_A_POINT // n, _FEWEST_RUNS), _MOST_RUNS)
        settings, pieces = [algorithm.settings(n, alpha=GROWTH_ALPHA)], 1 + runs * n // _NODES_A_TASK
        plan.append(Trials(partial(FAMILIES[family].build, side), settings, runs * effort, pieces))
    return plan


def power_law(points: Sequence[Outcomes]) -> tuple[float, float]:
    """The slope and factor of questions ≈ factor·n^slope, by least squares on the log-log means."""
    sizes, asked = np.log([(point.settings.n, point.queries.mean) for point in points]).T
    slope, intercept = np.polyfit(sizes, asked, 1)
    return float(slope), float(np.exp(intercept))
