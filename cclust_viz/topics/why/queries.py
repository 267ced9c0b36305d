"""The example beside the proof of the bound on ACCESS's expected queries."""

from dataclasses import dataclass, replace

import numpy as np

from cclust_viz.algorithms import events as ev
from cclust_viz.algorithms.acc import ACC
from cclust_viz.algorithms.access import ACCESS
from cclust_viz.algorithms.algorithm import Settings
from cclust_viz.arrays import pair_count
from cclust_viz.figures.curves import bars, guide
from cclust_viz.figures.step_charts import amounts, chart
from cclust_viz.graphs.graph import Graph
from cclust_viz.mathematics.bounds import access_proved_query_bound, access_query_bound, longest_probing
from cclust_viz.mathematics.chances import first_miss_chances, probe_miss_chance
from cclust_viz.mathematics.rates import rate
from cclust_viz.palette import BLUE, INK, MUTED, ORANGE, RED
from cclust_viz.runs.estimates import Estimate
from cclust_viz.runs.run import ScoredRun
from cclust_viz.story.argument import Argument
from cclust_viz.topics.why.charts import (
    OVER_RUNS,
    counting_axis,
    measure_here,
    on_a_large_graph,
    share_of_pairs,
)
from cclust_viz.topics.why.pictures import (
    as_pivot,
    first_probes,
    neighbours_of,
    sample_marks,
    show_acc_round,
    show_access_test,
)
from cclust_viz.words import amount, counted, percent

_SEEDS_TO_TRY = 10


@dataclass
class Stage:
    """The probes before one round, with that round. `share` is the share of the pairs left that are edges."""

    share: float
    queries: int = 0


def stages_of(run: ScoredRun) -> list[Stage]:
    """Return the stages of a run of ACCESS."""
    stages: list[Stage] = []
    for event in run.events:
        if isinstance(event, ev.ResidualProbed):
            rounds_done = len(stages)
            nodes_left = int(np.count_nonzero(run.labels >= rounds_done))
            stages.append(Stage(run.ledger.edges_left(rounds_done) / pair_count(nodes_left)))
        if stages:
            stages[-1].queries += ev.query_count(event)
    return stages


def _by_stage(graph: Graph, settings: Settings) -> dict[str, int]:
    """Run once, and return the queries of the dense stages and of the thin ones."""
    run = ScoredRun(graph, settings)
    dense = sum(stage.queries for stage in stages_of(run) if stage.share >= 1 / longest_probing(settings))
    return {"dense": dense, "thin": run.queries - dense}


def _show_stages(argument: Argument, settings: Settings) -> None:
    """Show the stages of one run, and the probes of its first stage."""
    graph = argument.graph
    longest = longest_probing(settings)
    probes = first_probes(argument, settings)
    # Of a few runs, draw the one with the thinnest stage.
    runs = (ScoredRun(graph, replace(settings, seed=seed)) for seed in range(_SEEDS_TO_TRY))
    shares = min(([stage.share for stage in stages_of(run)] for run in runs), key=min)
    thin = sum(share < 1 / longest for share in shares)
    traces = [
        bars("ρ", BLUE, "", x=list(range(1, len(shares) + 1)), y=shares),
        guide("1/P", argument.colour("P"), [0.5, len(shares) + 0.5], [1 / longest] * 2),
    ]
    stage_chart = chart(traces, counting_axis("Stage", len(shares)), "Share of edges")
    argument.show(
        "stage",
        f"The chart shows a run with {counted(len(shares), 'stage')}. A bar below the dashed line is a thin "
        f"stage, and this run has {thin or 'none'}.",
        stage_chart,
        pairs=probes,
    )
    argument.show(
        "ends",
        f"With $P = {longest}$, a thin stage ends the run with probability at least "
        f"{percent(probe_miss_chance(longest, 1, longest))}.",
        stage_chart,
        pairs=probes,
    )
    share = shares[0]
    finds = 1 - probe_miss_chance(pair_count(graph.n), graph.m, longest)
    kind = "dense" if share >= 1 / longest else "thin, but the equation holds for it too"
    argument.show(
        "probes",
        rf"The first stage has $\rho = {share:.3f}$, and is {kind}. It has a pivot with probability "
        f"{percent(finds)}, and makes {amount(finds / share)} probes in expectation.",
        pairs=probes,
    )


