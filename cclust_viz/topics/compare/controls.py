"""The controls of the compare page: the prepared examples, and the settings of each lane.

A race runs two or three algorithms side by side, and each of them has a lane.
"""

from typing import Any

import streamlit as st

from cclust_viz.algorithms.algorithm import Algorithm, Settings
from cclust_viz.ui.address import Address
from cclust_viz.ui.run_controls import budget_box, stop_test_for, titles
from cclust_viz.user_code.files import menu_algorithms

# The name of each lane in the page's address, and the algorithm that it runs by default.
_LANES = {"a": "acc", "b": "access", "c": "none"}
_LANE_OPTIONS = [f"{lane}_{option}" for lane in _LANES for option in ("alpha", "stop_test", "budget")]
_PRESET_KEY = "compare:preset"

# A preset is a prepared example, given by the values that it puts in the page's address.
FEW_LARGE = {"large": 1, "large_size": 16, "tiny": 14, "tiny_size": 2}
_THREE_CLIQUES = {"graph": "planted", "n": 30, "clusters": 3, "noise": 0, "graph_seed": 0}
_RACE = {"alpha": 0.75, "a": "acc", "b": "access", "b_stop_test": "careful", "c": "none"}
PRESETS: dict[str, dict[str, object]] = {
    "ACCESS saves a lot": {"graph": "few-large", **FEW_LARGE, **_RACE},
    "ACCESS saves nothing": {**_THREE_CLIQUES, **_RACE},
    "The light test stops too soon": {**_THREE_CLIQUES, **_RACE, "c": "access", "c_stop_test": "light"},
}


def _matching_preset(address: Address) -> str | None:
    """Return the title of the preset that the address matches, whatever its seed and number of runs."""
    current = {name: value for name, value in address.published.items() if name not in ("seed", "runs")}
    for title, preset in PRESETS.items():
        if current == {name: str(value) for name, value in preset.items()}:
            return title
    return None


def preset_menu(address: Address) -> None:
    """Show the menu of prepared examples.

    Call this after the other widgets, since the menu selects the example that matches their values, if any.
    """
    st.session_state[_PRESET_KEY] = _matching_preset(address)

    def apply_preset() -> None:
        if title := st.session_state[_PRESET_KEY]:
            cleared = dict.fromkeys([*_LANE_OPTIONS, "seed"])
            address.set(**(cleared | PRESETS[title]))

    address.leads[_PRESET_KEY] = PRESETS
    style: dict[str, Any] = {"placeholder": "Your own", "filter_mode": None, "width": 250}
    st.selectbox("Example", PRESETS, key=_PRESET_KEY, on_change=apply_preset, **style)


def uses_shared_alpha(address: Address) -> bool:
    """Return whether some lane takes its α from the slider."""
    algorithms = menu_algorithms()
    for lane, default in _LANES.items():
        name = address.read_choice(lane, [*algorithms, default], default, publish=False)
        if name != "none" and "alpha" in algorithms[name].options:
            own_alpha = address.read_number(f"{lane}_alpha", 0.0, 1.0, None, publish=False)
            if own_alpha is None:
                return True
    return False


def race_settings(address: Address, n: int, shared_alpha: float, seed: int) -> list[Settings]:
    """Show the controls of every lane, and return the settings of the lanes that have an algorithm."""
    settings: list[Settings] = []
    algorithms = menu_algorithms()
    with st.popover("Who races"):
        for (lane, default), column in zip(_LANES.items(), st.columns(3), strict=True):
            with column:
                options = titles(algorithms)
                if default == "none":
                    options = {"none": "Nobody", **options}
                algorithm = address.menu(lane, f"Player {len(settings) + 1}", options, default)
                if algorithm != "none":
                    settings.append(
                        _lane_settings(address, lane, n, algorithms[algorithm], shared_alpha, seed)
                    )
    return settings


def _lane_settings(
    address: Address, lane: str, n: int, algorithm: Algorithm, shared_alpha: float, seed: int
) -> Settings:
    """Show the options of one lane's algorithm, and return its settings."""
    own_alpha = None
    if "alpha" in algorithm.options:
        own_alpha = address.number(
            f"{lane}_alpha", "Its own α", 0.0, 1.0, None, step=0.05, placeholder="As on the slider"
        )
    budget = budget_box(address, f"{lane}_budget")
    stop_test = stop_test_for(address, algorithm, f"{lane}_stop_test")
    alpha = shared_alpha if own_alpha is None else own_alpha
    return algorithm.settings(n, alpha=alpha, seed=seed, budget=budget, stop_test=stop_test)
