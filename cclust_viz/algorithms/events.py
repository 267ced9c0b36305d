"""What the algorithms yield. Nodes are positions in the graph's order; one event covers a batch."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, TypeVar

import numpy as np

from cclust_viz.arrays import Bools, Ints

StopReason = Literal["finished", "round limit", "size test", "probe", "budget"]
_Array = TypeVar("_Array", bound=np.ndarray)


def sealed(array: _Array) -> _Array:
    """Arrays in events are read-only, like the events."""
    array.setflags(write=False)
    return array


@dataclass(frozen=True, slots=True, eq=False)
class PivotChosen:
    pivot: int
    residual_size: int


@dataclass(frozen=True, slots=True, eq=False)
class SampleQueried:
    pivot: int
    nodes: Ints
    answers: Bools


@dataclass(frozen=True, slots=True, eq=False)
class RestQueried:
    pivot: int
    nodes: Ints
    answers: Bools


@dataclass(frozen=True, slots=True, eq=False)
class ClusterFormed:
    """The pivot leaves with `joined`, its + neighbours in the residual graph."""

    pivot: int
    joined: Ints


@dataclass(frozen=True, slots=True, eq=False)
class Singleton:
    pivot: int


@dataclass(frozen=True, slots=True, eq=False)
class ResidualProbed:
    """ACCESS asked about the pairs (us[i], vs[i]), of at most `allowed`."""

    us: Ints
    vs: Ints
    answers: Bools
    allowed: int


@dataclass(frozen=True, slots=True, eq=False)
class Stopped:
    """The end of a pivot run; `leftover` become singletons. `wanted` is the batch that a budget refused."""

    reason: StopReason
    leftover: Ints
    wanted: int = 0


@dataclass(frozen=True, slots=True, eq=False)
class RunTagged:
    """One of ACR's runs finished, and each node got its cluster's first node as a tag."""

    tags: Ints


@dataclass(frozen=True, slots=True, eq=False)
class PairsSampled:
    """USERM asked about the pairs (us[i], vs[i])."""

    us: Ints
    vs: Ints
    answers: Bools


@dataclass(frozen=True, slots=True, eq=False)
class PairsAsked:
    """A user's algorithm asked about the pairs (us[i], vs[i]), from these lines of its source."""

    us: Ints
    vs: Ints
    answers: Bools
    lines: Ints


@dataclass(frozen=True, slots=True, eq=False)
class ClusterGiven:
    """By a user's algorithm. `line` yielded it, and is 0 for a cluster that was returned."""

    nodes: Ints
    line: int


@dataclass(frozen=True, slots=True, eq=False)
class Clustered:
    """The result of ACR or USERM. `proved` is false if USERM's time limit cut its minimisation off."""

    labels: Ints
    proved: bool = True


Asked = SampleQueried | RestQueried | ResidualProbed | PairsSampled | PairsAsked
Event = Asked | PivotChosen | ClusterFormed | Singleton | ClusterGiven | Stopped | RunTagged | Clustered


def questions(event: Event) -> int:
    return len(event.answers) if isinstance(event, Asked) else 0


def asked_pairs(event: Asked) -> tuple[Ints, Ints]:
    if isinstance(event, SampleQueried | RestQueried):
        return np.full(len(event.nodes), event.pivot), event.nodes
    return event.us, event.vs


def final_labels(n: int, events: Iterable[Event]) -> Ints:
    """The clustering that events end in. A pivot run's labels count its clusters in order of leaving."""
    labels = np.zeros(n, dtype=np.int64)
    count = 0
    for event in events:
        if type(event) is Singleton:
            labels[event.pivot] = count
            count += 1
        elif type(event) is ClusterFormed:
            labels[event.pivot] = labels[event.joined] = count
            count += 1
        elif type(event) is ClusterGiven:
            labels[event.nodes] = count
            count += 1
        elif type(event) is Stopped:
            labels[event.leftover] = np.arange(count, count + len(event.leftover))
        elif type(event) is Clustered:
            labels = np.unique(event.labels, return_inverse=True)[1]
    return labels
