"""The example beside the proof that USERM works. It asks as many queries as the graph has pairs."""

import math
from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from cclust_viz.algorithms.events import PairsSampled
from cclust_viz.algorithms.oracle import Oracle
from cclust_viz.algorithms.userm import USERM
from cclust_viz.arrays import pair_count
from cclust_viz.figures.curves import guide
from cclust_viz.figures.step_charts import amounts, chart, dots
from cclust_viz.graphs.graph import Graph
from cclust_viz.mathematics.bounds import sample_margin
from cclust_viz.mathematics.clusterings import all_clusterings
from cclust_viz.palette import BLUE, INK, MUTED, RED
from cclust_viz.story.argument import Argument
from cclust_viz.story.steps import answer_marks
from cclust_viz.topics.why.charts import on_a_large_graph, share_of_pairs
from cclust_viz.words import amount, counted

MAX_PLOTTED_NODES = 8  # Nine nodes have 21,147 clusterings.
FAILURE = 0.1
_ASKED_SHARE = 0.1  # In the chart of large graphs, USERM asks about this share of the pairs.


class SampleErrors:
    """The true error and the sample error of every clustering, on one real sample of USERM."""

    def __init__(self, graph: Graph, seed: int) -> None:
        self.labels = np.array(all_clusterings(graph.n))
        self.pairs = pair_count(graph.n)
        is_wrong = (self.labels[:, :, None] == self.labels[:, None, :]) != graph.adjacency()
        us, vs = np.triu_indices(graph.n, 1)
        self.costs = is_wrong[:, us, vs].sum(axis=1)
        events = USERM.settings(graph.n, budget=self.pairs, seed=seed).events(Oracle(graph))
        self.sample = next(event for event in events if isinstance(event, PairsSampled))
        self.true = self.costs / self.pairs
        self.on_sample = is_wrong[:, self.sample.us, self.sample.vs].mean(axis=1)
        self.margin = sample_margin(math.log(len(self.labels)), self.pairs, FAILURE)
        self.optimum = int(self.costs.argmin())
        # USERM may return any of the best fits, so the example takes the costliest.
        self.best_fit = int(np.where(self.on_sample == self.on_sample.min(), self.costs, -1).argmax())

    def point(self, name: str, colour: str, clustering: int, size: int = 17) -> go.Scatter:
        """Return the mark of one clustering in the cloud."""
        return dots(name, colour, [self.true[clustering]], [self.on_sample[clustering]], size)

    def chart(self, marked: Sequence[go.Scatter] = (), with_margin: bool = False) -> str:
        """Plot each clustering's sample error against its true error, perhaps with lines at ± γ."""
        x, y = np.unique(np.column_stack([self.true, self.on_sample]).round(3), axis=0).T.tolist()
        traces = [
            go.Scatter(
                x=x, y=y, mode="markers", marker={"color": MUTED, "size": 5}, opacity=0.6, showlegend=False
            ),
            guide("equal", INK, [0, 1], [0, 1], "solid", 2),
        ]
        if with_margin:
            traces.append(guide("± γ", RED, [0, 1], [self.margin, 1 + self.margin]))
            traces.append(guide("", RED, [0, 1], [-self.margin, 1 - self.margin]).update(showlegend=False))
        shares = {"range": [-0.05, 1.05], "tickformat": ".0%", "dtick": 0.5}
        return chart(
            [*traces, *marked], {"title": "True error", **shares}, {"title": "Sample error", **shares}
        )


def _excess_allowed(n: int) -> float:
    """Return the theorem's 2γ·Mₙ on a large graph, with nⁿ as the bound on the number of clusterings."""
    queries = math.ceil(_ASKED_SHARE * pair_count(n))
    return 2 * sample_margin(n * math.log(n), queries, FAILURE) * pair_count(n)


