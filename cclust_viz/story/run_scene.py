"""The scene of a run of any algorithm."""

import math
from collections.abc import Sequence

from cclust_viz.algorithms.settings import Settings
from cclust_viz.graphs.gallery import GALLERY
from cclust_viz.graphs.graph import Graph
from cclust_viz.runs.run import Follower, Run
from cclust_viz.story.acr_scene import AcrStory, acr_scene
from cclust_viz.story.pivot_lane import pivot_lane
from cclust_viz.story.scene import Scene, check_playable, make_scene
from cclust_viz.story.userm_scene import userm_scene


def scene_of(run: Run, title: str = "", credit: str = "") -> Scene:
    check_playable(run.graph)
    if run.algorithm == "acr":
        return acr_scene(run, title, credit)
    if run.algorithm == "userm":
        return userm_scene(run, title, credit)
    return make_scene(run.graph, [pivot_lane(run)], title, credit)


def run_and_scene(
    graph: Graph, settings: Settings, title: str = "", credit: str = "", followers: Sequence[Follower] = ()
) -> tuple[Run, Scene]:
    """In one pass of the algorithm. Of runs that the player takes, only ACR's can be too long to keep."""
    check_playable(graph)
    if settings.algorithm == "acr":
        story = AcrStory(graph, settings)
        run = Run(graph, settings, [story.follow, *followers])
        return run, story.scene(run, title, credit)
    run = Run(graph, settings, followers, room=math.inf)
    return run, scene_of(run, title, credit)


def scene_for(graph: Graph, settings: Settings, title: str = "", credit: str = "") -> Scene:
    """Runs the algorithm too, so that a worker can do all of it."""
    return run_and_scene(graph, settings, title, credit)[1]


def load_drawing_libraries() -> None:
    """Make one small scene, so that a worker's first real one does not wait for imports."""
    graph = GALLERY["florentine"].build()
    scene_for(graph, Settings.checked(graph.n))
