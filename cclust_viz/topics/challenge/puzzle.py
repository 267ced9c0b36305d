"""The challenge's hidden graph. A puzzle's kind and numbers are public: links depend on what they give."""

from dataclasses import dataclass
from functools import cached_property
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np

from cclust_viz.arrays import pair_count
from cclust_viz.errors import number, one_of, whole_number
from cclust_viz.graphs.generators import cliques
from cclust_viz.graphs.graph import EdgeGraph, Graph

FEWEST_NODES = 6
MOST_NODES = 24  # More would not fit a ring of finger-sized buttons on a phone.


class Kind(NamedTuple):
    """With the puzzle that it opens on."""

    title: str
    n: int
    queries_a_node: float
    noise: float
    seed: int


KINDS = {
    "loners": Kind("Clusters among loners", 20, 2.4, 0.0, 1),
    "mixed": Kind("All in clusters", 12, 2, 0.15, 2),
}


@dataclass(frozen=True)
class Puzzle:
    n: int
    noise: float
    budget: int
    seed: int
    kind: str = "mixed"

    @classmethod
    def checked(cls, n: object, noise: object, budget: object, seed: object, kind: object) -> "Puzzle":
        nodes = whole_number("n", n, FEWEST_NODES, MOST_NODES)
        numbers = whole_number("budget", budget, 1, pair_count(nodes)), whole_number("seed", seed, 0, 2**53)
        return cls(nodes, number("noise", noise, 0, 1), *numbers, one_of("kind", kind, KINDS))

    @property
    def name(self) -> str:
        return f"{self.n}/{self.noise}/{self.budget}/{self.seed}" + f"/{self.kind}" * (self.kind != "mixed")

    @cached_property
    def graph(self) -> Graph:
        """Noisy cliques, shuffled so that names and order say nothing about them."""
        # Every number feeds the dice, so a larger budget or less noise is no way to look at this graph.
        random = np.random.default_rng([self.n, round(self.noise * 1000), self.budget, self.seed])
        if self.kind == "loners":
            # Sampling pays here: a pivot that is alone costs a few queries, and not one for every node.
            sizes = [round(0.3 * self.n), round(0.25 * self.n)]
            sizes += [1] * (self.n - sum(sizes))
        else:
            count = max(2, self.n // 6) + int(random.integers(3 if self.n >= 10 else 2))
            sizes = (2 + random.multinomial(self.n - 2 * count, np.full(count, 1 / count))).tolist()
        planted = cliques(sizes, self.noise, int(random.integers(2**62)))
        return EdgeGraph(self.n, random.permutation(self.n)[planted.edges], list(ascii_uppercase[: self.n]))
