"""Every equation and inequality in the proofs about USERM, the lower bound and ACC's logarithm."""

import math
from itertools import combinations, product

import numpy as np
import pytest
from scipy import stats

import cclust_viz as cv
from cclust_viz.algorithms.events import Asked, ClusterFormed, PivotChosen, asked_pairs
from cclust_viz.graphs.graph import CliqueGraph, EdgeGraph
from cclust_viz.mathematics import bounds
from cclust_viz.mathematics.hubs import first_hub_cost
from tests.partitions import all_partitions
from tests.proofs.brute_force import all_graphs
from tests.proofs.formulas import Lines, evaluate


def test_userm():
    lines = Lines("sample")
    random = np.random.default_rng(0)
    failure = 0.1
    for graph, queries in product(all_graphs(5), (3, 60, 600)):
        n = len(graph)
        pairs = list(combinations(range(n), 2))
        labels = all_partitions(n)
        wrong = np.array([(labels[:, u] == labels[:, v]) != (v in graph[u]) for u, v in pairs]).T
        true = wrong.mean(axis=1)
        margin = bounds.sample_margin(math.log(len(labels)), queries, failure)
        values = {
            "n": n,
            "B_n": len(labels),
            "M_n": len(pairs),
            "Q": queries,
            r"\delta": failure,
            r"\gamma": margin,
        }
        assert lines.theorem(values, 1, line=None) == pytest.approx(margin)
        lines.holds("one", values)
        lines.holds("order", values)
        counts = np.arange(queries + 1)
        for error in set(true):
            chances = stats.binom.pmf(counts, queries, error)
            lines.holds(
                "fair", {r"\E[\text{sample}(A)]": chances @ counts / queries, r"\text{true}(A)": error}
            )
            assert chances[abs(counts / queries - error) > margin].sum() <= lines.value("one", values)

        on_sample = wrong[:, random.integers(len(pairs), size=queries)].mean(axis=1)
        if abs(on_sample - true).max() <= margin:
            for name, clustering in (("U", on_sample.argmin()), ("Z", true.argmin())):
                values |= {
                    rf"\text{{true}}({name})": true[clustering],
                    rf"\text{{sample}}({name})": on_sample[clustering],
                }
            values |= {r"\Delta": wrong[on_sample.argmin()].sum(), r"\OPT": wrong.sum(axis=1).min()}
            for line in ("best", "chain", "theorem"):
                lines.holds(line, values)
            assert lines.theorem(values) == pytest.approx(lines.sides("chain", values)[-1] * len(pairs))
    assert not lines.untested()


def queries_about(node, run):
    """Return the other node of each of the run's queries about this node, in their order."""
    batches = (zip(*asked_pairs(event), strict=True) for event in run.events if isinstance(event, Asked))
    return [u + v - node for batch in batches for u, v in batch if node in (u, v)]


def check_hidden_node(lines, others, anchors, options):
    """Check the lines about one hidden node. `others` gives the other nodes' cliques, anchors first."""
    cliques = max(others) + 1
    node = len(others)
    ghost = cv.run(CliqueGraph([*others, cliques]), **options)
    tried = list(dict.fromkeys(others[other] for other in queries_about(node, ghost)))
    queries = []
    mistakes = []
    for home in range(cliques):
        run = cv.run(CliqueGraph([*others, home]), **options)
        queries.append(len(queries_about(node, run)))
        together = run.labels[: cliques * anchors] == run.labels[node]
        mistakes.append(np.count_nonzero(together != (np.array(others[: cliques * anchors]) == home)))
        assert queries[-1] >= (tried.index(home) + 1 if home in tried else len(tried))
    values = {"j": cliques, "b": anchors, r"\ell": len(tried), "q": np.mean(queries)}
    lines.holds("queries", values, slice(None if len(tried) >= cliques - 1 else 1))
    if len(tried) <= cliques - 2:
        lines.holds("twins", values)
        of_twins = [mistakes[home] for home in range(cliques) if home not in tried]
        assert min(map(sum, combinations(of_twins, 2))) >= lines.value("twins", values, -2)
        assert np.mean(of_twins) >= lines.value("average", values)
    assert np.mean(mistakes) >= lines.value("node", values, 1) - 1e-12
    assert lines.value("node", values, 1) == lines.value("unfix", {**values, "q_v": np.mean(queries)})
    return len(tried)


