"""ACR, Active Cluster Recovery: many runs of ACC vote on the cluster of each node.

Idea. One run of ACC finds most of a cluster that is nearly a clique, but it may misplace a few nodes. Another
run misplaces other nodes. So run ACC K times. Each run gives every node a *tag*: the first node of its
cluster, in the graph's order. A node keeps its most frequent tag, and nodes with equal tags form a cluster.

Guarantee. Let C be a set of more than 10·n/f(n) nodes. Suppose that each member is similar to at least 90% of
the other members, and to no node outside C. With K ≥ 6·ln(n/δ) runs and no budget, ACR recovers every such
set exactly, with probability at least 1 − δ. This is proved. The poster's condition counts only the edges of
C as a whole. That is not enough, since it allows a member with no neighbour, which no algorithm can place.

Source. Bressan, Cesa-Bianchi, Paudice and Vitale, NeurIPS 2019: the poster's panel "Cluster Recovery",
which describes the method without naming it.
"""

from collections.abc import Generator, Iterable

import numpy as np

from cclust_viz.algorithms import pseudocode
from cclust_viz.algorithms.acc import acc
from cclust_viz.algorithms.algorithm import Algorithm, Settings, until_stopped
from cclust_viz.algorithms.candidate_residual import residual_for
from cclust_viz.algorithms.events import Clustered, ClusterFormed, Event, RunTagged, Stopped
from cclust_viz.algorithms.oracle import Oracle
from cclust_viz.algorithms.residual import Residual
from cclust_viz.algorithms.votes import Votes
from cclust_viz.errors import InputError
from cclust_viz.mathematics import bounds
from cclust_viz.palette import PURPLE, Mark


def acr(oracle: Oracle, _: Residual, settings: Settings) -> Generator[Event, None, None]:
    """Run ACC K times, and cluster the nodes by their most frequent tags."""
    votes = Votes(oracle.n)
    for repetition in range(settings.repetitions):
        # Run ACC on all the nodes, with new random choices. A singleton is its own tag.
        residual = residual_for(oracle, settings.seed, repetition)
        tags = np.arange(oracle.n)
        for event in until_stopped(acc(oracle, residual, settings), residual):
            yield event
            if isinstance(event, ClusterFormed):
                first_node = min(event.pivot, event.joined.min())
                tags[event.pivot] = first_node
                tags[event.joined] = first_node

        # The last event says why ACC stopped. A run that the budget cut short has no vote.
        if isinstance(event, Stopped) and event.reason == "budget":
            break
        votes.add(tags)
        yield RunTagged(tags)

    yield Clustered(votes.majority())


# The algorithm ends here. What follows describes it to the rest of the app.


def _check_that_a_run_voted(settings: Settings, events: Iterable[Event]) -> None:
    """Raise an InputError if the budget ran out before the first run of ACC had finished."""
    if not any(isinstance(event, RunTagged) for event in events):
        enough = bounds.acc_query_bound(settings)
        raise InputError(
            f"The budget of {settings.budget:,} ran out in the first run of ACC, so no run voted and every "
            f"item would stay alone. Lower alpha, or raise the budget to {enough:,}."
        )


ACR = Algorithm(
    name="acr",
    title="ACR",
    mark=Mark(PURPLE, "hexagon"),
    generator=acr,
    pseudocode=pseudocode.acr,
    options=("alpha", "repetitions"),
    kind="all at once",
    story="votes",
    check_budget_sufficed=_check_that_a_run_voted,
)
