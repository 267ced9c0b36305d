"""The verdict of a race, which says how each later run differs from the first in queries and in cost."""

from collections.abc import Sequence

from cclust_viz.runs.estimates import Estimate
from cclust_viz.runs.trials import Outcomes
from cclust_viz.words import amount, percent

_PLURALS = {"query": "queries", "mistake": "mistakes"}


def _compared(verb: str, noun: str, difference: Estimate, size: str, other: str = "") -> str:
    """Return a phrase such as “asked 12% fewer queries than ACC”, where `size` is “12%” and `other` ACC."""
    plural = _PLURALS[noun]
    if difference.mean == 0 and difference.margin == 0:
        phrase = f"{verb} exactly as many {plural}"
        link = "as"
    elif difference.within_noise:
        phrase = f"{verb} neither clearly more nor clearly fewer {plural}"
        link = "than"
    else:
        direction = "more" if difference.mean > 0 else "fewer"
        phrase = f"{verb} {size} {direction} {noun if size == '1' else plural}"
        link = "than"
    return f"{phrase} {link} {other}" if other else phrase


def _finding(name: str, first_name: str, queries: Estimate, query_size: str, cost: Estimate) -> str:
    """Return the sentence about one run, given how its queries and its cost differ from the first run's."""
    asked = _compared("asked", "query", queries, query_size, first_name)
    made = _compared("made", "mistake", cost, amount(abs(cost.mean)))
    return f"{name} {asked}, and {made}."


def seed_verdict(names: Sequence[str], seed: int, queries: Sequence[int], costs: Sequence[int]) -> str:
    """Compare runs that have one seed. Their counts are exact, so no difference is in doubt."""
    findings = []
    for lane in range(1, len(names)):
        extra_queries = Estimate(queries[lane] - queries[0], margin=0)
        extra_cost = Estimate(costs[lane] - costs[0], margin=0)
        findings.append(
            _finding(names[lane], names[0], extra_queries, amount(abs(extra_queries.mean)), extra_cost)
        )
    return f"With seed {seed}, {' '.join(findings)}"


def paired_differences(lane: Outcomes, first: Outcomes) -> tuple[Estimate, Estimate]:
    """Return by how much a lane's queries and its cost exceed the first lane's, on the same seeds."""
    return Estimate.of(lane["queries"] - first["queries"]), Estimate.of(lane["cost"] - first["cost"])


def mean_verdict(names: Sequence[str], lanes: Sequence[Outcomes]) -> str:
    """Compare the means of lanes that ran on the same seeds. A difference within chance gets no direction."""
    first = lanes[0]
    findings = []
    for name, lane in zip(names[1:], lanes[1:], strict=True):
        extra_queries, extra_cost = paired_differences(lane, first)
        # There is no percentage of a lane that asks nothing.
        if first.queries.mean:
            size = percent(abs(extra_queries.mean) / first.queries.mean)
        else:
            size = amount(extra_queries.mean)
        findings.append(_finding(name, names[0], extra_queries, size, extra_cost))
    return f"On average over {first.runs:,} seeds, {' '.join(findings)}"