def test_the_lower_bound():
    lines = Lines("lower")
    tried = set()
    for cliques, algorithm, budget, seed in product(
        (3, 6), ("kwikcluster", "acc", "access"), (20, 60), range(6)
    ):
        others = [*np.repeat(range(cliques), 2).tolist(), 0, 2]
        options = {"algorithm": algorithm, "alpha": 0.75, "budget": budget, "seed": seed}
        tried.add(check_hidden_node(lines, others, 2, options))
    assert len(tried) > 4

    for n in (34, 35, 100, 641, 10_007):
        for queries in np.unique(np.linspace(n, n * n // 34, 40).astype(int)).tolist():
            cliques = math.ceil(16 * queries / n)
            values = {"n": n, "Q": queries, "j": cliques, "b": n // (2 * cliques), r"\OPT": 0}
            # This is the least cost that the line about one hidden node allows.
            hidden = n - cliques * values["b"]
            values[r"\E[\Delta]"] = hidden * lines.value("unfix", {**values, "q_v": 2 * queries / hidden})
            for line in ("graph", "count", "sum", "quarter-n", "anchors", "theorem", "weaker", "tight"):
                lines.holds(line, values)
            chain = [lines.sides(line, values)[-1] for line in ("sum", "quarter-n", "theorem")]
            assert chain == sorted(chain, reverse=True)
            assert lines.theorem(values, 1) == pytest.approx(bounds.lower_bound(n, queries))
    assert not lines.untested()


def hub_graph(bits):
    """Return the graph of hubs and leaves, whose first nodes are the hubs, and each node's string."""
    count = 2**bits
    strings = [*range(1, count), 0, *(string for string in range(count) for _ in range(count - 1))]
    ends = product(range(count - 1), range(count - 1, count**2))
    similar = [(hub, leaf) for hub, leaf in ends if bin(strings[hub] & strings[leaf]).count("1") % 2]
    return EdgeGraph(count**2, similar), strings


def calm_probabilities(j):
    """Return E[X], q, Pr[X = J] and Pr[all rounds are calm] on the theorem's graph, from each round's odds.

    Leaves that have been removed are not subtracted, which changes a round's odds by less than 1%.
    """
    count = 4**j
    n = count**2
    subspace = count >> np.arange(j)
    hub_pivot = (subspace - 1) / n
    leaf_hit = (1 - 1 / subspace) * stats.hypergeom.sf(0, n - 1, subspace // 2, count)
    calm = np.eye(j)[0]
    hits = hub_ends = reaches = 0
    for _ in range(count):
        hits += calm @ leaf_hit
        hub_ends += calm @ hub_pivot
        reaches += calm[-1] * leaf_hit[-1]
        calm = calm * (1 - hub_pivot - leaf_hit) + np.append(0, (calm * leaf_hit)[:-1])
    return hits, hub_ends, reaches, calm.sum(), leaf_hit.min()


def test_the_logarithm():
    lines = Lines("logarithm")
    for j in (4, 5, 6):
        count = 4**j
        n = count**2
        hits, hub_ends, reaches, outlasts, rarest_hit = calm_probabilities(j)
        values = {
            "J": j,
            "H": count,
            "n": n,
            r"\alpha": 0.5,
            "R": math.ceil(math.sqrt(n - 1)),
            "D": math.sqrt(n - 1),
        }
        values |= {
            r"\E[X]": hits,
            "q": hub_ends,
            r"\Pr[X = J]": reaches,
            r"\Pr[\text{all rounds are calm}]": outlasts,
        }
        values |= {"d": count >> j, r"\OPT": (count - 1) * lines.value("degree", values)}
        values[r"\E[\Delta]"] = first_hub_cost(2 * j) * n**1.5
        for line in (
            "sizes",
            "opt",
            "heavy",
            "half",
            "ratio",
            "often",
            "outlasts",
            "reaches",
            "either",
            "chance",
            "theorem",
        ):
            lines.holds(line, values)
        assert rarest_hit >= lines.value("often", values)
        assert math.comb(math.ceil(0.49 * n), 2) >= lines.value("damage", values)
        # The theorem must follow from the least q that the proof allows.
        lines.holds("theorem", {**values, "q": lines.sides("chance", values)[-1]})
        lines.theorem(values, 0, "opt")
        per_unit = lines.sides("theorem", values)[-1]
        assert lines.theorem(values, 1, line=None) == pytest.approx(per_unit * n**1.5)
        assert lines.sides("theorem", values, 0)[-1] == pytest.approx(
            evaluate(lines.proof.symbols[1], values)[0][1]
        )
    assert not lines.untested()


def test_hubs_halve_in_real_runs_and_the_first_costs_what_is_computed():
    lines = Lines("logarithm")
    graph, strings = hub_graph(4)
    hubs = set(range(15))
    assert set(graph.degrees()[:15]) == {lines.value("degree", {"H": 16})}
    costs = []
    for seed in range(2000):
        remaining = set(hubs)
        cost = 0
        for event in cv.run(graph, "acc", seed=seed).events:
            if isinstance(event, PivotChosen) and event.pivot in hubs:
                remaining = None
            elif isinstance(event, ClusterFormed) and remaining is None:
                cost = math.comb(len(event.joined), 2)
                break
            elif isinstance(event, ClusterFormed):
                assert 2 * len(event.joined) == len(remaining) + 1
                remaining -= set(event.joined.tolist())
                subspace = {0, *(strings[hub] for hub in remaining)}
                assert all(a ^ b in subspace for a, b in combinations(subspace, 2))
        costs.append(cost / 16**3)
    assert first_hub_cost(4) == pytest.approx(np.mean(costs), abs=4 * stats.sem(costs))


def test_the_computed_costs_lie_just_above_those_of_a_recursion_that_errs_low():
    low = {4: 0.46, 5: 0.75, 8: 1.66, 10: 2.21, 12: 2.73, 14: 3.24, 16: 3.74}
    for bits, cost in low.items():
        assert 0 <= first_hub_cost(bits) - cost <= (0.04 if bits < 8 else 0.015)


def test_a_formula_is_evaluated_as_it_is_read():
    values = {"n": 9, r"\alpha": 0.5, r"\E[m_r]": 2, "D": 3}
    latex = r"2 \E[m_r]/n \le \frac{nD}{\lceil f(n-1) \rceil} > e^{-1/(2D)} \cdot \ln n"
    numbers, relations = evaluate(latex, values)
    assert numbers == pytest.approx([4 / 9, 9, math.exp(-1 / 6) * math.log(9)])
    assert relations == [r"\le", ">"]
