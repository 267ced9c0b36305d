"""KwikCluster, ACC and ACCESS. Each yields its events and returns its reason to stop."""

from collections.abc import Generator, Iterator

import numpy as np

from cclust_viz.algorithms.events import (
    ClusterFormed,
    Event,
    PivotChosen,
    ResidualProbed,
    RestQueried,
    SampleQueried,
    Singleton,
    Stopped,
    StopReason,
    sealed,
)
from cclust_viz.algorithms.oracle import Oracle, OutOfBudget
from cclust_viz.algorithms.rates import probe_size, rate, tolerance, too_few_pairs
from cclust_viz.algorithms.residual import Residual

Rounds = Generator[Event, None, StopReason]


def kwikcluster(oracle: Oracle, residual: Residual) -> Rounds:
    while len(residual) > 1:
        pivot, others = residual.pick_pivot()
        yield PivotChosen(pivot, len(residual))
        answers = oracle.ask(pivot, others)
        yield RestQueried(pivot, sealed(others), sealed(answers))
        joined = residual.remove_cluster(answers)
        yield ClusterFormed(pivot, joined) if len(joined) else Singleton(pivot)
    return "finished"


def acc(oracle: Oracle, residual: Residual, alpha: float) -> Rounds:
    round_limit = rate(oracle.n - 1, alpha)
    while len(residual) > 1:
        if residual.rounds == round_limit:
            return "round limit"
        yield from _acc_round(oracle, residual, alpha)
    return "finished"


def access(oracle: Oracle, residual: Residual, alpha: float, stop_test: str) -> Rounds:
    tolerated = tolerance(oracle.n, alpha, stop_test)
    while len(residual) > 1:
        if too_few_pairs(len(residual), tolerated):
            return "size test"
        found_edge = yield from _probe(oracle, residual, probe_size(len(residual), tolerated))
        if not found_edge:
            return "probe"
        yield from _acc_round(oracle, residual, alpha)
    return "finished"


def _acc_round(oracle: Oracle, residual: Residual, alpha: float) -> Iterator[Event]:
    pivot, others = residual.pick_pivot()
    yield PivotChosen(pivot, len(others) + 1)

    sampled = residual.draw_sample(rate(len(others), alpha))
    sample = others[sampled]
    sample_answers = oracle.ask(pivot, sample)
    yield SampleQueried(pivot, sealed(sample), sealed(sample_answers))
    if not np.count_nonzero(sample_answers):
        residual.remove_pivot()
        yield Singleton(pivot)
        return

    asked, joins = np.zeros(len(others), dtype=bool), np.zeros(len(others), dtype=bool)
    asked[sampled], joins[sampled] = True, sample_answers
    (unasked,) = (~asked).nonzero()
    if len(unasked):
        rest = others[unasked]
        rest_answers = oracle.ask(pivot, rest)
        joins[unasked[rest_answers]] = True
        yield RestQueried(pivot, sealed(rest), sealed(rest_answers))
    yield ClusterFormed(pivot, residual.remove_cluster(joins))


def _probe(oracle: Oracle, residual: Residual, allowed: int) -> Generator[Event, None, bool]:
    """Ask about random pairs until one is +, and say whether one was."""
    batches = []
    asked, found, broke = 0, False, False
    while asked < allowed and not found and not broke:
        # Doubling keeps the pairs drawn in proportion to those asked.
        us, vs = residual.draw_pairs(min(allowed - asked, max(64, asked)))
        answers = oracle.ask_until_similar(us, vs)
        batches.append((us[: len(answers)], vs[: len(answers)], answers))
        asked += len(answers)
        found = bool(answers.any())
        broke = not found and len(answers) < len(us)
    if asked:
        us, vs, answers = (sealed(np.concatenate(column)) for column in zip(*batches, strict=True))
        yield ResidualProbed(us, vs, answers, allowed)
    if broke:
        raise OutOfBudget(1)
    return found


def until_stopped(rounds: Rounds, residual: Residual) -> Iterator[Event]:
    """The rounds, then the stop. A budget may end any of the algorithms at any question."""
    wanted = 0
    try:
        reason = yield from rounds
    except OutOfBudget as refusal:
        reason, wanted = "budget", refusal.wanted
    yield Stopped(reason, sealed(np.sort(residual.nodes)), wanted)
