"""Mount the player. It gets its scene once, and stepping never comes back to the server."""

import re
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Any

from cclust_viz.algorithms.settings import Settings
from cclust_viz.errors import InputError, quoted
from cclust_viz.export.packed_scene import PackedScene
from cclust_viz.story.race import pivot_scene
from cclust_viz.story.scene import Scene
from cclust_viz.ui.address import Address
from cclust_viz.ui.component import mount
from cclust_viz.ui.downloads import File, offer_files
from cclust_viz.ui.jobs import in_background
from cclust_viz.ui.picker import Picked

_SWITCHES = {"view": ("graph", "matrix"), "show": ("truth", "asked"), "predict": ("on", "off")}


def _checked_mistake(text: str) -> str:
    if not re.fullmatch(r"([1-3]:)?[0-9]{1,4}-[0-9]{1,4}", text):
        raise InputError(f"mistake must be two node numbers, such as 3-7, not {quoted(text)}.")
    return text


def ready_scene(key: Hashable, build: Callable[[], Scene], slow: bool = False) -> PackedScene | None:
    """Built by a worker, so `build` must be picklable, and cached under `key`. None while under way."""
    built = in_background(
        "scene", ("scene", key), lambda: [partial(PackedScene.of, build)], "Preparing the player", slow
    )
    return built[0] if built else None


def ready_race(picked: Picked, settings: Sequence[Settings]) -> PackedScene | None:
    """The scene of one to three pivot runs."""
    texts = picked.title, picked.watch, picked.credit
    key = (picked.graph.fingerprint, *settings, texts)
    return ready_scene(key, partial(pivot_scene, picked.graph, settings, *texts), slow=picked.graph.is_large)


def show_player(
    address: Address,
    scene: PackedScene,
    reserved: int = 160,
    compact: bool = False,
    start_at_end: bool = False,
    on_steer: Callable[[Any], None] | None = None,
) -> None:
    """One player a page. It is as high as the window, less `reserved` pixels for what stands above it.

    A compact player has no switches. With `on_steer` it offers “What if”, and sends the round and node.
    """
    last = scene.steps - 1
    address.read_number("step", 0, last, 0, publish=False)
    address.read("mistake", _checked_mistake, "", publish=False)
    for name, options in _SWITCHES.items():
        if choice := address.read_choice(name, options, "", publish=False):
            address.pin({name: choice})
    address.scene = scene.key
    data = {
        "key": scene.key,
        "page": address.page,
        "link": address.take_linked_place(),
        "firstStep": last if start_at_end else 0,
        "reserved": reserved,
        "compact": compact,
        "steerable": bool(on_steer),
    }
    mount("player", data, "player", on_steer, packed={"scene": scene.packed})


def offer_offline_player(scene: PackedScene, title: str) -> None:
    page = File("Offline player (HTML)", "cclust-player.html", partial(scene.offline_html, title))
    offer_files("player", (scene.key, title), [page])
