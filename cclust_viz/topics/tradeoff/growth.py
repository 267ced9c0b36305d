"""How the questions of ACC and ACCESS grow with n, on two families of disjoint cliques, at α = ½."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from cclust_viz.algorithms.settings import Settings
from cclust_viz.graphs.generators import cliques, poster_example
from cclust_viz.graphs.graph import Graph
from cclust_viz.runs.sweeps import Means, Trials
from cclust_viz.topics.tradeoff.by_alpha import RATED

GROWTH_ALPHA = 0.5
# n is a side cubed, up to 10⁶. Even sides keep every clique of both families whole.
SIDES = (6, 10, 14, 22, 32, 46, 68, 100)
_FEWEST_RUNS, _MOST_RUNS = 4, 40
_NODES_A_POINT, _NODES_A_TASK = 2_000_000, 500_000


def half_in_one_clique(side: int) -> Graph:
    """One clique of n/2 nodes among cliques of n^(1/3), for n = side³."""
    return cliques([side**3 // 2] + [side] * (side**2 // 2))


@dataclass(frozen=True)
class Family:
    """`access_effort` multiplies ACCESS's runs where they are short and vary widely."""

    title: str
    build: Callable[[int], Graph]
    access_effort: int


FAMILIES = {
    "poster": Family("The poster's example", poster_example, 1),
    "one-large": Family("One large, many small", half_in_one_clique, 10),
}


def growth_plan(family: str, sides: Sequence[int] = SIDES) -> list[Trials]:
    plan = []
    for algorithm in RATED:
        effort = FAMILIES[family].access_effort if algorithm == "access" else 1
        for side in sides:
            n = side**3
            runs = min(max(_NODES_A_POINT // n, _FEWEST_RUNS), _MOST_RUNS)
            settings = [Settings.checked(n, algorithm, alpha=GROWTH_ALPHA)]
            pieces = 1 + runs * n // _NODES_A_TASK
            plan.append(Trials(partial(FAMILIES[family].build, side), settings, runs * effort, pieces))
    return plan


@dataclass(frozen=True)
class Growth:
    family: str
    sizes: list[int]
    curves: dict[str, list[Means]]

    @classmethod
    def of(cls, family: str, means: Sequence[Sequence[Means]], sides: Sequence[int] = SIDES) -> "Growth":
        curves = {
            algorithm: [point for (point,) in means if point.settings.algorithm == algorithm]
            for algorithm in RATED
        }
        return cls(family, [side**3 for side in sides], curves)

    def fit(self, algorithm: str) -> tuple[float, float]:
        """The slope and factor of questions ≈ factor·n^slope, by least squares on the log-log means."""
        queries = [point.queries.mean for point in self.curves[algorithm]]
        slope, intercept = np.polyfit(np.log(self.sizes), np.log(queries), 1)
        return float(slope), float(np.exp(intercept))
