from cclust_viz.runs.sweeps import means_of, tasks_of
from cclust_viz.topics.tradeoff.by_alpha import Tradeoff, tradeoff_trials


def measure(plan):
    """What a page gets from the workers, worked out here."""
    return means_of(plan, [task() for task in tasks_of(plan)])


def measured_tradeoff(graph, lower, upper, runs=10, stop_test="careful"):
    return Tradeoff.of(graph, lower, upper, measure([tradeoff_trials(graph, runs, 0, stop_test)])[0])
