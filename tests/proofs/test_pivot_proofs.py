"""Every equation and inequality in the proofs about KwikCluster, ACC and ACCESS, on all small graphs."""

import math
from collections import Counter
from itertools import combinations, product

import numpy as np
import pytest

from cclust_viz.algorithms.acc import ACC
from cclust_viz.algorithms.access import ACCESS
from cclust_viz.mathematics import bounds
from cclust_viz.mathematics.acc_losses import expected_losses
from tests.proofs import brute_force as brute
from tests.proofs.brute_force import all_graphs, edges, expected, outcomes
from tests.proofs.formulas import Lines

ALPHAS = (0, 0.3, 0.5, 0.75, 1)
SIZES = (2, 3, 7, 8, 20, 100, 1001, 10**6)


def rate_values(n, alpha):
    return {"n": n, r"\alpha": alpha, "D": (n - 1) ** (1 - alpha), "R": brute.sample_size(n, alpha)}


def all_rounds(graph, alpha, rounds):
    """The probability that each residual graph has a round."""
    return sum(brute.residuals(graph, alpha, rounds)[:rounds], Counter())


def round_mean(graph, alpha, quantity):
    """Turn a function of a round's outcome into its expectation for a residual graph."""
    return lambda nodes: sum(
        chance * quantity(nodes, *rest) for chance, *rest in outcomes(graph, nodes, alpha)
    )


def cost_of_rounds(graph, alpha, played, hits):
    def count(nodes, pivot, taken):
        return len(brute.new_mistakes(graph, nodes, pivot, taken)) if bool(taken) == hits else 0

    return expected(played, round_mean(graph, alpha, count))


def mean_edges(graph, distribution):
    return expected(distribution, lambda nodes: len(edges(graph, nodes)))


def test_three_opt():
    lines = Lines("triangles")
    for graph in all_graphs(6):
        n = len(graph)
        played = all_rounds(graph, 1, n)
        charges = Counter()
        for nodes, reached in played.items():
            for _, pivot, taken in outcomes(graph, nodes, 1):
                for pair in brute.new_mistakes(graph, nodes, pivot, taken):
                    charges[tuple(sorted((pivot, *pair))), pair] += reached / len(nodes)
        triangles = brute.bad_triangles(graph, range(n))
        assert {triangle for triangle, _ in charges} == set(triangles)
        loads = Counter()
        total = 0
        for triangle in triangles:
            chance = sum(
                3 * reached / len(nodes) for nodes, reached in played.items() if nodes >= set(triangle)
            )
            total += chance
            for pair in combinations(triangle, 2):
                assert charges[triangle, pair] == pytest.approx(lines.value("thirds", {"p(t)": chance}))
                loads[pair] += lines.value("load", {"p(t)": chance}, 2)
        wrong = brute.mistakes_of_an_optimum(graph)
        assert all(set(combinations(triangle, 2)).intersection(wrong) for triangle in triangles)
        values = {
            r"\E[\Delta]": cost_of_rounds(graph, 1, played, hits=True),
            r"\OPT": len(wrong),
            r"\sum_t p(t)": total,
            r"\sum_{uv \in W} \text{load}(uv)": sum(loads[pair] for pair in wrong),
            r"\text{load}(uv)": max(loads.values(), default=0),
            "n": n,
        }
        for line in ("expected", "light", "collect", "few", "theorem"):
            lines.holds(line, values)
        assert lines.theorem(values) == 3 * len(wrong)
        assert lines.value("collect", values) == pytest.approx(total / 3)
        assert lines.sides("light", values)[-1] * len(wrong) == lines.sides("few", values)[-1]
        if n > 2 and len(edges(graph, range(n))) == math.comb(n, 2) - 1:
            lines.holds("tight", values)
    assert not lines.untested()


def test_kwikcluster_under_a_budget():
    lines = Lines("rounds")
    for graph in all_graphs(6):
        n = len(graph)
        history = brute.residuals(graph, 1, n)
        left = [mean_edges(graph, distribution) for distribution in history]
        full = cost_of_rounds(graph, 1, sum(history, Counter()), hits=True)
        degree = sum(map(len, graph)) / n
        assert degree == pytest.approx(lines.value("degree", {"m_{i-1}": left[0], "k": n}))
        for r in range(1, n + 1):
            removed = expected(history[r - 1], round_mean(graph, 1, lambda _, __, taken: len(taken) + 1))
            values = {
                r"\sum_{i=1}^r 2 \E[m_{i-1}]": 2 * sum(left[:r]),
                r"\E[X_i]": removed,
                r"\E[m_{i-1}]": left[r - 1],
                r"\E[m_r]": left[r],
                # The budget pays for at least r rounds. To stop after r is never better than that by m_r.
                r"\E[\Delta]": cost_of_rounds(graph, 1, sum(history[:r], Counter()), hits=True) + left[r],
                r"\OPT": len(brute.mistakes_of_an_optimum(graph)),
                **{"n": n, "r": r, "Q": r * n + n - 1},
            }
            for line in ("removed", "supply", "falling", "left", "pays", "theorem", "cube"):
                lines.holds(line, values)
            lines.holds(
                "compare", {r"\Delta_\text{full}": full, r"\Delta": values[r"\E[\Delta]"], "m_r": left[r]}
            )
            assert lines.sides("left", values)[-1] == bounds.edges_left_bound(n, r)
            assert lines.theorem(values) == 3 * values[r"\OPT"] + bounds.edges_left_bound(n, r)
    assert not lines.untested()


