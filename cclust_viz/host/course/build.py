"""Build the course site (`cclust-viz site`): the app's pages, computed ahead so that they need no server."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from cclust_viz import workers
from cclust_viz.errors import InputError, quoted
from cclust_viz.graphs.load import load
from cclust_viz.host.course.files import site_files
from cclust_viz.host.course.folder import check_free, write_site
from cclust_viz.host.course.plan import course_tasks, is_link, linked, own_runs
from cclust_viz.host.course.schedule import results_of
from cclust_viz.host.course.stops import Recording, record_lectures
from cclust_viz.host.course.views import SITE_PAGES, View, file_of
from cclust_viz.story.steps import check_playable
from cclust_viz.topics.lectures.catalogue import with_shipped
from cclust_viz.ui.navigation import PAGES


def _own_task(source: str) -> Callable[[], list[View]]:
    """Return the task that makes the views of one link or graph file that the lecturer has added."""
    if is_link(source):
        return partial(linked, source)
    try:
        graph = load(Path(source))
        check_playable(graph)
    except InputError as error:
        advice = "A graph saved on the page “Your graph” needs no corrections."
        raise InputError(f"{quoted(source, 200)}: {getattr(error, 'cause', error)} {advice}") from None
    return partial(own_runs, source, graph)


def _title(source: str, number: int, view: View) -> str:
    """Return the title under which the site lists an added link or file."""
    if not is_link(source):
        return view.values["graph"]
    names = [name for name in ("section", "graph", "algorithm") if name in view.values]
    chosen = (view.widgets[name].options.get(view.values[name], "") for name in names)
    return f"{number}. {PAGES[view.page]}: {', '.join(chosen)}"


def build_site(
    folder: Path, added: Sequence[str], own_lectures: Mapping[str, Path], progress: Callable[[float], object]
) -> int:
    """Write the site into `folder`, and return its size in bytes.

    `added` holds links of the app and paths of graph files, and `own_lectures` the lecturer's
    files by their names. `progress` is called with the share done.
    """
    check_free(folder, map(file_of, [*SITE_PAGES, "lectures"]))
    added = list(dict.fromkeys(added))
    file_names = [Path(source).name for source in added if not is_link(source)]
    if len(set(file_names)) < len(file_names):
        raise InputError(
            "Two of the added files have one name. Rename one, since the site lists them by name."
        )
    own_tasks = [_own_task(source) for source in added]
    # The lecturer's own things go first, so that a fault in one of them is reported soon.
    lectures = record_lectures(own_lectures, lambda _: progress(0), for_site=True)
    own = workers.results(own_tasks, lambda _: progress(0))
    shipped_files = {name: path for name, path in with_shipped({}).items() if name not in own_lectures}
    shipped = Recording(shipped_files, for_site=True)
    results = results_of([*shipped.tasks, *course_tasks()], progress)
    lectures |= shipped.finish(results[: len(shipped.tasks)])
    course = results[len(shipped.tasks) :]
    titles = {
        source: _title(source, number, views[0])
        for number, (source, views) in enumerate(zip(added, own, strict=True), 1)
    }
    files = site_files([*course, *own], titles, lectures)
    write_site(folder, files)
    return sum(map(len, files.values()))
