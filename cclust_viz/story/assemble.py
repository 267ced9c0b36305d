"""The functions that turn runs of any algorithm into a scene for the player."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from cclust_viz.algorithms.algorithm import Settings
from cclust_viz.cache import remember
from cclust_viz.graphs.gallery import Watch
from cclust_viz.graphs.graph import Graph
from cclust_viz.runs.optimum import quick_bracket
from cclust_viz.runs.run import ScoredRun, Trace
from cclust_viz.story.fit import FitStory
from cclust_viz.story.queries import QueriesStory
from cclust_viz.story.race import race_of
from cclust_viz.story.rounds import RoundsStory
from cclust_viz.story.scene import Scene, make_scene
from cclust_viz.story.steps import Lane, Story
from cclust_viz.story.votes import VotesStory

_STORIES = {"rounds": RoundsStory, "votes": VotesStory, "fit": FitStory, "queries": QueriesStory}


def story_for(graph: Graph, settings: Settings) -> Story:
    """Return a new story of the kind that suits the algorithm."""
    return _STORIES[settings.algorithm.story](graph, settings)


def _replayed(story: Story, run: Trace) -> Lane:
    """Give a finished run's events to a story, and return the steps that it makes of them."""
    for event in run.iter_events():
        story.follow(event)
    return story.lane(run)


def lane_of(run: ScoredRun) -> Lane:
    """Return the player's steps for a finished run."""
    return _replayed(story_for(run.graph, run.settings), run)


def unscored_scene(run: Trace, known: Graph, title: str) -> Scene:
    """Return the scene of a run whose whole graph is unknown. `known` holds the pairs answered +."""
    lane = _replayed(QueriesStory(known, run.settings), run)
    return replace(make_scene(known, [lane], title), unscored=True)


def scene_of(run: ScoredRun, title: str = "", credit: str = "") -> Scene:
    """Return the scene of one finished run."""
    return make_scene(run.graph, [lane_of(run)], title, credit)


def with_optimum(build: Callable[[], Scene]) -> Scene:
    """Build a scene, and add the bounds on OPT. A large graph gets none, since they would take too long."""
    scene = build()
    graph = scene.graph
    if graph.is_large:
        return scene
    bounds = remember(("OPT", graph.fingerprint), lambda: quick_bracket(graph).ends[:2])
    return replace(scene, optimum=bounds)


def scene_for(
    graph: Graph, settings: Sequence[Settings], title: str = "", credit: str = "", watch: Watch | None = None
) -> Scene:
    """Make one run, or a race of several, and return the scene. A worker can do all of this."""
    stories = [story_for(graph, run_settings) for run_settings in settings]
    lanes = []
    for story in stories:
        run = ScoredRun(graph, story.settings, [story.follow])
        lanes.append(story.lane(run))
    if len(lanes) > 1:
        scene = make_scene(graph, lanes, title, credit)
        return replace(scene, race=race_of(graph, settings, lanes, scene.frames))
    what_to_watch = watch.under(settings[0]) if watch else None
    if what_to_watch:
        steps = lanes[0].steps
        steps[0] = replace(steps[0], sentence=f"{steps[0].sentence} {what_to_watch}")
    return make_scene(graph, lanes, title, credit)
