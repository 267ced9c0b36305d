"""ACR: run ACC many times, and let the runs vote on each node's cluster."""

from collections.abc import Iterator

import numpy as np

from cclust_viz.algorithms.events import Clustered, ClusterFormed, Event, RunTagged, Stopped, sealed
from cclust_viz.algorithms.oracle import Oracle
from cclust_viz.algorithms.pivot import acc, until_stopped
from cclust_viz.algorithms.residual import Residual
from cclust_viz.arrays import Ints


class Votes:
    """How often each node got each tag."""

    def __init__(self, n: int) -> None:
        self._n = n
        self._ballots: Ints = np.zeros(0, dtype=np.int64)
        self._counts: Ints = np.zeros(0, dtype=np.int64)

    def add(self, tags: Ints) -> None:
        ballots = np.arange(self._n) * self._n + tags
        places = np.searchsorted(self._ballots, ballots)
        seen = np.searchsorted(self._ballots, ballots, "right") > places
        self._counts[places[seen]] += 1
        self._ballots = np.insert(self._ballots, places[~seen], ballots[~seen])
        self._counts = np.insert(self._counts, places[~seen], 1)

    def majority(self) -> Ints:
        """Each node's most frequent tag; ties go to the first, and with no votes a node keeps its own."""
        nodes, tags = np.divmod(self._ballots, self._n)
        ranked = np.lexsort((tags, -self._counts, nodes))
        winners = ranked[np.diff(nodes, prepend=-1) != 0]
        majority = np.arange(self._n)
        majority[nodes[winners]] = tags[winners]
        return majority


def acr(oracle: Oracle, seed: int, alpha: float, repetitions: int) -> Iterator[Event]:
    votes = Votes(oracle.n)
    for repetition in range(repetitions):
        residual = Residual(oracle.n, seed, repetition)
        tags = np.arange(oracle.n)
        for event in until_stopped(acc(oracle, residual, alpha), residual):
            yield event
            if isinstance(event, ClusterFormed):
                tags[event.pivot] = tags[event.joined] = min(event.pivot, event.joined.min())
        if isinstance(event, Stopped) and event.reason == "budget":
            break
        votes.add(tags)
        yield RunTagged(sealed(tags))
    yield Clustered(sealed(votes.majority()))
