"""Numbers and lists as they read in a sentence."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from cclust_viz.arrays import Ints


def counted(count: float, singular: str, plural: str | None = None) -> str:
    plural = plural or re.sub("(?<=r)y$", "ie", singular) + "s"
    return f"{count:,.0f} {singular if round(count) == 1 else plural}"


def amount(value: float) -> str:
    """A mean or a bound: one decimal while that still matters, and never something rounded to nothing."""
    if 0 < abs(value) < 0.05:
        return f"{value:.1g}"
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.1f}".removesuffix(".0")


def percent(chance: float) -> str:
    """Never rounds a possible thing to 0%, or an uncertain one to 100%."""
    if 0 < chance < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 <= chance < 1 else f"{chance:.0%}"


def times(ratio: float) -> str:
    return f"{ratio:.2f} times" if ratio < 2 else f"{amount(ratio)} times"


def rounded_count(count: int) -> str:
    """In full while that can be read, else such as “about 5 × 10¹³”."""
    if count < 10**7:
        return f"{count:,}"
    digit, exponent = f"{count:.0e}".split("e+")
    raised = str(int(exponent)).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))
    return f"about {digit}\u00a0×\u00a010{raised}"


def short(name: str, limit: int = 24) -> str:
    return name if len(name) <= limit else name[: limit - 1] + "…"


def distinct_short(names: Sequence[str], limit: int = 24) -> list[str]:
    """Names that would be cut to the same start keep their end too, and failing that get their number."""
    starts = Counter(short(name, limit) for name in names)
    kept = [
        name[: limit // 2] + "…" + name[1 - limit // 2 :]
        if len(name) > limit and starts[short(name, limit)] > 1
        else short(name, limit)
        for name in names
    ]
    counts = Counter(kept)
    return [f"{name} #{node}" if counts[name] > 1 else name for node, name in enumerate(kept, 1)]


def listed(names: Sequence[str], most: int = 5) -> str:
    """“a, b and c”, or “a, b, c, d and 7 others”."""
    shown = list(names) if len(names) <= most else [*names[: most - 1], f"{len(names) - most + 1:,} others"]
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def named(names: Sequence[str], nodes: Ints) -> str:
    """“node 7”, or “nodes 7 and 9”."""
    shown = distinct_short(names)
    return f"node{'s' * (len(nodes) != 1)} {listed([shown[node] for node in nodes.tolist()])}"


def clusters_and_singletons(labels: Ints) -> str:
    sizes = np.bincount(labels)
    counts = {"cluster": (sizes > 1).sum(), "singleton": (sizes == 1).sum()}
    return listed([counted(count, kind) for kind, count in counts.items() if count])
