"""How a sentence names algorithms and nodes."""

from collections.abc import Sequence

from cclust_viz.algorithms.acc import ACC
from cclust_viz.algorithms.access import ACCESS
from cclust_viz.algorithms.acr import ACR
from cclust_viz.algorithms.algorithm import Algorithm
from cclust_viz.algorithms.userm import USERM
from cclust_viz.words import listed

_FULL_NAMES = {
    ACC: "Active Correlation Clustering",
    ACCESS: "ACC with Early Stop Strategy",
    ACR: "Active Cluster Recovery",
    USERM: "Uniform Sampling with Empirical Risk Minimization",
}


def spelled_out(algorithm: Algorithm) -> str:
    """Return an algorithm's title, followed by its full name in brackets if the title is an acronym."""
    if algorithm not in _FULL_NAMES:
        return algorithm.title
    return f"{algorithm.title} ({_FULL_NAMES[algorithm]})"


def node_list(names: Sequence[str]) -> str:
    """List nodes by name, as in “Ann and Bo” or “nodes 3 and 7”. A bare number would read as a count."""
    if not any(name.isdigit() for name in names):
        return listed(names)
    noun = "node" if len(names) == 1 else "nodes"
    return f"{noun} {listed(names)}"
