"""The widgets that choose a pivot algorithm's settings, and the user's own pivot."""

from dataclasses import replace
from typing import Any

from cclust_viz.algorithms.events import PivotChosen
from cclust_viz.algorithms.settings import Settings
from cclust_viz.errors import InputError, quoted
from cclust_viz.graphs.graph import Graph
from cclust_viz.runs import Run
from cclust_viz.ui.address import Address

STOP_TEST_LABELS = {"careful": "Careful", "light": "Light"}
MAX_BUDGET = 10**12


def alpha_slider(address: Address, name: str, default: float, **options: Any) -> float:
    explained = (
        "With k nodes left, a pivot samples about k to the power α of them. At α = 1 it asks them all."
    )
    return float(
        address.slider(name, "Query rate α", 0.0, 1.0, default, step=0.05, help=explained, **options)
    )


def stop_test_buttons(address: Address, name: str, default: str = "careful", **options: Any) -> str:
    explained = "The careful test probes ln n times as many pairs as the light one, which may stop too soon."
    return address.buttons(name, "ACCESS's stop test", STOP_TEST_LABELS, default, help=explained, **options)


def budget_box(address: Address, name: str, **options: Any) -> int | None:
    label = "Budget Q (a hard cap on questions)"
    budget: int | None = address.number(name, label, 0, MAX_BUDGET, None, placeholder="No cap", **options)
    return budget


def steer(address: Address, graph: Graph, choice: dict[str, int]) -> None:
    """Take the player's “What if” into the address, as round:name."""
    if choice["node"] in range(graph.n):
        address.set(steer=f"{choice['round']}:{graph.nodes[choice['node']]}")


def steered_settings(address: Address, graph: Graph, settings: Settings) -> Settings | None:
    def parse(text: str) -> Settings:
        number, _, name = text.partition(":")
        if not (number.isdecimal() and len(number) < 6 and name in graph.nodes):
            raise InputError(
                f"steer must be a round and a node of this graph, such as 2:7, not {quoted(text)}."
            )
        steered = replace(settings, steered=((int(number), graph.nodes.index(name)),))
        chosen = sum(isinstance(event, PivotChosen) for event in Run(graph, steered).iter_events())
        if not 1 <= int(number) <= chosen:
            raise InputError(f"this run has no round {number} to steer.")
        return steered

    return address.read("steer", parse, None)
