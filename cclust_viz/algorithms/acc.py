"""ACC, Active Correlation Clustering: KwikCluster with far fewer queries.

__init__.py defines query, edge, neighbour, cost and OPT. kwikcluster.py explains pivots and rounds.

Idea. KwikCluster spends many queries on pivots that have few neighbours or none. ACC's pivot first asks about
a small random *sample* of the other nodes. Only if the sample holds a neighbour does it ask about the *rest*.
Otherwise the pivot becomes a *singleton*, a cluster of one node. A pivot with many neighbours is rarely
missed, and to miss a pivot with few neighbours costs little. ACC also stops after a fixed number of rounds,
because by then few edges are left in expectation.

The *query rate* f(x) = x^α, for an α from 0 to 1, sets both the size of a sample and the number of rounds.
At α = 1, ACC is KwikCluster.

Guarantee. A run asks at most n·⌈f(n)⌉ queries, which is proved. With Q = n·f(n), the poster bounds the
expected cost by 3·OPT + O(n³/Q). We have not proved the poster's bound. It held in our checks up to 10,000
nodes, but it fails on special graphs that are much larger. What is proved for every n is
3·OPT + O((n³/Q)·(1 + ln(n²/Q))). A *budget* is a limit on the queries, which the oracle enforces. If it cuts
a run short, neither cost bound applies. The proofs are `guarantee` and `logarithm` in proofs/text.

Source. Bressan, Cesa-Bianchi, Paudice and Vitale, NeurIPS 2019: the poster's panel "ACC".
"""

from collections.abc import Iterator

from cclust_viz.algorithms import pseudocode
from cclust_viz.algorithms.algorithm import Algorithm, Rounds, Settings
from cclust_viz.algorithms.events import (
    ClusterFormed,
    Event,
    PivotChosen,
    RestQueried,
    SampleQueried,
    Singleton,
)
from cclust_viz.algorithms.oracle import Oracle
from cclust_viz.algorithms.residual import Residual
from cclust_viz.mathematics import bounds
from cclust_viz.mathematics.rates import rate, round_limit
from cclust_viz.palette import BLUE, Mark


def acc(oracle: Oracle, residual: Residual, settings: Settings) -> Rounds:
    """Run up to ⌈f(n − 1)⌉ rounds, and return why ACC stopped. Its caller makes the last singletons."""
    most_rounds = round_limit(settings)
    while len(residual) > 1:
        if residual.rounds == most_rounds:
            return "round limit"
        yield from acc_round(oracle, residual, settings.alpha)
    return "finished"


def acc_round(oracle: Oracle, residual: Residual, alpha: float) -> Iterator[Event]:
    """Play one round, in which a pivot leaves the residual graph alone or with all of its neighbours."""
    # Pick a random pivot from the k nodes of the residual graph.
    k = len(residual)
    pivot, _ = residual.pick_pivot()
    yield PivotChosen(pivot, k)

    # Ask about the pivot and a random sample of ⌈f(k − 1)⌉ other nodes.
    sample = residual.pick_sample(rate(k - 1, alpha))
    sample_answers = oracle.ask(pivot, sample)
    yield SampleQueried(pivot, sample, sample_answers)

    # If no answer is +, the pivot becomes a singleton.
    if not sample_answers.any():
        residual.remove_pivot()
        yield Singleton(pivot)
        return

    # Otherwise, ask about the rest: the other nodes that were not in the sample.
    rest = residual.rest()
    rest_answers = oracle.ask(pivot, rest)
    if len(rest) > 0:
        yield RestQueried(pivot, rest, rest_answers)

    # The pivot forms a cluster with its neighbours, in the sample and in the rest.
    neighbours = residual.remove_pivot_and_neighbours(sample_answers, rest_answers)
    yield ClusterFormed(pivot, neighbours)


# The algorithm ends here. What follows describes it to the rest of the app.

ACC = Algorithm(
    name="acc",
    title="ACC",
    mark=Mark(BLUE, "circle"),
    generator=acc,
    pseudocode=pseudocode.acc,
    options=("alpha",),
    kind="rounds",
    story="rounds",
    query_bound=bounds.acc_query_bound,
    additive_cost=bounds.acc_additive_cost,
    most_rounds=round_limit,
)
