"""KwikCluster: a random pivot asks about every other node, and leaves with those that are similar."""

from cclust_viz.algorithms.events import ClusterFormed, PivotChosen, RestQueried, Singleton, sealed
from cclust_viz.algorithms.oracle import Oracle
from cclust_viz.algorithms.record import Algorithm, Rounds, Settings
from cclust_viz.algorithms.residual import Residual
from cclust_viz.arrays import pair_count
from cclust_viz.palette import GREEN, Mark


def kwikcluster(oracle: Oracle, residual: Residual, _: Settings) -> Rounds:
    while len(residual) > 1:
        pivot, others = residual.pick_pivot()
        yield PivotChosen(pivot, len(residual))
        answers = oracle.ask(pivot, others)
        yield RestQueried(pivot, sealed(others), sealed(answers))
        joined = residual.remove_cluster(answers)
        yield ClusterFormed(pivot, joined) if len(joined) else Singleton(pivot)
    return "finished"


def _pseudocode(_: Settings) -> dict[str, str]:
    return {
        "start": "V₁ ← V, all the nodes",
        "loop": "for round r = 1, 2, …, while |Vᵣ| > 1:",
        "pivot": "  pick a random pivot πᵣ from Vᵣ",
        "rest": "  query σ(πᵣ, v) for every other v in Vᵣ",
        "cluster": "  πᵣ leaves with its + nodes, as a cluster",
        "end": "each node left becomes a singleton",
    }


def _all_pairs(settings: Settings) -> int:
    return pair_count(settings.n)


def _nothing(_: Settings) -> float:
    return 0.0


KWIKCLUSTER = Algorithm(
    "kwikcluster",
    "KwikCluster",
    Mark(GREEN, "square"),
    kwikcluster,
    _pseudocode,
    query_bound=_all_pairs,
    additive_cost=_nothing,
)
