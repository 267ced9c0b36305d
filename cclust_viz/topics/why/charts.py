"""The measurements and the charts that the examples of several proofs share."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from cclust_viz.algorithms.algorithm import Settings
from cclust_viz.arrays import pair_count
from cclust_viz.figures.curves import Axis, from_zero, guide, mean_trace
from cclust_viz.figures.step_charts import chart
from cclust_viz.graphs.graph import Graph
from cclust_viz.palette import INK, Mark
from cclust_viz.runs.cost import STOP
from cclust_viz.runs.estimates import Estimate
from cclust_viz.runs.run import ScoredRun
from cclust_viz.runs.trials import Outcomes, Trials

RUNS = 500
MEASURED = f"mean of {RUNS:,} runs"
OVER_RUNS = f"On average over {RUNS:,} runs"
# The numbers of nodes in a chart of large graphs.
_SIZES = [digit * 10**power for power in range(1, 6) for digit in (1, 2, 5)] + [10**6]
_SIZE_AXIS = {"title": "Nodes n (log scale)", "type": "log", "tickvals": [10, 1000, 10**5], "tickformat": ","}


def measure_here(graph: Graph, settings: Settings, what: Callable[[Graph, Settings], Any]) -> Outcomes:
    """Measure RUNS runs in this process, since an example is itself built by a worker."""
    trials = Trials(graph, [settings], RUNS, measure=what)
    return trials.outcomes([task() for task in trials.tasks()])[0]


def by_cause(graph: Graph, settings: Settings) -> dict[str, int]:
    """Run once, and return the cost by cause."""
    return ScoredRun(graph, settings).blame or {}


def by_round(rounds: int, graph: Graph, settings: Settings) -> dict[str, Any]:
    """Run once, and return the edges left, the nodes removed and the pivots after 0, 1, 2, … rounds."""
    run = ScoredRun(graph, settings)
    played = np.minimum(np.arange(rounds + 1), np.count_nonzero(run.ledger.cause != STOP))
    removed = np.concatenate([[0], np.bincount(run.labels).cumsum()])[played]
    return {"edges": [run.ledger.edges_left(count) for count in played], "removed": removed, "pivots": played}


def means(name: str, colour: str, xs: Iterable[float], columns: np.ndarray) -> go.Scatter:
    """Return a curve with one point for each column of runs: its mean, with a confidence interval."""
    return mean_trace(name, Mark(colour, "circle"), xs, map(Estimate.of, columns.T), [])


def counting_axis(title: str, last: int) -> Axis:
    """Return an axis for whole numbers up to `last`."""
    return {"title": title, "dtick": 1 + last // 7}


def share_of_pairs(title: str, bounds: Sequence[tuple[str, str, Callable[[int], float]]]) -> str:
    """Return the JSON of a chart of bounds against n, each as a share of all pairs.

    A bound is given as its name, its colour, and a function of n.
    """
    traces = [
        guide(name, colour, _SIZES, [bound(n) / pair_count(n) for n in _SIZES], "solid")
        for name, colour, bound in bounds
    ]
    traces.append(guide("all pairs", INK, [_SIZES[0], _SIZES[-1]], [1, 1], "dot", 2))
    return chart(traces, _SIZE_AXIS, {**from_zero(title, 1.5), "tickformat": ".0%", "nticks": 4})


def on_a_large_graph(bound: Callable[[int], float]) -> str:
    """Say from which of the charted sizes on a bound is below half of all pairs, and what it is there."""
    for n in _SIZES:
        share = bound(n) / pair_count(n)
        if share < 0.5:
            return f"With {n:,} nodes, the bound is {share:.0%} of the pairs."
    return f"At this α, the bound is over half of the pairs even with {_SIZES[-1]:,} nodes."