def _show_cloud(argument: Argument, errors: SampleErrors) -> None:
    """Show the sample, and how near the sample errors of all clusterings are to their true errors."""
    sample = errors.sample
    asked = answer_marks(np.minimum(sample.us, sample.vs), np.maximum(sample.us, sample.vs), sample.answers)
    distinct = len(np.unique(np.vstack(list(asked.values())), axis=0))
    argument.show(
        1,
        f"Here USERM draws $Q = {errors.pairs}$ pairs. Some draws may repeat, and these cover {distinct} of "
        f"the {errors.pairs} pairs.",
        pairs=asked,
    )
    fixed = errors.optimum
    one_clustering = argument.clustering(errors.labels[fixed])
    argument.show(
        "errors",
        f"This clustering makes {counted(errors.costs[fixed], 'mistake')} among {errors.pairs} pairs, so "
        f"its true error is {errors.true[fixed]:.0%}. Its sample error is {errors.on_sample[fixed]:.0%}.",
        **one_clustering,
    )
    marked = [errors.point("in the picture", BLUE, fixed)]
    argument.show(
        "fair",
        f"The chart has a dot for each of the {len(errors.labels):,} clusterings, and many lie on top of "
        "each other. Over many samples, each dot would be on the diagonal on average.",
        errors.chart(marked),
        **one_clustering,
    )
    argument.show(
        "one",
        rf"With $\delta = {FAILURE}$, we get $\gamma$ = {errors.margin:.0%}. One given dot lies outside the "
        f"dashed lines with probability at most 1 in {len(errors.labels) / FAILURE:,.0f}.",
        errors.chart(marked, with_margin=True),
        **one_clustering,
    )
    gap = abs(errors.on_sample - errors.true).max()
    verdict = (
        "all dots lie between the dashed lines"
        if gap <= errors.margin
        else "a dot lies outside: this sample is unlucky"
    )
    argument.show(
        "all",
        rf"Each dot is a clustering. In this sample the widest gap is {gap:.0%}, and $\gamma$ is "
        f"{errors.margin:.0%}. So {verdict}.",
        errors.chart(with_margin=True),
        pairs=asked,
    )


def _show_best_fit(argument: Argument, errors: SampleErrors) -> None:
    """Compare a best fit with an optimum."""
    fit = errors.best_fit
    best = errors.optimum
    result = argument.clustering(errors.labels[fit])
    marked = [
        errors.point("U", argument.colour("U"), fit, 22),
        errors.point("Z", argument.colour("Z"), best, 13),
    ]
    argument.show(
        "best",
        "The picture shows the costliest $U$ that USERM could return. Its sample error is "
        f"{errors.on_sample[fit]:.0%}, and that of $Z$ is {errors.on_sample[best]:.0%}.",
        errors.chart(marked, with_margin=True),
        **result,
    )
    chain = [
        ("true(U)", errors.true[fit], argument.colour("U")),
        ("sample(U) + γ", errors.on_sample[fit] + errors.margin, argument.colour("U")),
        ("sample(Z) + γ", errors.on_sample[best] + errors.margin, argument.colour("Z")),
        ("true(Z) + 2γ", errors.true[best] + 2 * errors.margin, argument.colour("Z")),
    ]
    argument.show(
        "chain",
        "The bars are the four numbers of the chain, in this sample.",
        amounts("Error", chain, "{:.2f}".format),
        **result,
    )
    allowed = errors.costs[best] + 2 * errors.margin * errors.pairs
    bars = [
        ("Cost of U", errors.costs[fit], argument.colour("U")),
        ("OPT", errors.costs[best], argument.colour("Z")),
    ]
    argument.show(
        "theorem",
        rf"Here $U$ costs {errors.costs[fit]}, and $\OPT = {errors.costs[best]}$. The theorem allows "
        f"{amount(allowed)}, which is loose because the graph is so small.",
        amounts("Mistakes", [*bars, ("Allowed", allowed, RED)]),
        **result,
    )


def sample_argument(graph: Graph, seed: int) -> Argument:
    """Build the proof with its example, on a graph of up to MAX_PLOTTED_NODES nodes."""
    argument = Argument("sample", graph)
    errors = SampleErrors(graph, seed)
    large = share_of_pairs("Added to OPT", [("the theorem", RED, _excess_allowed)])
    on_large = f"USERM asks about {_ASKED_SHARE:.0%} of the pairs. {on_a_large_graph(_excess_allowed)}"
    argument.show(
        0,
        rf"On this graph, with $Q = {errors.pairs}$, the term $2 \gamma M_n$ is "
        f"{2 * errors.margin * errors.pairs:.0f}, among {errors.pairs} pairs. So the chart shows larger "
        f"graphs, where {on_large}",
        large,
    )
    _show_cloud(argument, errors)
    _show_best_fit(argument, errors)
    argument.show(
        "order", rf"The chart shows the term $2 \gamma M_n$, with $n^n$ for $B_n$, when {on_large}", large
    )
    return argument
