"""The guarantees of the algorithms, and the terms of which they are made.

A cost bound has the form "expected cost ≤ 3·OPT + an additive cost". Each docstring says whether its bound is
proved, or only checked by computer. A budget that cuts a run short voids these cost bounds. The proofs
are in proofs/text.
"""

import math
from fractions import Fraction

from cclust_viz.arrays import pair_count
from cclust_viz.mathematics.rates import Parameters, caution, ceiling, rate, round_limit, tolerance

# The factor of n²/f(n) in ACC's additive cost. It is about 1.291.
ACC_COST_FACTOR = (2 * math.e - 1) / (2 * (math.e - 1))
# The cost bounds of ACC and ACCESS are checked this far, and fail on special graphs that are much larger.
MAX_BOUNDED_NODES = 10_000


def kwikcluster_query_bound(settings: Parameters) -> int:
    """Return C(n, 2). It is proved that no run of KwikCluster asks more. See "Guarantees"."""
    return pair_count(settings.n)


def kwikcluster_additive_cost(_: Parameters) -> float:
    """Return 0, since KwikCluster's expected cost is proved to be at most 3·OPT. See "Guarantees"."""
    return 0.0


def expected_removed(nodes: int, edges: int) -> Fraction:
    """Return 1 + 2m/k, the expected number of nodes that one round of KwikCluster removes.

    The residual graph has k nodes and m edges. The round removes its pivot and the pivot's neighbours.
    """
    return 1 + Fraction(2 * edges, nodes)


def edges_left_bound(n: int, rounds: int) -> float:
    """Return n²/(2r), a proved bound on the expected edges left after r rounds of KwikCluster.

    See the bound under a budget in "Guarantees".
    """
    return n**2 / (2 * rounds)


def acc_query_bound(settings: Parameters) -> int:
    """Return n·⌈f(n)⌉. It is proved that no run of ACC asks more. See "Guarantees"."""
    return settings.n * rate(settings.n, settings.alpha)


def acc_additive_cost(settings: Parameters) -> float:
    """Return 1.291·n²/f(n) + n/e, which ACC's cost bound adds to 3·OPT.

    It is at least the sum of `missed_samples_bound` and `acc_stop_bound`. The whole cost bound is only
    checked, up to MAX_BOUNDED_NODES nodes. See "Guarantees" and "What is not proved".
    """
    return ACC_COST_FACTOR * settings.n ** (2 - settings.alpha) + settings.n / math.e


def sure_degree(settings: Parameters) -> float:
    """Return D = (n − 1)/f(n − 1). See "What is not proved".

    If a pivot has D neighbours or more, its sample finds one with probability at least 1 − 1/e.
    """
    return float((settings.n - 1) ** (1 - settings.alpha))


def missed_samples_bound(settings: Parameters) -> float:
    """Return R·D/e, a proved bound on the expected number of edges that ACC loses to missed samples.

    Each of its R rounds loses at most D/e edges in expectation. See "Terms of the bounds".
    """
    return round_limit(settings) * sure_degree(settings) / math.e


def acc_stop_bound(settings: Parameters) -> float:
    """Return a proved bound on the expected number of edges that are left when ACC stops.

    It is n·D/2 + e/(2(e − 1))·n(n − 1)/R. See "Terms of the bounds".
    """
    n = settings.n
    at_nodes_of_low_degree = n * sure_degree(settings) / 2
    at_other_nodes = math.e / (2 * (math.e - 1)) * n * (n - 1) / round_limit(settings)
    return at_nodes_of_low_degree + at_other_nodes


def access_query_bound(settings: Parameters) -> int:
    """Return n·(⌈f(n)⌉ + 4), a bound on ACCESS's expected queries that is only checked. See "Guarantees"."""
    return settings.n * (rate(settings.n, settings.alpha) + 4)


