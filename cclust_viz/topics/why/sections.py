"""The proofs, each with its example on the visitor's graph if it can take that one."""

from functools import partial
from typing import Any

from streamlit.delta_generator import DeltaGenerator

from cclust_viz.errors import InputError
from cclust_viz.graphs.files.pairs import describe
from cclust_viz.graphs.graph import Graph
from cclust_viz.proofs.proof import ORDER, proof_of
from cclust_viz.story.scene import PackedScene
from cclust_viz.topics.why.examples import EXAMPLES, Example, proof_scene
from cclust_viz.topics.why.notes import packed_notes
from cclust_viz.ui.address import Address
from cclust_viz.ui.component import mount
from cclust_viz.ui.jobs import from_worker, in_background
from cclust_viz.ui.picker import Picked, pick_graph
from cclust_viz.ui.player import show_player
from cclust_viz.ui.run_controls import alpha_slider
from cclust_viz.ui.sections import Sections

_FEWEST_NODES = 3


def _pick(address: Address, example: Example) -> Picked:
    """Let the visitor pick a graph, and refuse one that this example cannot take."""
    most = example.most_nodes

    def check(graph: Graph) -> None:
        if not (_FEWEST_NODES <= graph.n <= most and graph.m):
            takes = f"This proof's example takes {_FEWEST_NODES} to {most} nodes with a similar pair"
            raise InputError(f"{takes}, and this graph has {describe(graph)}.")

    note = f"This proof's example takes up to {most} nodes."
    return pick_graph(address, example.graph, example.parameters, check=check, note=note)


def show_proof(name: str, address: Address, controls: DeltaGenerator) -> None:
    """Show one proof in the player, with the controls of its example."""
    example = EXAMPLES[name]
    settings: dict[str, Any] = {}
    suggested_alpha = example.alpha
    with controls:
        if example.graph:
            picked = _pick(address, example)
            settings["graph"] = picked.graph
            if picked.name != example.graph:
                suggested_alpha = picked.alpha
        if example.alpha is not None and suggested_alpha is not None:
            settings["alpha"] = alpha_slider(address, suggested_alpha)
        if example.seed is not None:
            settings["seed"] = address.seed(example.seed, width=130)
    build = partial(PackedScene.of, partial(proof_scene, name, **settings))
    if scene := in_background("scene", build, "Working the example out", slow=True):
        show_player(address, scene, compact=True)


def show_notes() -> None:
    """Show the lecture notes, which are the same for every visitor."""
    mount(
        "notes/notes", {}, "notes", notes=from_worker("notes", packed_notes, "Setting the notes", slow=True)
    )


SECTIONS: Sections = {
    name: (f"{number}. {proof_of(name).title}", partial(show_proof, name))
    for number, name in enumerate(ORDER, 1)
}
