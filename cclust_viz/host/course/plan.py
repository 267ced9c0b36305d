"""What the course site holds: settings worked out ahead, and the lecturer's own runs."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import product
from pathlib import Path

from cclust_viz.algorithms.catalogue import pivot_titles
from cclust_viz.errors import InputError, quoted
from cclust_viz.exercises.catalogue import KINDS
from cclust_viz.graphs.gallery import GALLERY
from cclust_viz.graphs.graph import Graph
from cclust_viz.host.course.schedule import PageTask
from cclust_viz.host.course.views import SITE_PAGES, Part, Values, View, address_of, explore, view_of
from cclust_viz.story.assemble import scene_for, with_optimum
from cclust_viz.story.scene import PackedScene
from cclust_viz.topics.compare.controls import PRESETS
from cclust_viz.topics.lesson.text import sections as lesson_sections
from cclust_viz.topics.limits.sections import SECTIONS as LIMITS
from cclust_viz.topics.practice.sections import FIRST_SEED
from cclust_viz.topics.recovery.sections import SECTIONS as RECOVERY
from cclust_viz.topics.tradeoff.sections import SECTIONS as TRADEOFF
from cclust_viz.topics.why.sections import SECTIONS as WHY
from cclust_viz.ui.address import Widget
from cclust_viz.ui.page_values import as_text
from cclust_viz.ui.player import player_data
from cclust_viz.ui.run_controls import OPENING_GRAPH
from cclust_viz.user_code.choice import settings_for

SECTIONS = {
    "lesson": lesson_sections(),
    "why": WHY,
    "tradeoff": TRADEOFF,
    "recovery": RECOVERY,
    "limits": LIMITS,
}
OPENINGS = {"step": {"graph": OPENING_GRAPH}}  # What a page shows if its address holds no value at all.

# The controls that make a section's point. The site has every combination of values within a group.
_VARIED = {
    ("lesson", "questions"): [["size"]],
    ("lesson", "limits"): [["budget"]],
    ("tradeoff", "alpha"): [["view", "alpha"]],
    ("tradeoff", "growth"): [["family"]],
    ("recovery", "knit"): [["flaw"]],
    ("recovery", "nearest"): [["alpha"]],
    ("limits", "cliques"): [["part"]],
    ("limits", "attachments"): [["part"]],
    ("limits", "map"): [["power"]],
}
_MOST_NODES = 100  # The site's page “Step through” has the gallery's graphs up to this size.
_MORE_RUN_SEEDS = range(1, 5)  # It has each run with these seeds, besides the default seed 0.
PRACTICE_SEEDS = range(FIRST_SEED, FIRST_SEED + 12)


def is_link(text: str) -> bool:
    """Return whether the text is a link of the app, whole or like /step?seed=1, and not a file's path."""
    return bool(re.match(r"https?://|/\w*\?", text))


def linked(link: str) -> list[View]:
    """Return a list that holds the view of one link. Raise InputError if the site cannot show it."""
    page, query = address_of(link)
    refusal = InputError(f"{quoted(link, 80)} is not a link to a page that the site has.")
    if page not in SITE_PAGES:
        raise refusal
    try:
        view = view_of(page, query)
    except InputError as error:
        advice = " Add the graph's file instead." if "own" in query else ""
        raise InputError(f"{quoted(link, 80)}: {error}{advice}") from None
    if view.parts is None:
        raise refusal
    return [view]


def own_runs(file: str, graph: Graph) -> list[View]:
    """Return a view of each pivot algorithm on a lecturer's graph, which may be too large for a link."""
    views = []
    name = Path(file).name
    for algorithm in pivot_titles():
        build = partial(scene_for, graph, [settings_for(graph.n, algorithm)], name)
        scene = PackedScene.of(partial(with_optimum, build))
        widgets = {
            "graph": Widget("menu", "Graph", {name: name}, resets=()),
            "algorithm": Widget("buttons", "Algorithm", pivot_titles(), resets=()),
        }
        controls = [{"control": each.kind, "name": key, "label": each.label} for key, each in widgets.items()]
        player = {
            "module": "player/player",
            "data": player_data(scene, "step"),
            "packed": {"scene": scene.packed},
        }
        parts: list[Part] = [{"parts": controls, "across": True, "key": "cc-settings"}, player]
        views.append(View("step", {"graph": name, "algorithm": algorithm}, parts, widgets))
    return views


def _exploring(page: str, query: Values, varied: Sequence[Sequence[str]] = ()) -> PageTask:
    """Return the task that makes the view at this address, and the views that `varied` leads to."""
    return PageTask(page, query.get("section", ""), partial(explore, page, query, varied))


def _practice_views(kind: str) -> list[View]:
    """Return the view of each practice instance of one kind that the site holds."""
    return [view_of("practice", {"exercise": kind, "seed": str(seed)}) for seed in PRACTICE_SEEDS]


def course_tasks() -> list[PageTask]:
    """Return the tasks that make the standard views. The first view of a page gives its defaults."""
    small = [name for name, entry in GALLERY.items() if entry.build().n <= _MOST_NODES]
    tasks = [
        _exploring(page, {"section": section}, _VARIED.get((page, section), []))
        for page, sections in SECTIONS.items()
        for section in sections
    ]
    tasks.append(_exploring("notes", {}))
    tasks += [_exploring("lesson", {"guess": guess}) for guess in ("same", "different")]
    # A link that names no graph shows the first of these, as in the app.
    for name in ("planted", OPENING_GRAPH):
        tasks.append(_exploring("step", {"graph": name}, [["algorithm"], ["alpha"]]))
    tasks += [_exploring("step", {"graph": name}, [["algorithm"]]) for name in small]
    for name, seed in product(small, _MORE_RUN_SEEDS):
        tasks.append(_exploring("step", {"graph": name, "seed": str(seed)}, [["algorithm"]]))
    tasks += [PageTask("practice", "", partial(_practice_views, kind)) for kind in KINDS]
    tasks.append(_exploring("compare", {}, [["alpha"]]))
    for preset in PRESETS.values():
        tasks.append(_exploring("compare", {name: as_text(value) for name, value in preset.items()}))
    for section in lesson_sections().values():  # These are the lesson's “Go deeper” links.
        if section.page in SITE_PAGES:
            tasks.append(_exploring(section.page, dict(section.address)))
    return tasks
