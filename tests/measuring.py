import numpy as np

from cclust_viz.runs.trials import Outcomes, outcomes_of, tasks_of
from cclust_viz.topics.recovery.trials import difference_trials, vote_trials
from cclust_viz.topics.tradeoff.by_alpha import Tradeoff, tradeoff_trials


def measure(plan):
    """What a page gets from the workers, worked out here."""
    return outcomes_of(plan, [task() for task in tasks_of(plan)])


def measured_tradeoff(graph, lower, upper, runs=10, stop_test="careful"):
    return Tradeoff(graph.n, graph.m, lower, upper, measure([tradeoff_trials(graph, runs, 0, stop_test)])[0])


def made_up(settings, **columns):
    return Outcomes(settings, {name: np.array(values) for name, values in columns.items()})


def mean_difference(graph, members, alpha):
    return measure([difference_trials(graph, members, [alpha])])[0][0]["difference"].mean()


def voted(*arguments):
    return measure([vote_trials(*arguments)])
