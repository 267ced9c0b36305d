"""The nodes not yet clustered, and the dice that choose among them.

Pivots, samples and probes have a stream each, so one seed gives different algorithms the same luck.
"""

from collections.abc import Mapping
from functools import cached_property

import numpy as np

from cclust_viz.algorithms.events import sealed
from cclust_viz.arrays import Bools, Ints
from cclust_viz.errors import InputError

_ORDER, _SAMPLES, _PAIRS, _OWN = range(4)


class Residual:
    """`steered` maps a round, counted from 1, to the pivot that the user chose for it."""

    def __init__(
        self, n: int, seed: int, repetition: int = 0, steered: Mapping[int, int] | None = None
    ) -> None:
        self._seed = seed
        self._repetition = repetition
        self._steered = steered or {}
        self.rounds = 0
        # Kept in one random order, so the first node is always a uniform pivot.
        self.nodes: Ints = self._stream(_ORDER).permutation(n)

    def _stream(self, purpose: int) -> np.random.Generator:
        return np.random.default_rng(
            np.random.SeedSequence(self._seed, spawn_key=(purpose, self._repetition))
        )

    @cached_property
    def _samples(self) -> np.random.Generator:
        return self._stream(_SAMPLES)

    @cached_property
    def _pairs(self) -> np.random.Generator:
        return self._stream(_PAIRS)

    def own_dice(self) -> np.random.Generator:
        """For a user's algorithm."""
        return self._stream(_OWN)

    def __len__(self) -> int:
        return len(self.nodes)

    def pick_pivot(self) -> tuple[int, Ints]:
        """The pivot and the other nodes."""
        self.rounds += 1
        if self.rounds in self._steered:
            chosen = self.nodes == self._steered[self.rounds]
            if not chosen.any():
                raise InputError(
                    f"The pivot chosen for round {self.rounds} is no longer in the residual graph."
                )
            self.nodes = np.concatenate([self.nodes[chosen], self.nodes[~chosen]])
        return self.nodes.item(0), self.nodes[1:]

    def draw_sample(self, size: int) -> Ints:
        """Positions among the pivot's others, without replacement."""
        return self._samples.choice(len(self.nodes) - 1, size, replace=False, shuffle=False)

    def draw_pairs(self, count: int) -> tuple[Ints, Ints]:
        """Uniform, independent pairs."""
        k = len(self.nodes)
        first, offset = np.divmod(self._pairs.integers(k * (k - 1), size=count), k - 1)
        return sealed(self.nodes[first]), sealed(self.nodes[(first + offset + 1) % k])

    def remove_pivot(self) -> None:
        self.nodes = self.nodes[1:]

    def remove_cluster(self, joins: Bools) -> Ints:
        """Remove the pivot with the others that `joins` marks, and return those."""
        others = self.nodes[1:]
        self.nodes = others[~joins]
        return sealed(others[joins])
