"""The challenge's hidden graph. A puzzle's four numbers are public: links depend on what they give."""

from dataclasses import dataclass
from functools import cached_property
from string import ascii_uppercase

import numpy as np

from cclust_viz.graphs.generators import cliques
from cclust_viz.graphs.graph import EdgeGraph, Graph

FEWEST_NODES = 6
MOST_NODES = 24  # More would not fit a ring of finger-sized buttons on a phone.


@dataclass(frozen=True)
class Puzzle:
    n: int
    noise: float
    budget: int
    seed: int

    @property
    def name(self) -> str:
        return f"{self.n}/{self.noise}/{self.budget}/{self.seed}"

    @cached_property
    def graph(self) -> Graph:
        """Noisy cliques, shuffled so that names and order say nothing about them."""
        # Every number feeds the dice, so a larger budget or less noise is no way to look at this graph.
        random = np.random.default_rng([self.n, round(self.noise * 1000), self.budget, self.seed])
        count = max(2, self.n // 6) + int(random.integers(3 if self.n >= 10 else 2))
        sizes = 2 + random.multinomial(self.n - 2 * count, np.full(count, 1 / count))
        planted = cliques(sizes, self.noise, int(random.integers(2**62)))
        return EdgeGraph(self.n, random.permutation(self.n)[planted.edges], list(ascii_uppercase[: self.n]))
