"""Every equation and inequality in the proofs about knit sets and votes."""

import math
from collections import Counter
from itertools import combinations, permutations, product

import numpy as np
import pytest
from scipy import stats

import cclust_viz as cv
from cclust_viz.algorithms.acc import ACC
from cclust_viz.algorithms.events import RunTagged
from cclust_viz.graphs.graph import EdgeGraph
from cclust_viz.mathematics import bounds
from cclust_viz.mathematics.rates import guaranteed_repetitions
from cclust_viz.topics.recovery.knit import difference_bound
from tests.proofs import brute_force as brute
from tests.proofs.formulas import Lines


def all_runs(graph, alpha):
    """Return every run of ACC with its probability, its order, and the degrees of KwikCluster's pivots."""
    n = len(graph)
    runs = []
    for order in permutations(range(n)):
        ((_, kwik_rounds, _),) = brute.runs_in_order(graph, order, 1, n)
        kwik_degrees = Counter({pivot: len(neighbours) for pivot, neighbours, _ in kwik_rounds})
        for chance, rounds, remaining in brute.runs_in_order(
            graph, order, alpha, brute.sample_size(n, alpha)
        ):
            runs.append((chance / math.factorial(n), order, kwik_degrees, rounds, remaining))
    return runs


def knit_terms(lines, graph, members, run):
    """Check the lines about one run, and return the numbers whose expectations the proof bounds."""
    _, order, kwik_degrees, rounds, remaining = run
    first = next(node for node in order if node in members)
    clusters = [taken | {pivot} for pivot, _, taken in rounds] + [{node} for node in remaining]
    distance = min(len(members ^ cluster) for cluster in clusters)
    earlier = [taken for pivot, _, taken in rounds if order.index(pivot) < order.index(first)]
    terms = {
        "distance": distance,
        "Y_1": len(members - graph[first]) - 1,
        "Y_2": len(graph[first] - members),
        "Y_3": sum(len(taken & members) for taken in earlier),
    }
    own_round = next((each for each in rounds if first == each[0] or first in each[2]), None)
    if own_round is None and len(remaining) > 1:
        return terms | {"stopped": len(members) - 1}
    pivot, neighbours, taken = own_round or (first, frozenset(), frozenset())
    if pivot == first:
        lost = len((neighbours - taken) & members)
        assert distance <= lines.value("hit", terms, 1) + lost
        return terms | {"missed": lost}
    assert distance <= lines.value("thief", {"N": len(members), "d_u": kwik_degrees[pivot]}, 2)
    return terms | {"stolen": 1, "extra": kwik_degrees[pivot]}


def check_knit_set(lines, graph, alpha, members, runs):
    n = len(graph)
    size = len(members)
    inside = len(brute.edges(graph, members))
    flaws = max(math.comb(size, 2) - inside, sum(len(graph[node] - members) for node in members))
    if flaws >= math.comb(size, 2):
        return  # The bound would exceed any distance.
    mean = Counter()
    for run in runs:
        for name, number in knit_terms(lines, graph, members, run).items():
            mean[name] += run[0] * number
    values = {
        "n": n,
        r"\alpha": alpha,
        "D": (n - 1) ** (1 - alpha),
        "R": brute.sample_size(n, alpha),
        "N": size,
    }
    values |= {r"\varepsilon": flaws / math.comb(size, 2), r"\beta": flaws / size}
    values |= {rf"\E[{name}]": mean[name] for name in ("Y_1", "Y_2", "Y_3")}
    values[r"\E|C \triangle \hat{C}|"] = mean["distance"]
    for line in ("flaws", "own", "taken", "late", "stopped", "theorem", "drawn"):
        lines.holds(line, values)
    late = sum(chance for chance, order, *_ in runs if members.isdisjoint(order[: values["R"]]))
    at_most = {"missed": "miss", "stopped": "stopped", "stolen": "stolen", "extra": "extra"}
    for name, line in at_most.items():
        assert mean[name] <= lines.value(line, values) + 1e-12
    assert late <= lines.value("late", values) + 1e-12
    assert mean["stolen"] * lines.value("singleton", values, 0) <= lines.value("singleton", values) + 1e-12
    epsilon = values[r"\varepsilon"]
    assert lines.theorem(values) == pytest.approx(
        bounds.knit_distance_bound(ACC.settings(n, alpha=alpha), size, epsilon)
    )
    assert lines.sides("drawn", values)[-1] == pytest.approx(difference_bound(n, alpha, size, epsilon))


def test_acc_finds_a_knit_set():
    lines = Lines("knit")
    cases = [
        *product(brute.all_graphs(4), (0, 0.5, 1)),
        *((graph, 0.5) for graph in brute.all_graphs(5)[17:]),
    ]
    for graph, alpha in cases:
        runs = all_runs(graph, alpha)
        for node in range(len(graph)):
            lines.holds("small", {r"\E[d_u]": sum(chance * degrees[node] for chance, _, degrees, *_ in runs)})
        for size in range(2, len(graph) + 1):
            for members in combinations(range(len(graph)), size):
                check_knit_set(lines, graph, alpha, frozenset(members), runs)
    assert not lines.untested()


def test_voting_at_the_limits_of_its_conditions():
    lines = Lines("votes")
    for n, alpha, failure in product((12, 40, 300, 10**5), (0.3, 0.7, 0.9, 1), (0.5, 0.1, 0.001)):
        size = math.floor(10 * n ** (1 - alpha)) + 1
        if size > n:
            continue
        repetitions = guaranteed_repetitions(n, failure)
        values = {
            "n": n,
            "N": size,
            "D": (n - 1) ** (1 - alpha),
            r"\varepsilon": 0.1,
            r"\delta": failure,
            "K": repetitions,
        }
        for line in ("strangers", "large", "late", "miss", "likely", "majority"):
            lines.holds(line, values)
        sample = brute.sample_size(n, alpha)
        assert stats.hypergeom.pmf(0, n, size, sample) <= lines.value("late", values)
        assert stats.hypergeom.pmf(0, n - 1, math.ceil(0.9 * (size - 1)), sample) <= lines.value(
            "miss", values
        )
        loses = stats.binom.cdf(repetitions // 2, repetitions, lines.value("likely", values))
        assert loses <= lines.value("majority", values)
        values[r"\Pr[\text{every such } C \text{ is a cluster}]"] = 1 - n * loses
        lines.holds("theorem", values)
        assert lines.theorem(values) == 1 - failure
        assert repetitions - 1 < 6 * math.log(n / failure) <= repetitions
    assert not lines.untested()


def test_the_worst_member_of_61_among_300_gets_its_tag_with_probability_49_in_61():
    # In a ring of 61, each member is dissimilar to the three next on both sides. So ε = 0.1.
    similar = [(u, v) for u, v in combinations(range(61), 2) if 3 < v - u < 58]
    run = cv.run(EdgeGraph(300, similar), "acr", alpha=0.7, repetitions=400)
    tags = np.array([event.tags for event in run.iter_events() if isinstance(event, RunTagged)])
    assert (tags[:, 30] == 0).mean() == pytest.approx(49 / 61, abs=4 * 0.4 / math.sqrt(400))
    assert not (tags[:, 61:] < 61).any()
    assert guaranteed_repetitions(300) == 49
