"""The pivot algorithms as the class reads them. Each line has a name, by which a step lights it."""

from cclust_viz.algorithms.rates import rate, tolerance
from cclust_viz.algorithms.settings import Settings
from cclust_viz.words import amount, counted

_ACC_ROUND = {
    "pivot": "  pick a random pivot p from V",
    "sample": "  ask p about ⌈f(|V|−1)⌉ random others",
    "singleton": "  if every answer is −: p leaves V alone",
    "rest": "  else: ask p about the rest of V",
    "cluster": "    p leaves V with its + nodes, as a cluster",
}
_END = {"end": "each node still in V becomes a singleton"}


def pseudocode(n: int, settings: Settings) -> dict[str, str]:
    if settings.algorithm == "kwikcluster":
        return {
            "start": "V ← all nodes",
            "loop": "while |V| > 1:",
            "pivot": _ACC_ROUND["pivot"],
            "rest": "  ask p about every other node of V",
            "cluster": "  p leaves V with its + nodes, as a cluster",
            **_END,
        }
    start = f"V ← all nodes;  f(x) = x^{settings.alpha:.3g}"
    if settings.algorithm == "acc":
        rounds = counted(rate(n - 1, settings.alpha), "round")
        return {"start": start, "loop": f"for ⌈f(n−1)⌉ = {rounds}, while |V| > 1:", **_ACC_ROUND, **_END}
    return {
        "start": f"{start} ;  tolerance T = {amount(tolerance(n, settings.alpha, settings.stop_test))}",
        "loop": "while |V| > 1:",
        "size test": "  if V has at most 2T pairs: stop",
        "probe": "  probe ⌈pairs ÷ T⌉ pairs; if none is +: stop",
        **_ACC_ROUND,
        **_END,
    }
