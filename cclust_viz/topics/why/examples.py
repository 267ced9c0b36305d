"""The example that each proof opens on, and what the visitor may change about it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from cclust_viz.graphs.gallery import GALLERY
from cclust_viz.mathematics import acc_losses
from cclust_viz.mathematics.triangles import MAX_EXACT_NODES
from cclust_viz.story.argument import Argument
from cclust_viz.story.scene import Scene
from cclust_viz.topics.why.guarantee import guarantee_argument
from cclust_viz.topics.why.knit import knit_argument
from cclust_viz.topics.why.logarithm import logarithm_argument
from cclust_viz.topics.why.lower import lower_argument
from cclust_viz.topics.why.misses import misses_argument
from cclust_viz.topics.why.queries import queries_argument
from cclust_viz.topics.why.rounds import rounds_argument
from cclust_viz.topics.why.sample import MAX_PLOTTED_NODES, sample_argument
from cclust_viz.topics.why.stop import stop_argument
from cclust_viz.topics.why.triangles import triangles_argument
from cclust_viz.topics.why.votes import votes_argument

_MOST_SIMULATED_NODES = 300  # Many runs are made while the class waits.
# A bound on lost edges says something only about a dense graph. This one still has samples that miss.
_ONE_LARGE = {"large": 1, "large_size": 12, "tiny": 4, "tiny_size": 2}


@dataclass(frozen=True)
class Example:
    """How a proof's example is built.

    `build` takes a graph if `graph` names one of the gallery, which is made with `parameters`. The visitor
    may choose another of up to `most_nodes` nodes. It also takes `alpha` and `seed` if these are not None.
    """

    build: Callable[..., Argument]
    graph: str = ""
    parameters: Mapping[str, float] = field(default_factory=dict)
    most_nodes: int = _MOST_SIMULATED_NODES
    alpha: float | None = None
    seed: int | None = None

    def opening(self) -> Argument:
        """Build the proof with the example that its section opens on."""
        settings: dict[str, Any] = {"alpha": self.alpha, "seed": self.seed}
        if self.graph:
            settings["graph"] = GALLERY[self.graph].build(**self.parameters)
        return self.build(**{name: value for name, value in settings.items() if value is not None})


EXAMPLES = {
    "triangles": Example(triangles_argument, "six-nodes", most_nodes=MAX_EXACT_NODES),
    "rounds": Example(rounds_argument, "few-large", _ONE_LARGE),
    "misses": Example(misses_argument, "few-large", _ONE_LARGE, alpha=0.75),
    "stop": Example(stop_argument, "few-large", _ONE_LARGE, alpha=0.75),
    "guarantee": Example(guarantee_argument, "five-nodes", most_nodes=acc_losses.MAX_NODES, alpha=0.5),
    "logarithm": Example(logarithm_argument),
    "queries": Example(queries_argument, "few-large", {**_ONE_LARGE, "large_size": 8, "tiny": 6}, alpha=0.5),
    "knit": Example(knit_argument, alpha=0.5),
    "votes": Example(votes_argument, seed=0),
    "sample": Example(
        sample_argument, "planted", {"n": 8, "clusters": 2, "noise": 0.3}, MAX_PLOTTED_NODES, seed=0
    ),
    "lower": Example(lower_argument),
}


def proof_scene(name: str, **settings: Any) -> Scene:
    """Return the player's scene of a proof, with its example built from these settings."""
    return EXAMPLES[name].build(**settings).scene()
