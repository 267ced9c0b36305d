"""Work out what the stops of a lecture show, by running the pages that they link to.

A stop with a link has one *screen* for each view that the clicker goes through.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from cclust_viz.errors import InputError, quoted
from cclust_viz.host.course.schedule import PageTask, results_of
from cclust_viz.host.course.views import SITE_PAGES, Values, View, address_of, view_of
from cclust_viz.story.scene import frame_of_mistake
from cclust_viz.topics.lectures.lecture import Lecture, Stop, fault_at, read_lecture, step_ranges
from cclust_viz.ui.navigation import PAGES
from cclust_viz.ui.page_values import PLAYER_PLACE

# A link may hold these values although its page does not use them: KwikCluster has no α, for example.
_HARMLESS = ("alpha", "embed", *PLAYER_PLACE)
_NO_STOP = ("notes", "lectures")
_ONLY_IN_THE_APP = PAGES.keys() - {*SITE_PAGES, *_NO_STOP}
_RUN_PAGES = ("step", "compare")
_MORE_SEEDS = 2  # The site holds so many further seeds for each run of a lecture.


@dataclass(frozen=True)
class Screen:
    """A view, with the steps of its player that the clicker goes through."""

    view: View
    steps: list[int] | None  # None stands for all the steps.
    place: Values  # Where the link puts the player, and its switches.

    @property
    def is_recorded(self) -> bool:
        """Whether the view can be shown without the running app."""
        return self.view.parts is not None


class RecordedStop(NamedTuple):
    """The screens of a stop, and all the views that the site must hold for it."""

    screens: Sequence[Screen] = ()
    views: Sequence[View] = ()


class RecordedLecture(NamedTuple):
    """A lecture, with what each of its stops shows."""

    lecture: Lecture
    stops: Sequence[RecordedStop]


def _linked_place(view: View, query: Values) -> Values:
    """Return where a link puts the player of its view."""
    if view.last_step is None:
        return {}
    place = {name: query[name].lower() for name in PLAYER_PLACE if name in query}
    if "step" in place:
        place["step"] = str(int(float(place["step"])))
    if "mistake" in place:
        frame = frame_of_mistake(view.packed_scene, place["mistake"])
        if frame is None:
            raise InputError(f"This run does not make the mistake {place['mistake']}.")
        place["step"] = str(frame)
    return place


def _chosen_steps(view: View, text: str, place: Values) -> list[int] | None:
    """Return the steps that a stop's list names. Without a list, they run from the link's step to the end."""
    end = view.last_step
    if end is None:
        if text not in ("", "0"):
            raise InputError("This page has no player, so it has no steps to list.")
        return None
    if not text:
        return list(range(int(place["step"]), end + 1)) if "step" in place else None
    steps: set[int] = set()
    for ends in step_ranges(text):
        first, last = (end if step is None else step for step in ends)
        if max(first, last) > end:
            raise InputError(f"There is no step {max(first, last)}. The last step of this link is {end}.")
        steps.update(range(first, last + 1))
    return sorted(steps)


def screens_of(link: str, steps: str) -> list[Screen]:
    """Return the screens of a stop. Raise InputError if its link or its steps cannot be shown.

    A stop without a list of `steps` goes on through the later views of its section.
    """
    page, query = address_of(link)
    if page in _NO_STOP:
        raise InputError(f"A stop cannot show the page {quoted(page)}. For a proof, link to the page Why.")
    view = view_of(page, query)
    for name in query:
        if name not in (*view.values, *view.widgets, *_HARMLESS):
            raise InputError(f"This page has no setting called {quoted(name)}. Take the link from Copy link.")
    place = _linked_place(view, query)
    screens = [Screen(view, _chosen_steps(view, steps, place), place)]
    while view.next_view and not steps:
        view = view_of(page, {**view.values, **view.next_view})
        screens.append(Screen(view, None, {}))
    return screens


def screens_json(link: str, steps: str) -> str:
    """Return the screens of a stop, as assets/lecture/stops.js reads them from the app."""
    described = [
        {
            "page": screen.view.page,
            "values": screen.view.values,
            "parts": screen.view.parts,
            "widgets": {name: asdict(widget) for name, widget in screen.view.widgets.items()},
            "steps": screen.steps,
            "place": screen.place,
        }
        for screen in screens_of(link, steps)
    ]
    return json.dumps(described)


def lecture_outline(lecture: Lecture) -> dict[str, Any]:
    """Return what the class may see of a lecture, for assets/lecture/lecture.js."""
    stops = [
        {"title": stop.title, "slide": stop.slide, "link": stop.link, "steps": stop.steps}
        for stop in lecture.stops
    ]
    return {"title": lecture.title, "stops": stops}


def _with_other_seeds(view: View) -> list[View]:
    """Return the views of a run with a few nearby seeds, for a lecturer who teaches from the site."""
    if view.page not in _RUN_PAGES or "steer" in view.values:
        return []
    seed = int(float(view.values["seed"]))
    first_seed = max(0, seed - _MORE_SEEDS)
    seeds = [other for other in range(first_seed, first_seed + _MORE_SEEDS + 1) if other != seed]
    return [view_of(view.page, {**view.values, "seed": str(other)}) for other in seeds]


def _recorded(stop: Stop, for_site: bool) -> RecordedStop | str:
    """Record one stop, or else return what is wrong with it, so that all faults can be reported together."""
    if not stop.link:
        return RecordedStop()
    try:
        page, _ = address_of(stop.link)
        if for_site and page in _ONLY_IN_THE_APP:
            return RecordedStop([Screen(View(page, {}, None, {}), None, {})])
        screens = screens_of(stop.link, stop.steps)
        views = [screen.view for screen in screens if screen.is_recorded]
        if for_site and views:
            views += _with_other_seeds(views[0])
    except InputError as error:
        return str(error)
    return RecordedStop(screens, views)


def _task_for(stop: Stop, for_site: bool) -> PageTask:
    """Return the task that records a stop. If the link cannot be read, the task will say so."""
    work = partial(_recorded, stop, for_site)
    try:
        page, query = address_of(stop.link)
    except InputError:
        return PageTask("", "", work)
    return PageTask(page, query.get("section", ""), work)


class Recording:
    """The work of running every link in some lectures. Do its `tasks`, and give their results to `finish`."""

    def __init__(self, files: Mapping[str, Path], for_site: bool) -> None:
        self._files = files
        self._lectures = {name: read_lecture(path) for name, path in files.items()}
        self._stops = [(name, stop) for name, lecture in self._lectures.items() for stop in lecture.stops]
        self.tasks = [_task_for(stop, for_site) for _, stop in self._stops]

    def finish(self, outcomes: Sequence[RecordedStop | str]) -> dict[str, RecordedLecture]:
        """Return the lectures with what they show. Raise InputError with the line of each bad link."""
        recorded: dict[str, list[RecordedStop]] = {name: [] for name in self._lectures}
        faults = []
        for (name, stop), outcome in zip(self._stops, outcomes, strict=True):
            if isinstance(outcome, str):
                faults.append(fault_at(self._files[name], stop.line, outcome))
            else:
                recorded[name].append(outcome)
        if faults:
            raise InputError("\n".join(faults))
        return {name: RecordedLecture(lecture, recorded[name]) for name, lecture in self._lectures.items()}


def record_lectures(
    files: Mapping[str, Path], progress: Callable[[float], object], for_site: bool = False
) -> dict[str, RecordedLecture]:
    """Read the lectures, and run every link in them. Raise InputError with the line of each bad link."""
    recording = Recording(files, for_site)
    return recording.finish(results_of(recording.tasks, progress))
