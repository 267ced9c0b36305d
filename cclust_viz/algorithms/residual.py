"""The residual graph: the nodes that are not yet clustered, and the random choices among them.

Pivots, samples and probes each have their own stream of random numbers. So with one seed, different
algorithms make the same choices for as long as they can, and a comparison shows how the algorithms differ.
"""

from collections.abc import Mapping
from functools import cached_property

import numpy as np

from cclust_viz.arrays import Bools, Ints
from cclust_viz.errors import InputError

# These number the random streams. To change one would change every seeded run.
_ORDER = 0
_SAMPLES = 1
_PAIRS = 2
_OWN = 3


class Residual:
    """The nodes that are not yet clustered. `len(residual)` is their number.

    A round starts with `pick_pivot`, and ends with one of the methods that remove the pivot. `repetition`
    gives each of ACR's runs other random choices. `steered` maps a round, counted from 1, to the pivot that
    the user chose for it.
    """

    def __init__(
        self, n: int, seed: int, repetition: int = 0, steered: Mapping[int, int] | None = None
    ) -> None:
        self._seed = seed
        self._repetition = repetition
        self._steered = steered or {}
        self.rounds = 0
        # The nodes stay in one random order, so the first node is always a uniform pivot.
        self._nodes: Ints = self._stream(_ORDER).permutation(n)
        # These describe the current round: the nodes besides the pivot, and which of them were sampled.
        self._others = self._nodes[:0]
        self._sample_positions = self._nodes[:0]
        self._is_in_rest = np.zeros(0, dtype=bool)

    @property
    def nodes(self) -> Ints:
        """The nodes that remain, in a random order."""
        return self._nodes

    def _stream(self, purpose: int) -> np.random.Generator:
        """Return a new generator of random numbers for one purpose, such as samples."""
        return np.random.default_rng(
            np.random.SeedSequence(self._seed, spawn_key=(purpose, self._repetition))
        )

    @cached_property
    def _samples(self) -> np.random.Generator:
        return self._stream(_SAMPLES)

    @cached_property
    def _pairs(self) -> np.random.Generator:
        return self._stream(_PAIRS)

    def generator_for_own_function(self) -> np.random.Generator:
        """Return the generator of random numbers for a user's algorithm."""
        return self._stream(_OWN)

    def __len__(self) -> int:
        return len(self._nodes)

    def _start_round(self) -> int | None:
        """Count a round, and return the pivot that the user chose for it, if any."""
        self.rounds += 1
        chosen = self._steered.get(self.rounds)
        if chosen is not None and chosen not in self.nodes:
            raise InputError(f"The pivot chosen for round {self.rounds} is no longer in the residual graph.")
        return chosen

    def pick_pivot(self) -> tuple[int, Ints]:
        """Start a round. Return a uniformly random pivot, and the other nodes that it can ask about."""
        chosen = self._start_round()
        if chosen is not None:
            self._nodes = np.concatenate([[chosen], self._nodes[self._nodes != chosen]])
        self._others = self._nodes[1:]
        return self._nodes.item(0), self._others

    def pick_sample(self, size: int) -> Ints:
        """Return this round's sample: `size` random nodes besides the pivot, drawn without replacement."""
        self._sample_positions = self.draw_sample(size)
        return self._others[self._sample_positions]

    def rest(self) -> Ints:
        """Return this round's rest: the nodes that are neither the pivot nor in the sample."""
        self._is_in_rest = np.ones(len(self._others), dtype=bool)
        self._is_in_rest[self._sample_positions] = False
        return self._others[self._is_in_rest]

    def remove_pivot_and_neighbours(self, sample_answers: Bools, rest_answers: Bools) -> Ints:
        """Remove the pivot with its neighbours in the sample and in the rest, and return the neighbours."""
        answers = np.empty(len(self._others), dtype=bool)
        answers[self._sample_positions] = sample_answers
        answers[self._is_in_rest] = rest_answers
        return self.remove_cluster(answers)

    def draw_sample(self, size: int) -> Ints:
        """Draw a sample for `pick_sample`, as positions among the nodes that `pick_pivot` returned."""
        return self._samples.choice(len(self) - 1, size, replace=False, shuffle=False)

    def draw_pairs(self, count: int) -> tuple[Ints, Ints]:
        """Draw uniform, independent pairs of the remaining nodes. Pair i is (us[i], vs[i])."""
        nodes = self.nodes
        k = len(nodes)
        # One number below k·(k − 1) chooses the first node, and how far after it the second node stands.
        first, offset = np.divmod(self._pairs.integers(k * (k - 1), size=count), k - 1)
        second = (first + offset + 1) % k
        return nodes[first], nodes[second]

    def remove_pivot(self) -> None:
        """Remove the pivot alone."""
        self._nodes = self._nodes[1:]

    def remove_cluster(self, answers: Bools) -> Ints:
        """Remove the pivot with its neighbours, and return the neighbours.

        `answers` holds the answer for each of the other nodes that `pick_pivot` returned.
        """
        self._nodes = self._others[~answers]
        return self._others[answers]
