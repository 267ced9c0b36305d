"""One map of the upper and lower bounds. They have no constants, so both axes count powers of n."""

from typing import NamedTuple

import pandas as pd
import plotly.graph_objects as go

from cclust_viz.views.exhibit import Exhibit
from cclust_viz.views.style import ALGORITHM_MARKS, FAINT, GREEN, INK, MUTED, ORANGE


class Bound(NamedTuple):
    """Grows as n^n_power · Q^q_power."""

    label: str
    n_power: float
    q_power: float
    line: dict[str, object]

    def power(self, budget_power: float) -> float:
        """Of n, when Q = n^budget_power."""
        return self.n_power + self.q_power * budget_power


_PURPLE, _BLUE = ALGORITHM_MARKS["userm"].colour, ALGORITHM_MARKS["acc"].colour
USERM = Bound("USERM: OPT + O(n<sup>5/2</sup>/√Q)", 2.5, -0.5, {"color": _PURPLE, "width": 5})
ACC = Bound("ACC: 3·OPT + O(n³/Q)", 3, -1, {"color": _BLUE, "width": 3})
LOWER = Bound("Any algorithm: OPT + Ω(n³/Q)", 3, -1, {"color": ORANGE, "width": 9, "dash": "14px,14px"})
PERFECT = Bound("Any, even if OPT = 0: Ω(n²/√Q)", 2, -0.5, {"color": GREEN, "width": 4, "dash": "dot"})
_BOUNDS = (USERM, LOWER, ACC, PERFECT)


def _in_words(power: float) -> str:
    return "n" if round(power, 6) == 1 else f"n^{round(power, 6):g}"


def _power_axis(title: str) -> dict[str, object]:
    powers = [1, 1.25, 1.5, 1.75, 2]
    labels = ["n", *(f"n<sup>{power:g}</sup>" for power in powers[1:])]
    return {"title": {"text": title}, "tickvals": powers, "ticktext": labels, "range": [0.96, 2.04]}


def map_exhibit(budget_power: float) -> Exhibit:
    """The map, with the gap marked at Q = n^budget_power."""
    ends = [1.0, 2.0]
    layout = {
        "xaxis": _power_axis("Budget Q, for n nodes"),
        "yaxis": _power_axis("Excess cost, order of growth"),
    }
    figure = go.Figure(layout=layout)
    gap = [*map(USERM.power, ends), LOWER.power(2)]
    figure.add_scatter(x=[*ends, 2], y=gap, fill="toself", fillcolor=FAINT, mode="none", showlegend=False)
    for bound in _BOUNDS:
        figure.add_scatter(
            x=ends, y=[*map(bound.power, ends)], name=bound.label, mode="lines", line=bound.line
        )
    above, below = USERM.power(budget_power), LOWER.power(budget_power)
    figure.add_scatter(
        x=[budget_power] * 2,
        y=[below, above],
        line={"color": INK, "width": 3},
        marker={"size": 13},
        showlegend=False,
    )
    figure.update_traces(hoverinfo="skip")
    for x, y, text in (
        (1.75, 1.87, "Within reach<br>of USERM"),
        (1.86, 1.37, "The gap:<br>√(Q/n)"),
        (1.2, 1.13, "Out of reach on<br>the worst graph"),
    ):
        figure.add_annotation(x=x, y=y, text=text, showarrow=False, font={"color": INK if x > 1.8 else MUTED})

    headline = (
        f"With Q = {_in_words(budget_power)} questions, USERM ends O({_in_words(above)}) above OPT, and any "
        f"algorithm can be forced Ω({_in_words(below)}) above it: "
        + (f"a gap of {_in_words(above - below)} remains." if above > below else "the bounds meet.")
    )
    note = (
        "O(·) is at most and Ω(·) at least that order of growth, on the worst graph for each budget. USERM's "
        "bound holds with high probability, the others on average. ACC has the lower bound's order, and is "
        "fast, but counts its excess from 3·OPT; USERM counts from OPT, and takes exponential time. "
        "The lower bounds need Q well below n²."
    )
    powers = [1 + step / 20 for step in range(21)]
    names = ("userm_over_opt", "lower_bound", "acc_over_3_opt", "lower_bound_if_opt_is_0")
    columns = {name: [*map(bound.power, powers)] for name, bound in zip(names, _BOUNDS, strict=True)}
    table = pd.DataFrame({"budget": powers, **columns}).round(6).add_suffix("_as_power_of_n")
    return Exhibit(headline, [], note, figure, table)