def access_stop_factor(n: int) -> float:
    """Return 1 + max(2, ln n), the factor of the tolerance T in `access_stop_bound`."""
    return 1 + max(2, math.log(n))


def access_stop_bound(settings: Parameters) -> float:
    """Return a proved bound on the expected number of edges that are left when ACCESS stops.

    It is (1 + max(2, ln n))·T. See "Terms of the bounds".
    """
    return access_stop_factor(settings.n) * tolerance(settings)


def access_cost_factor(settings: Parameters) -> float:
    """Return the factor of n²/f(n) in ACCESS's additive cost. See "Guarantees".

    Its first term is for the stop, and 1/e is for the missed samples.
    """
    return access_stop_factor(settings.n) / caution(settings) + 1 / math.e


def access_additive_cost(settings: Parameters) -> float:
    """Return what ACCESS's cost bound adds to 3·OPT.

    The cost bound is only checked, up to MAX_BOUNDED_NODES nodes. See "Guarantees" and "What is not proved".
    """
    return access_cost_factor(settings) * settings.n ** (2 - settings.alpha)


def price(neighbours: int, settings: Parameters) -> float:
    """Return 2/(exp(d/D) − 1), which a node with d neighbours pays for an edge in the proof `guarantee`."""
    return 2 / math.expm1(neighbours / sure_degree(settings))


def node_payments_bound(settings: Parameters) -> float:
    """Return 2D(1 + ln D), a proved bound on the sum of all prices, and so on what one node pays in a run."""
    degree = sure_degree(settings)
    return 2 * degree * (1 + math.log(degree))


def acc_proved_additive_cost(settings: Parameters) -> float:
    """Return (3.291 + 2·ln D)·nD + n/e. With 3·OPT, it is proved to bound ACC's expected cost for every n."""
    n = settings.n
    return n * node_payments_bound(settings) + ACC_COST_FACTOR * n * sure_degree(settings) + n / math.e


def access_proved_additive_cost(settings: Parameters) -> float:
    """Return what is proved to bound ACCESS's expected cost for every n, when 3·OPT is added.

    It is (2.368 + 2·ln D)·nD + (1 + max(2, ln n))·T.
    """
    missed = settings.n * sure_degree(settings) / math.e
    return settings.n * node_payments_bound(settings) + missed + access_stop_bound(settings)


def longest_probing(settings: Parameters) -> int:
    """Return P = ⌈C(n, 2)/T⌉, the most probes that ACCESS makes before a round."""
    return ceiling(pair_count(settings.n) / tolerance(settings))


def access_proved_query_bound(settings: Parameters) -> int:
    """Return n(S + P) + 4(n + P), with S = ⌈f(n)⌉. It is proved to bound ACCESS's expected queries."""
    n = settings.n
    probes = longest_probing(settings)
    return n * (rate(n, settings.alpha) + probes) + 4 * (n + probes)


def knit_distance_bound(settings: Parameters, size: int, epsilon: float) -> float:
    """Return 3ε(N − 1) + 2D/e, a proved bound on the expected distance of ACC's nearest cluster from C.

    C is a (1 − ε)-knit set, and N is its `size`.
    """
    return 3 * epsilon * (size - 1) + 2 * sure_degree(settings) / math.e


def sample_margin(log_clusterings: float, queries: int, failure_chance: float) -> float:
    """Return γ, the most by which a clustering's error rate on USERM's sample differs from its true one.

    It is proved that this holds for all clusterings at once, with probability at least 1 − `failure_chance`.
    `log_clusterings` is the logarithm of their number, or anything larger.
    """
    return math.sqrt((log_clusterings + math.log(2 / failure_chance)) / (2 * queries))


def lower_bound(n: int, queries: int) -> float:
    """Return n³/(272·Q). It is proved that some disjoint cliques cost any algorithm so much in expectation.

    This holds if the algorithm asks at most Q queries in expectation, and n ≤ Q ≤ n²/34.
    """
    return n**3 / (272 * queries)
