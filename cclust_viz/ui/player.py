"""Show the player, which steps through a run in the browser.

A scene holds all the steps of a run or a race. The player gets it once, so stepping needs no server.
"""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from cclust_viz.algorithms.algorithm import Settings
from cclust_viz.errors import InputError, quoted
from cclust_viz.export.offline import offline_html
from cclust_viz.graphs.graph import Graph
from cclust_viz.story.assemble import scene_for, with_optimum
from cclust_viz.story.scene import PackedScene
from cclust_viz.story.steps import check_playable
from cclust_viz.ui.address import Address
from cclust_viz.ui.component import mount
from cclust_viz.ui.downloads import File, offer_files
from cclust_viz.ui.jobs import in_background
from cclust_viz.ui.picker import Picked

_SWITCHES = {
    "view": ("graph", "matrix"),
    "show": ("truth", "asked"),
    "predict": ("on", "off"),
    "question": ("on", "off"),
    "records": ("on", "off"),
}


def _checked_mistake(text: str) -> str:
    """Return the address value `mistake`, after checking that it has the form 3-7 or 2:3-7."""
    if not re.fullmatch(r"([1-3]:)?[0-9]{1,4}-[0-9]{1,4}", text):
        raise InputError(f"mistake must be two node numbers, such as 3-7, not {quoted(text)}.")
    return text


def ready_scene(
    graph: Graph,
    settings: Sequence[Settings],
    picked: Picked | None = None,
    slow: bool = False,
    optimum: bool = False,
) -> PackedScene | None:
    """Return the scene of one run or of a race, or None while a worker is making it.

    It has the title of the graph that was `picked`. With `optimum`, it also compares the run with OPT.
    """
    check_playable(graph)
    about = (picked.title, picked.credit, picked.watch) if picked else ()
    build = partial(scene_for, graph, settings, *about)
    if optimum:
        build = partial(with_optimum, build)
    task = partial(PackedScene.of, build)
    return in_background("scene", task, "Preparing the player", slow or graph.is_large)


def player_data(scene: PackedScene, page: str, reserved: int = 160, compact: bool = False) -> dict[str, Any]:
    """Return the player's options that the app and the course site have in common."""
    return {"key": scene.fingerprint, "page": page, "reserved": reserved, "compact": compact, "firstStep": 0}


def show_player(
    address: Address,
    scene: PackedScene,
    reserved: int = 160,
    compact: bool = False,
    start_at_end: bool = False,
    on_steer: Callable[[Any], None] | None = None,
    later_steps: int = 0,
) -> None:
    """Show a scene in the player. A page can have only one player.

    It is as high as the window, less `reserved` pixels for what stands above it. A `compact` player has no
    switches. With `on_steer` it has a “What if” button, and calls `on_steer` with the round and the node.
    After a race's verdict come `later_steps` more steps, which the page gives to `player/many-seeds`.
    """
    last = scene.steps - 1
    address.last_step = last + scene.has_verdict + later_steps
    address.read_number("step", 0, address.last_step, 0, publish=False)
    address.read("mistake", _checked_mistake, "", publish=False)
    for name, options in _SWITCHES.items():
        if choice := address.read_choice(name, options, "", publish=False):
            address.pin({name: choice})
    address.scene = scene.fingerprint
    address.packed_scene = scene.packed
    data = player_data(scene, address.page, reserved, compact)
    data |= {
        "link": address.take_linked_place(),
        "steerable": bool(on_steer),
        "firstStep": last if start_at_end else 0,
        "laterSteps": later_steps,
    }
    mount("player/player", data, "player", on_steer, scene=scene.packed)


def offer_offline_player(scene: PackedScene, title: str) -> None:
    """Draw the button that downloads this scene as an HTML file, which plays without a server."""
    file = File("Offline player (HTML)", "cclust-player.html", partial(offline_html, scene, title))
    offer_files("player", [file])
