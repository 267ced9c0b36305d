"""The map of the upper and lower bounds on the cost, for n nodes and a budget of Q queries.

The bounds have no constants, so both axes count powers of n. The budget power is the p for which Q = n^p.
"""

from typing import NamedTuple

import pandas as pd
import plotly.graph_objects as go

from cclust_viz.algorithms.acc import ACC
from cclust_viz.algorithms.userm import USERM
from cclust_viz.figures.curves import plot
from cclust_viz.figures.exhibit import Exhibit
from cclust_viz.mathematics.bounds import MAX_BOUNDED_NODES
from cclust_viz.palette import FAINT, GREEN, INK, MUTED, ORANGE, PAPER
from cclust_viz.story.names import spelled_out


class Bound(NamedTuple):
    """A bound that grows as n^n_power · Q^q_power, with the label and the style of its line."""

    label: str
    n_power: float
    q_power: float
    line: dict[str, object]
    lower: bool = False

    def holds(self, budget_power: float) -> bool:
        """Return whether the bound holds at this budget.

        A lower bound fails at Q = n², since an algorithm can then ask about every pair and work out OPT.
        """
        return not self.lower or budget_power < 2

    def power(self, budget_power: float) -> float:
        """Return the power of n that the bound equals when Q = n^budget_power."""
        return self.n_power + self.q_power * budget_power


USERM_BOUND = Bound(
    "USERM: OPT + O(n<sup>5/2</sup>/√Q)",
    n_power=2.5,
    q_power=-0.5,
    line={"color": USERM.mark.colour, "width": 5},
)
ACC_BOUND = Bound(
    "ACC: 3·OPT + O(n³/Q), apart from a log",
    n_power=3,
    q_power=-1,
    line={"color": ACC.mark.colour, "width": 3},
)
LOWER_BOUND = Bound(
    "Any algorithm, even if OPT = 0: OPT + Ω(n³/Q)",
    n_power=3,
    q_power=-1,
    line={"color": ORANGE, "width": 9, "dash": "14px,14px"},
    lower=True,
)
LOWER_BOUND_IF_OPT_IS_0 = Bound(
    "The poster's bound for OPT = 0: Ω(n²/√Q)",
    n_power=2,
    q_power=-0.5,
    line={"color": GREEN, "width": 4, "dash": "dot"},
    lower=True,
)
# The bounds in the order of drawing, each under the name of its column in the table.
_BOUNDS = {
    "userm_over_opt": USERM_BOUND,
    "lower_bound": LOWER_BOUND,
    "acc_over_3_opt": ACC_BOUND,
    "lower_bound_if_opt_is_0": LOWER_BOUND_IF_OPT_IS_0,
}
# The position, text and colour of the label on each region of the map.
_REGION_LABELS = (
    (1.75, 1.87, "Within reach<br>of USERM", MUTED),
    (1.86, 1.37, "The gap:<br>√(Q/n)", INK),
    (1.2, 1.13, "Out of reach on<br>the worst graph", MUTED),
)


def _power_of_n(power: float) -> str:
    """Return "n", or text such as "n^1.5"."""
    rounded = round(power, 6)
    return "n" if rounded == 1 else f"n^{rounded:g}"


def _power_axis(title: str) -> dict[str, object]:
    """Return an axis from n to n², whose coordinate is the power of n."""
    powers = [1, 1.25, 1.5, 1.75, 2]
    labels = ["n", *(f"n<sup>{power:g}</sup>" for power in powers[1:])]
    return {"title": {"text": title}, "tickvals": powers, "ticktext": labels, "range": [0.96, 2.04]}


def _map_figure(budget_power: float) -> go.Figure:
    """Draw every bound, shade the gap between USERM's and the lower bound, and mark the chosen budget."""
    ends = [1.0, 2.0]
    figure = plot([], _power_axis("Budget Q, for n nodes"), _power_axis("Excess cost, order of growth"))
    gap = [*map(USERM_BOUND.power, ends), LOWER_BOUND.power(2)]
    figure.add_scatter(x=[*ends, 2], y=gap, fill="toself", fillcolor=FAINT, mode="none", showlegend=False)
    for bound in _BOUNDS.values():
        heights = [bound.power(end) for end in ends]
        figure.add_scatter(x=ends, y=heights, name=bound.label, mode="lines", line=bound.line)
    ring = {"size": 17, "color": PAPER, "line": {"color": INK, "width": 2}}
    figure.add_scatter(
        x=[2], y=[LOWER_BOUND.power(2)], name="No lower bound at n²", mode="markers", marker=ring
    )

    marked = [bound.power(budget_power) for bound in (LOWER_BOUND, USERM_BOUND) if bound.holds(budget_power)]
    style = {"line": {"color": INK, "width": 3}, "marker": {"size": 13}, "showlegend": False}
    figure.add_scatter(x=[budget_power] * len(marked), y=marked, **style)
    figure.update_traces(hoverinfo="skip", cliponaxis=False)
    for x, y, text, colour in _REGION_LABELS:
        figure.add_annotation(x=x, y=y, text=text, showarrow=False, font={"color": colour})
    return figure


def _map_headline(budget_power: float) -> str:
    """Say what USERM's bound and the lower bound are at this budget, and how far apart they lie."""
    upper = USERM_BOUND.power(budget_power)
    lower = LOWER_BOUND.power(budget_power)
    opening = f"With Q = {_power_of_n(budget_power)} queries, USERM costs OPT + O({_power_of_n(upper)})."
    if not LOWER_BOUND.holds(budget_power):
        return (
            f"{opening} No lower bound holds here: an algorithm can ask about every pair, and work out OPT."
        )
    if upper > lower:
        gap = f"The gap is a factor of {_power_of_n(upper - lower)}."
    else:
        gap = "Here the bounds meet."
    return f"{opening} Any algorithm can be forced to cost OPT + Ω({_power_of_n(lower)}). {gap}"


def _map_table() -> pd.DataFrame:
    """Return each bound as a power of n, for budgets from n to n². A bound that fails leaves a blank."""
    powers = [1 + step / 20 for step in range(21)]
    columns = {
        name: [bound.power(power) if bound.holds(power) else None for power in powers]
        for name, bound in _BOUNDS.items()
    }
    return pd.DataFrame({"budget": powers, **columns}).round(6).add_suffix("_as_power_of_n")


def map_exhibit(budget_power: float) -> Exhibit:
    """Return the map, with the gap between the bounds marked at Q = n^budget_power."""
    note = (
        "OPT is the least possible cost. O(x) means at most a constant times x, and Ω(x) means at least a "
        "constant times x, on the worst graph for each budget. "
        "The lines have the forms on the poster of ACC's authors. Both lower bounds are proved for "
        "n ≤ Q ≤ n²/34, and the higher one holds even if OPT = 0. The two upper bounds are proved with a "
        "further logarithm. ACC, as it is specified here, needs that logarithm, "
        f"though up to {MAX_BOUNDED_NODES:,} nodes its bound is checked without one. "
        "USERM's bound holds with high probability, and the other bounds hold in expectation. "
        f"{spelled_out(ACC)} is fast, but its bound starts from 3·OPT. "
        f"The bound of {spelled_out(USERM)} starts from OPT, but USERM takes exponential time."
    )
    return Exhibit(_map_headline(budget_power), [], note, _map_figure(budget_power), _map_table())