def check_one_sample(lines, n, alpha):
    for k in range(2, n + 1):
        for degree in range(k):
            miss = 1 - brute.hit_chance(k, degree, alpha)
            values = {
                **rate_values(n, alpha),
                "k": k,
                "d": degree,
                "s": brute.sample_size(k, alpha),
                "g": miss,
            }
            for line in ("exact", "draws", "ratio", "bound", "takes"):
                lines.holds(line, values)
            if degree >= values["D"]:
                assert lines.sides("takes", values) == pytest.approx(
                    [degree * (1 - miss), (degree - values["D"]) * (math.e - 1) / math.e]
                )
            assert degree * miss <= lines.value("round", values)


def test_accs_misses_and_stop():
    lines = Lines("misses")
    for alpha in ALPHAS:
        for n in (2, 3, 6, 12):
            check_one_sample(lines, n, alpha)
        for graph in all_graphs(5):
            values = {
                **rate_values(len(graph), alpha),
                r"\kappa": 0.7909883534346632,
                "F": (len(graph) - 1) ** alpha,
            }
            history = brute.residuals(graph, alpha, values["R"])
            values[r"\E[\Delta_\text{miss}]"] = cost_of_rounds(
                graph, alpha, sum(history[:-1], Counter()), hits=False
            )
            values[r"\E[\Delta_\text{stop}]"] = values[r"\E[m_R]"] = mean_edges(graph, history[-1])
            for line in ("missed", "supply", "stop", "rounding", "total", "theorem"):
                lines.holds(line, values)
            for before in history[:-1]:
                taken = expected(before, round_mean(graph, alpha, lambda _, __, taken: len(taken)))
                lines.holds(
                    "removed", {**values, r"\E[X_i]": taken, r"\E[m_{i-1}]": mean_edges(graph, before)}
                )
    for n, alpha in product(SIZES, ALPHAS):
        settings = ACC.settings(n, alpha=alpha)
        values = {**rate_values(n, alpha), r"\kappa": 0.7909883534346632, "F": (n - 1) ** alpha}
        # With both earlier bounds met exactly, the later lines must still hold.
        values[r"\E[\Delta_\text{miss}]"] = bounds.missed_samples_bound(settings)
        values[r"\E[\Delta_\text{stop}]"] = values[r"\E[m_R]"] = bounds.acc_stop_bound(settings)
        for line, position in (("missed", -1), ("stop", 0), ("supply", -1)):
            left, right = lines.sides(line, values, position)
            assert left == pytest.approx(right)
        for line in ("rounding", "total", "theorem"):
            lines.holds(line, values)
        assert lines.theorem(values) == pytest.approx(bounds.acc_additive_cost(settings), rel=1e-4)
        total = lines.sides("total", values)[-1]
        assert total == pytest.approx(
            lines.sides("rounding", values)[-1] + n * values["D"] / 2 + 1 / math.e, rel=1e-4
        )
        assert lines.value("cube", values, 0) == bounds.acc_query_bound(settings)
    assert lines.untested() == {"names"}  # It only gives a name.


def access_cases():
    """On graphs this small, ACCESS plays a round only if α is high."""
    for graph, alpha, careful in product(all_graphs(6), (0.85, 1), (True, False)):
        yield graph, alpha, brute.Access(graph, alpha, careful)


