"""The pictures and sentences that the examples of several proofs share."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from typing import Any

import numpy as np

from cclust_viz.algorithms.access import too_few_pairs
from cclust_viz.algorithms.algorithm import Settings
from cclust_viz.algorithms.events import ResidualProbed, SampleQueried
from cclust_viz.algorithms.oracle import Oracle
from cclust_viz.arrays import Ints, pair_count
from cclust_viz.errors import InputError
from cclust_viz.graphs.graph import Graph
from cclust_viz.mathematics.bounds import longest_probing, sure_degree
from cclust_viz.mathematics.rates import tolerance
from cclust_viz.palette import BLUE, GREEN
from cclust_viz.runs.optimum import Bracket, optimum
from cclust_viz.story.argument import Argument, StepKey
from cclust_viz.story.steps import Highlight, answer_marks
from cclust_viz.words import amount, counted

_LARGEST_DENOMINATOR = 360


def fraction(value: float) -> str:
    """Write a value as a fraction such as 17/6, or with three decimals if no simple fraction is exact."""
    near = Fraction(value).limit_denominator(_LARGEST_DENOMINATOR)
    if abs(near - value) < 1e-10:
        return str(near)
    rounded = f"{value:.3f}"
    return f"about {rounded[:-4]}" if rounded.endswith(".000") else rounded


def size_of(graph: Graph) -> str:
    """Return a sentence with the numbers of the graph's nodes and edges."""
    return f"This graph has $n = {graph.n}$ nodes and {counted(graph.m, 'edge')}."


def against_edges(bound: float, graph: Graph) -> str:
    """Return a sentence that says whether a bound on lost edges says anything about this graph."""
    if bound < graph.m:
        return f"Asking nothing would lose all {graph.m:,}."
    return "The graph has no more edges than that, so the bound says nothing here. It needs a denser graph."


def proved_optimum(graph: Graph) -> Bracket:
    """Return OPT with an optimum. Raise an InputError if the search runs out of time."""
    best = optimum(graph)
    if not best.closed:
        raise InputError(
            "This example needs OPT, and the search for it ran out of time. Choose a smaller graph."
        )
    return best


def as_pivot(node: int, gone: Iterable[int] = ()) -> dict[str, Ints]:
    """Return the marks on nodes that show a pivot, after the nodes in `gone` have left."""
    return {"pivot": np.array([node]), "gone": np.array(list(gone), dtype=int)}


def neighbours_of(
    argument: Argument, node: int, label: str = "neighbours", gone: Iterable[int] = ()
) -> Highlight:
    """Return a blue highlight of a node's neighbours and of its edges, without the nodes in `gone`."""
    neighbours = sorted(set(np.flatnonzero(argument.adjacency[node]).tolist()) - set(gone))
    return argument.highlight(label, BLUE, neighbours, [(node, other) for other in neighbours])


def sample_marks(argument: Argument, settings: Settings, pivot: int) -> tuple[dict[str, Any], bool]:
    """Draw a real sample of ACC for this first pivot. Return the marks that show it, and whether it hits."""
    events = replace(settings, steered=((1, pivot),)).events(Oracle(argument.graph))
    sample = next(event for event in events if isinstance(event, SampleQueried))
    edges = replace(neighbours_of(argument, pivot, "edges to its neighbours"), nodes=[])
    highlights = [argument.highlight("sample", GREEN, sample.nodes), edges]
    return {"nodes": as_pivot(pivot), "highlights": highlights}, bool(sample.answers.any())


def show_acc_round(argument: Argument, key: StepKey, settings: Settings, pivot: int) -> None:
    """Illustrate the terms of ACC's round with one sample of this first pivot. `settings` are ACC's."""
    marks, hits = sample_marks(argument, settings, pivot)
    size = len(marks["highlights"][0].nodes)
    outcome = "holds a neighbour, so the pivot hits" if hits else "holds no neighbour, so the pivot misses"
    argument.show(
        key,
        rf"Here $\alpha = {settings.alpha:g}$ and $D = {sure_degree(settings):.2f}$. The first pivot "
        f"@{pivot} samples $s = {size}$ of the {settings.n - 1} other nodes. This sample {outcome}.",
        **marks,
    )


def first_probes(argument: Argument, settings: Settings) -> dict[str, Ints]:
    """Return the marks on pairs that show ACCESS's probes before round 1. There may be none."""
    first = next(settings.events(Oracle(argument.graph)))
    return answer_marks(first.us, first.vs, first.answers) if isinstance(first, ResidualProbed) else {}


def show_access_test(argument: Argument, key: StepKey, settings: Settings) -> None:
    """Illustrate the terms of ACCESS with the tests that it makes before round 1."""
    tolerated = tolerance(settings)
    opening = f"With the careful test, $T = {tolerated:.1f}$. There are {pair_count(settings.n):,} pairs"
    if too_few_pairs(settings.n, tolerated):
        argument.show(key, f"{opening}, at most $2T$. So the size test stops ACCESS before any probe.")
        return
    probes = first_probes(argument, settings)
    made = len(probes["plus"]) + len(probes["minus"])
    outcome = f"probe number {made} finds an edge" if len(probes["plus"]) else "none finds an edge"
    allowed = amount(longest_probing(settings))
    argument.show(
        key,
        f"{opening}, so ACCESS may make {allowed} probes before round 1. In this run, {outcome}.",
        pairs=probes,
    )
