"""An algorithm that the package does not have."""

from cclust_viz.algorithms import events as ev
from cclust_viz.algorithms.algorithm import Algorithm
from cclust_viz.palette import RED, Mark


def hermit(oracle, residual, settings):
    """Each of two pivots asks everyone, and then leaves alone."""
    while len(residual) > 1:
        if residual.rounds == 2:
            return "round limit"
        pivot, others = residual.pick_pivot()
        yield ev.PivotChosen(pivot, len(residual))
        yield ev.RestQueried(pivot, others, oracle.ask(pivot, others))
        residual.remove_pivot()
        yield ev.Singleton(pivot)
    return "finished"


def lines(settings):
    return {"pivot": "twice: pick a pivot", "rest": "  ask everyone", "singleton": "  leave alone"}


def two_pivots(settings):
    return 2 * settings.n


HERMIT = Algorithm(
    "hermit",
    "Hermit",
    Mark(RED, "star"),
    hermit,
    lines,
    kind="rounds",
    story="rounds",
    query_bound=two_pivots,
)