def test_accesss_stop():
    lines = Lines("stop")
    probed = 0
    for graph, alpha, access in access_cases():
        n = len(graph)
        tolerance = access.tolerance
        corner = max(2, math.log(n))
        sizes = {nodes: len(edges(graph, nodes)) / tolerance for nodes in access.tested}
        by_probes = {nodes: chance for nodes, chance in access.stopped.items() if access.probes(nodes)}
        probed += bool(by_probes)
        values = {"n": n, r"\alpha": alpha, "T": tolerance, "L": corner}
        assert all(
            sizes[nodes] * tolerance <= lines.value("size", values) for nodes in sizes.keys() - by_probes
        )
        for x in {0.999 * sizes[nodes] for nodes in by_probes} - {0}:
            values["x"] = x
            for nodes in by_probes:
                if sizes[nodes] > x:
                    pairs = {**values, "M_k": math.comb(len(nodes), 2)}
                    assert 1 - access.share(nodes) <= lines.value("probe", pairs)
                    assert 1 - access.plays(nodes) <= lines.value("batch", pairs)
                    lines.holds("batch", pairs)
            assert sum(by_probes[nodes] for nodes in by_probes if sizes[nodes] > x) <= lines.value(
                "ever", values
            )
        values["x"] = corner
        values[r"\Pr[X > x]"] = sum(
            chance for nodes, chance in access.stopped.items() if sizes[nodes] > corner
        )
        lines.holds("tail", values, slice(1, None))
        values[r"\E[X]"] = expected(access.stopped, sizes.get)
        values[r"\E[\Delta_\text{stop}]"] = mean_edges(graph, access.stopped)
        below = expected(access.stopped, {nodes: min(size, corner) for nodes, size in sizes.items()}.get)
        above = expected(access.stopped, {nodes: max(size - corner, 0) for nodes, size in sizes.items()}.get)
        values |= {r"\int_0^L \Pr[X > x] \, dx": below, r"\int_L^\infty \Pr[X > x] \, dx": above}
        for line in ("split", "block", "rest", "theorem"):
            lines.holds(line, values)
        parts = lines.sides("block", values)[-1] + lines.sides("rest", values)[-1]
        assert lines.theorem(values) == pytest.approx(parts * tolerance)
    assert probed > 300
    for n, alpha in product(SIZES, ALPHAS):
        bound = bounds.access_stop_bound(ACCESS.settings(n, alpha=alpha))
        values = {
            "n": n,
            r"\alpha": alpha,
            "T": n ** (2 - alpha) / max(1, math.log(n)),
            r"\E[\Delta_\text{stop}]": bound,
        }
        values[r"\E[X]"] = bound / values["T"]
        assert lines.theorem(values) == pytest.approx(bound)
        lines.holds("careful", values, slice(1))
        assert n < 8 or bound <= 1.5 * n ** (2 - alpha)
    assert not lines.untested()


def price(degree, sure):
    return 2 / (math.exp(degree / sure) - 1)


def check_triangles(lines, graph, alpha, played):
    """Check the lines about each bad triangle of each round, and return the sums over a whole run."""
    rates = rate_values(len(graph), alpha)
    sums = Counter()
    for nodes, reached in played.items():
        k = len(nodes)
        degrees = {node: len(graph[node] & nodes) for node in nodes}
        for triangle in brute.bad_triangles(graph, nodes):
            w, v, u = sorted(triangle, key=degrees.get)
            hit = {node: brute.hit_chance(k, degrees[node], alpha) for node in triangle}
            values = {**rates, "k": k, "d": degrees[w], "h(u)": hit[u], "h(v)": hit[v], "h(w)": hit[w]}
            values |= {
                "g(v)": 1 - hit[v],
                "g(w)": 1 - hit[w],
                r"\text{price}(d)": price(degrees[w], rates["D"]),
            }
            lines.holds("hit", {**values, "d": degrees[v]})
            for line in ("surplus", "price", "enough"):
                lines.holds(line, values)
            base = lines.value("base", values, 2)
            surplus = lines.value("surplus", values)
            assert base <= min(hit.values()) / k + 1e-12
            assert lines.value("cost", values) == pytest.approx(3 * base + surplus)
            paid = Counter()
            for pivot in triangle:
                for edge in edges(graph, set(triangle) - {pivot}):
                    for end in edge:
                        paid[end] += hit[pivot] / k * price(degrees[end], rates["D"])
            assert paid[w] >= surplus - 1e-12
            sums.update(bases=reached * base, surpluses=reached * surplus, payments=reached * paid.total())
    return {rf"\E[\text{{{name}}}]": sums[name] for name in ("bases", "surpluses", "payments")}


def check_whole_run(lines, graph, alpha, played, stopped):
    """Check the lines about a whole run, and return their values."""
    values = {**rate_values(len(graph), alpha), **check_triangles(lines, graph, alpha, played)}
    values[r"\OPT"] = len(brute.mistakes_of_an_optimum(graph))
    values[r"\E[\Delta_\text{tri}]"] = cost_of_rounds(graph, alpha, played, hits=True)
    other_causes = cost_of_rounds(graph, alpha, played, hits=False) + mean_edges(graph, stopped)
    values[r"\E[\Delta]"] = values[r"\E[\Delta_\text{tri}]"] + other_causes
    for line in ("split", "bases", "payments", "excess"):
        lines.holds(line, values)
    return values


