"""The widgets that choose a pivot algorithm's settings, and the user's own pivot."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from cclust_viz.algorithms.algorithm import Algorithm, Settings
from cclust_viz.errors import InputError, quoted
from cclust_viz.graphs.graph import Graph
from cclust_viz.mathematics.rates import alpha_for_budget
from cclust_viz.runs.run import round_count
from cclust_viz.ui.address import Address
from cclust_viz.ui.jobs import from_worker
from cclust_viz.ui.picker import Picked
from cclust_viz.ui.text import as_label

STOP_TEST_LABELS = {"careful": "Careful", "light": "Light"}
_MOST_BUTTONS = 4
_MAX_ROUND_DIGITS = 5
MAX_BUDGET = 10**12
OPENING_GRAPH = "loners"  # On this graph, sampling pays with most seeds.


def alpha_slider(address: Address, default: float, label: str = "Query rate α", **options: Any) -> float:
    """Draw the slider for the query rate α, and return α."""
    help_text = (
        "When k nodes are left, a pivot's sample holds about k to the power α of them. "
        "At α = 1, the pivot asks about every node that is left."
    )
    return float(address.slider("alpha", label, 0.0, 1.0, default, step=0.05, help=help_text, **options))


def titles(algorithms: Mapping[str, Algorithm]) -> dict[str, str]:
    """Return each algorithm's title, by its name."""
    return {name: algorithm.title for name, algorithm in algorithms.items()}


def algorithm_buttons(address: Address, algorithms: Mapping[str, Algorithm]) -> None:
    """Draw a button for each algorithm, or a menu if the user's files add more than a row holds."""
    if len(algorithms) > _MOST_BUTTONS:
        address.menu("algorithm", "Algorithm", titles(algorithms), "acc", resets=["steer"], width=200)
    else:
        labels = {name: as_label(title) for name, title in titles(algorithms).items()}
        address.buttons("algorithm", "Algorithm", labels, "acc", resets=["steer"])


def opening_graph(address: Address, algorithm: Algorithm) -> str:
    """Return the name of the example graph for the address that the page was opened with.

    Only an address without values opens on OPENING_GRAPH, so that a link with settings keeps its run.
    The example stays when another algorithm is chosen.
    """
    examples = (OPENING_GRAPH, "few-large", "planted")
    example = OPENING_GRAPH
    if address.values:
        example = "few-large" if "stop_test" in algorithm.options else "planted"
    example = address.read_choice("opened on", examples, example, publish=False)
    address.pin({"opened on": example})
    return example


def alpha_for(address: Address, algorithm: Algorithm, picked: Picked) -> float:
    """Draw the slider for α if the algorithm takes one, and return α.

    Until the visitor sets it, the slider is at the α that fits the budget, or else at the graph's suggestion.
    """
    if "alpha" not in algorithm.options:
        return 1.0
    budget = address.read_number("budget", 0, MAX_BUDGET, None, publish=False)
    default = picked.alpha if budget is None else alpha_for_budget(picked.graph.n, budget)
    label = "Query rate α" if budget is None or address.has("alpha") else "Query rate α, from the budget"
    return alpha_slider(address, default, label, resets=["steer"])


def stop_test_for(address: Address, algorithm: Algorithm, name: str, **options: Any) -> str:
    """Draw the choice of a stop test if the algorithm has one, and return the test's name."""
    if "stop_test" not in algorithm.options:
        return "careful"
    help_text = (
        "Before each round, ACCESS asks about random pairs, and stops if none is similar. "
        "The light test is the one that the authors of ACCESS use, and it may stop too soon. "
        "The careful test is our addition. On n nodes, it queries ln n times as many pairs."
    )
    return address.buttons(name, "ACCESS's stop test", STOP_TEST_LABELS, "careful", help=help_text, **options)


def budget_box(address: Address, name: str, **options: Any) -> int | None:
    """Draw the box for a budget of queries, and return the budget, or None if the box is empty."""
    label = "Budget Q of queries"
    budget: int | None = address.number(name, label, 0, MAX_BUDGET, None, placeholder="No limit", **options)
    return budget


def steer(address: Address, graph: Graph, choice: dict[str, int]) -> None:
    """Put the player's “What if” choice of a pivot into the address, as round:name."""
    if choice["node"] in range(graph.n):
        address.set(steer=f"{choice['round']}:{graph.nodes[choice['node']]}")


def steered_settings(address: Address, graph: Graph, settings: Settings) -> Settings | None:
    """Return the settings with the pivot that the address value `steer` forces, or None without one."""

    def parse(text: str) -> Settings:
        number, _, name = text.partition(":")
        if not settings.algorithm.in_rounds:
            raise InputError("your own algorithm chooses its pivots itself, so you cannot choose one for it.")
        if not (number.isdecimal() and len(number) <= _MAX_ROUND_DIGITS and name in graph.nodes):
            raise InputError(
                f"steer must be a round and a node of this graph, such as 2:7, not {quoted(text)}."
            )
        round_number = int(number)
        steered = replace(settings, steered=((round_number, graph.nodes.index(name)),))
        count_rounds = partial(round_count, graph, steered)
        if round_number < 1 or round_number > from_worker(
            "steer", count_rounds, "Running with your pivot", graph.is_large
        ):
            raise InputError(f"this run has no round {number} in which to choose the pivot.")
        return steered

    return address.read("steer", parse, None)