def _show_first_round(argument: Argument, settings: Settings) -> None:
    """Show the first round's sample, and the neighbours that a pivot which hits removes."""
    graph = argument.graph
    acc = ACC.settings(graph.n, alpha=settings.alpha)
    degrees = graph.degrees()
    pivot = int(degrees.argmax())
    marks, _ = sample_marks(argument, acc, pivot)
    size = rate(graph.n - 1, settings.alpha)
    argument.show(
        "pivot",
        f"If the first stage has a pivot, such as @{pivot}, its sample adds {size} queries to at most "
        f"{longest_probing(settings)} probes.",
        **marks,
    )
    given_hit = np.average(degrees, weights=1 - first_miss_chances(acc)[degrees])
    cluster = {"nodes": as_pivot(pivot), "highlights": [neighbours_of(argument, pivot)]}
    argument.show(
        "degree",
        f"In round 1, the nodes have {amount(degrees.mean())} neighbours on average. A pivot that hits has "
        f"{amount(given_hit)} in expectation.",
        amounts(
            "Expected neighbours", [("Any pivot", degrees.mean(), MUTED), ("Given a hit", given_hit, BLUE)]
        ),
        **cluster,
    )
    rest = graph.n - 1 - size
    argument.show(
        "rest",
        f"In round 1, a hit is followed by {counted(rest, 'more query', 'more queries')}. That is "
        f"{amount(rest / given_hit)} for each neighbour that it is expected to remove.",
        **cluster,
    )


def _show_totals(argument: Argument, settings: Settings) -> None:
    """Show the measured queries of both kinds of stage beside their bounds."""
    graph = argument.graph
    runs = measure_here(graph, settings, _by_stage)
    total_bound = access_proved_query_bound(settings)
    thin_bound = 4 * (graph.n + longest_probing(settings))
    for kind, bound in (("thin", thin_bound), ("dense", total_bound - thin_bound)):
        argument.show(
            kind,
            f"{OVER_RUNS}, the {kind} stages ask {Estimate.of(runs[kind])} queries. The proof allows "
            f"{bound:,}.",
            amounts(
                f"Queries in {kind} stages",
                [("Measured", runs[kind].mean(), ORANGE), ("Allowed", bound, RED)],
            ),
        )


def _show_large_graphs(argument: Argument, careful: Settings) -> None:
    """Chart the bounds as a share of all pairs, since they say something only about large graphs."""
    light = replace(careful, stop_test="light")

    def careful_bound(n: int) -> float:
        return access_proved_query_bound(replace(careful, n=n))

    def light_bound(n: int) -> float:
        return access_proved_query_bound(replace(light, n=n))

    def checked_line(n: int) -> float:
        return access_query_bound(replace(careful, n=n))

    proved = ("careful test", ORANGE, careful_bound)
    sentence = (
        f"On this graph the theorem allows {careful_bound(careful.n):,} queries, and there are "
        f"{pair_count(careful.n):,} pairs. It says more about larger graphs, which the chart shows for "
        rf"$\alpha = {careful.alpha:g}$. {on_a_large_graph(careful_bound)}"
    )
    for key in (0, "theorem"):
        argument.show(key, sentence, share_of_pairs("Queries allowed", [proved]))
    argument.show(
        "light",
        "The chart shows the theorem's bound under both stop tests. The light test makes fewer probes, so "
        "its bound is lower.",
        share_of_pairs("Queries allowed", [proved, ("light test", BLUE, light_bound)]),
    )
    argument.show(
        "unproved",
        "The chart shows the theorem's bound for the careful test, beside the line that is only checked.",
        share_of_pairs("Queries allowed", [proved, ("only checked", INK, checked_line)]),
    )


def queries_argument(graph: Graph, alpha: float) -> Argument:
    """Build the proof with its example, which uses the careful stop test."""
    argument = Argument("queries", graph)
    settings = ACCESS.settings(graph.n, alpha=alpha)
    show_acc_round(argument, 1, ACC.settings(graph.n, alpha=alpha), int(graph.degrees().argmax()))
    show_access_test(argument, 2, settings)
    probes = first_probes(argument, settings)
    sizes = f"Here $S = {rate(graph.n, alpha)}$ and $P = {longest_probing(settings)}$."
    if probes:
        argument.show(
            "sizes", f"{sizes} The picture shows the probes before round 1 of one run.", pairs=probes
        )
        _show_stages(argument, settings)
        _show_first_round(argument, settings)
        _show_totals(argument, settings)
    else:
        argument.show(
            "sizes",
            f"{sizes} So ACCESS asks nothing. Raise $\\alpha$, or choose a larger graph, to see its stages.",
        )
    _show_large_graphs(argument, settings)
    return argument