def test_the_guarantee_of_acc_and_access():
    lines = Lines("guarantee")
    for graph, alpha in product(all_graphs(5), ALPHAS):
        n = len(graph)
        history = brute.residuals(graph, alpha, brute.sample_size(n, alpha))
        values = check_whole_run(lines, graph, alpha, sum(history[:-1], Counter()), history[-1])
        lines.holds("acc", values)
        adjacency = np.array([[v in graph[u] for v in range(n)] for u in range(n)])
        losses = expected_losses(adjacency, ACC.settings(n, alpha=alpha))
        shown = [losses.cost, losses.triangles, losses.bases, losses.payments]
        names = [r"\E[\Delta]", r"\E[\Delta_\text{tri}]", r"\E[\text{bases}]", r"\E[\text{payments}]"]
        assert shown == pytest.approx([values[name] for name in names])
    for graph in all_graphs(6)[::3]:
        access = brute.Access(graph, 0.85, careful=True)
        values = check_whole_run(lines, graph, 0.85, access.played, access.stopped)
        lines.holds("access", {**values, "T": access.tolerance})

    for n, alpha in product(SIZES[:-1], ALPHAS):
        values = rate_values(n, alpha)
        sure = values["D"]
        prices = [price(degree, sure) for degree in range(1, math.ceil(40 * sure))]
        values |= {"y": math.exp(-1 / (2 * sure)), r"\sum_{d \ge 1} \text{price}(d)": sum(prices)}
        for degree in (1, 2, len(prices)):
            lines.holds("term", {**values, "d": degree, r"\text{price}(d)": prices[degree - 1]})
        lines.holds("sum", values)
        lines.holds("gap", values)
        acc = ACC.settings(n, alpha=alpha)
        access = ACCESS.settings(n, alpha=alpha)
        assert lines.sides("sum", values)[-1] <= bounds.node_payments_bound(acc)
        values |= {r"\OPT": 5, r"\E[\Delta]": 0, r"\E[\Delta_\text{tri}]": 0}
        values["T"] = n ** (2 - alpha) / max(1, math.log(n))
        assert lines.sides("excess", values)[-1] == pytest.approx(15 + n * bounds.node_payments_bound(acc))
        proved = bounds.acc_proved_additive_cost(acc), bounds.access_proved_additive_cost(access)
        for position, (line, term) in enumerate(zip(("acc", "access"), proved, strict=True)):
            assert term <= lines.theorem(values, position, line) - 15 <= 1.0001 * term
    # The star's inequality is false, `node` has a relation only under its sum, and `budget` only conditions.
    assert lines.untested() == {"star", "node", "budget"}


def test_accesss_queries():
    lines = Lines("queries")
    for graph, alpha, access in access_cases():
        n = len(graph)
        longest = access.probes(range(n))
        if not longest:
            continue
        values = {"n": n, r"\alpha": alpha, "S": math.ceil(n**alpha), "P": longest, "c": access.caution}
        lines.holds("sizes", values)
        lines.holds("ends", values)
        asked = Counter()
        for nodes, reached in access.tested.items():
            k = len(nodes)
            if not access.probes(nodes):
                continue
            share = access.share(nodes)
            plays = access.plays(nodes)
            probes = sum((1 - share) ** made for made in range(access.probes(nodes)))
            size = brute.sample_size(k, alpha)
            hit = round_mean(graph, alpha, lambda _, __, taken: bool(taken))(nodes)
            taken = round_mean(graph, alpha, lambda _, __, taken: len(taken))(nodes)
            stage = {
                **values,
                "k": k,
                r"\rho": share,
                r"\E[\text{probes}]": probes,
                r"\Pr[\text{it has a pivot}]": plays,
            }
            stage |= {
                r"\E[\text{rest}]": plays * hit * (k - 1 - size),
                r"\E[\text{neighbours removed}]": plays * taken,
            }
            kind = "dense" if share >= 1 / longest else "thin"
            asked[kind] += reached * (probes + plays * size + stage[r"\E[\text{rest}]"])
            if kind == "thin":
                assert 1 - plays >= lines.value("ends", values)
                continue
            for line in ("stage", "probes", "rest"):
                lines.holds(line, stage)
            assert probes + plays * size <= lines.value("pivot", stage)
            assert taken / hit >= lines.value("degree", stage) - 1e-12
        assert all(asked[kind] <= lines.value(kind, values) for kind in asked)
        values[r"\E[\text{queries}]"] = asked.total()
        values[r"\lambda"] = 1 + longest / math.log(n**alpha)
        lines.holds("theorem", values)
        lines.holds("light", values)
        lines.holds("careful", values, slice(3))
        settings = ACCESS.settings(n, alpha=alpha, stop_test="careful" if access.caution > 1 else "light")
        parts = lines.value("thin", values) + lines.value("dense", values)
        assert lines.theorem(values) == parts == bounds.access_proved_query_bound(settings)
    assert not lines.untested()
