"""Minimisation by enumerating every partition: the independent reference for OPT and USERM."""

from functools import cache

import numpy as np


@cache
def all_partitions(n):
    """A row of labels for each partition of n nodes."""
    rows = [[0]]
    for _ in range(n - 1):
        rows = [[*row, label] for row in rows for label in range(max(row) + 2)]
    return np.array(rows)


def disagreements(labels, us, vs, answers):
    """For one row of labels, or for many."""
    return ((labels[..., us] == labels[..., vs]) != answers).sum(axis=-1)


def optimum_by_enumeration(graph):
    us, vs = np.triu_indices(graph.n, 1)
    return disagreements(all_partitions(graph.n), us, vs, graph.adjacency()[us, vs]).min()
