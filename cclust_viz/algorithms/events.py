"""The events with which an algorithm reports what it does.

The clustering, the player and the trace are all made from a run's events. A node is its position in the
graph's order. An answer is True for a similar pair (+), and False for any other (−). Events and their arrays
are read-only, because many readers share them.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, TypeVar

import numpy as np

from cclust_viz.arrays import Bools, Ints

StopReason = Literal["finished", "round limit", "size test", "probe", "budget"]
_Array = TypeVar("_Array", bound=np.ndarray)


def sealed(array: _Array) -> _Array:
    """Make an array read-only, and return it."""
    array.setflags(write=False)
    return array


@dataclass(frozen=True, slots=True, eq=False)
class PivotChosen:
    """A round starts. `residual_size` counts the nodes that are not yet clustered, including the pivot."""

    pivot: int
    residual_size: int


@dataclass(frozen=True, slots=True, eq=False)
class SampleQueried:
    """The pivot was compared with each node of its sample."""

    pivot: int
    nodes: Ints
    answers: Bools

    def __post_init__(self) -> None:
        sealed(self.nodes)
        sealed(self.answers)


@dataclass(frozen=True, slots=True, eq=False)
class RestQueried:
    """The pivot was compared with all the nodes of the residual graph that were not in a sample."""

    pivot: int
    nodes: Ints
    answers: Bools

    def __post_init__(self) -> None:
        sealed(self.nodes)
        sealed(self.answers)


@dataclass(frozen=True, slots=True, eq=False)
class ClusterFormed:
    """The pivot leaves with `joined`, its neighbours in the residual graph."""

    pivot: int
    joined: Ints

    def __post_init__(self) -> None:
        sealed(self.joined)


@dataclass(frozen=True, slots=True, eq=False)
class Singleton:
    """The pivot leaves alone, as a cluster of one node."""

    pivot: int


@dataclass(frozen=True, slots=True, eq=False)
class ResidualProbed:
    """ACCESS asked about the pairs (us[i], vs[i]). It could have asked about up to `allowed` pairs."""

    us: Ints
    vs: Ints
    answers: Bools
    allowed: int

    def __post_init__(self) -> None:
        sealed(self.us)
        sealed(self.vs)
        sealed(self.answers)


@dataclass(frozen=True, slots=True, eq=False)
class Stopped:
    """A run ends, and the `leftover` nodes become singletons.

    If the budget ended the run, `wanted` is the number of queries that it could not pay for.
    """

    reason: StopReason
    leftover: Ints
    wanted: int = 0

    def __post_init__(self) -> None:
        sealed(self.leftover)


@dataclass(frozen=True, slots=True, eq=False)
class RunTagged:
    """One of ACR's runs finished, and each node got its cluster's first node as a tag."""

    tags: Ints

    def __post_init__(self) -> None:
        sealed(self.tags)


@dataclass(frozen=True, slots=True, eq=False)
class PairsSampled:
    """USERM asked about the pairs (us[i], vs[i])."""

    us: Ints
    vs: Ints
    answers: Bools

    def __post_init__(self) -> None:
        sealed(self.us)
        sealed(self.vs)
        sealed(self.answers)


@dataclass(frozen=True, slots=True, eq=False)
class PairsAsked:
    """A user's algorithm asked about the pairs (us[i], vs[i]), from these lines of its source."""

    us: Ints
    vs: Ints
    answers: Bools
    lines: Ints


@dataclass(frozen=True, slots=True, eq=False)
class ClusterGiven:
    """A user's algorithm formed a cluster. `line` is the line that yielded it, or 0 if it was returned."""

    nodes: Ints
    line: int


@dataclass(frozen=True, slots=True, eq=False)
class Clustered:
    """The result of ACR or USERM. `proved` is false if USERM's time limit cut its minimisation off."""

    labels: Ints
    proved: bool = True

    def __post_init__(self) -> None:
        sealed(self.labels)


Asked = SampleQueried | RestQueried | ResidualProbed | PairsSampled | PairsAsked
Event = Asked | PivotChosen | ClusterFormed | Singleton | ClusterGiven | Stopped | RunTagged | Clustered


def query_count(event: Event) -> int:
    """Return the number of queries in an event."""
    return len(event.answers) if isinstance(event, Asked) else 0


def asked_pairs(event: Asked) -> tuple[Ints, Ints]:
    """Return the pairs that an event asked about, as two arrays: pair i is (us[i], vs[i])."""
    if isinstance(event, SampleQueried | RestQueried):
        return np.full(len(event.nodes), event.pivot), event.nodes
    return event.us, event.vs


def final_labels(n: int, events: Iterable[Event]) -> Ints:
    """Return each node's cluster label after these events.

    Clusters that leave one by one are numbered from 0, in the order in which they leave.
    """
    labels = np.zeros(n, dtype=np.int64)
    count = 0
    for event in events:
        if type(event) is Singleton:
            labels[event.pivot] = count
            count += 1
        elif type(event) is ClusterFormed:
            labels[event.pivot] = count
            labels[event.joined] = count
            count += 1
        elif type(event) is ClusterGiven:
            labels[event.nodes] = count
            count += 1
        elif type(event) is Stopped:
            labels[event.leftover] = np.arange(count, count + len(event.leftover))
        elif type(event) is Clustered:
            labels = np.unique(event.labels, return_inverse=True)[1]
    return labels
