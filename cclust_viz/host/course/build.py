"""`cclust-viz site`: the pages, worked out ahead by the workers, as a site that needs no server."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from cclust_viz import workers
from cclust_viz.errors import InputError, quoted
from cclust_viz.graphs.load import load
from cclust_viz.host.course.files import site_files
from cclust_viz.host.course.folder import check_free, write_site
from cclust_viz.host.course.plan import SITE_PAGES, Task, course_tasks, is_link, linked, own_runs
from cclust_viz.host.course.recording import View, file_of
from cclust_viz.story.steps import check_playable
from cclust_viz.ui.navigation import PAGES


def _own_task(source: str) -> Task:
    if is_link(source):
        return partial(linked, source)
    try:
        check_playable(graph := load(Path(source)))
    except InputError as error:
        advice = "A graph saved on the page “Your graph” needs no corrections."
        raise InputError(f"{quoted(source, 200)}: {getattr(error, 'cause', error)} {advice}") from None
    return partial(own_runs, source, graph)


def _title(source: str, number: int, view: View) -> str:
    if not is_link(source):
        return view.values["graph"]
    names = [name for name in ("section", "graph", "algorithm") if name in view.values]
    chosen = (view.offered[name].get(view.values[name], "") for name in names)
    return f"{number}. {PAGES[view.page]}: {', '.join(chosen)}"


def build_site(folder: Path, added: Sequence[str], progress: Callable[[float], object]) -> int:
    """Its size in bytes. `added` holds links of the app, and graphs' files."""
    check_free(folder, map(file_of, [*SITE_PAGES, "lectures"]))
    added = list(dict.fromkeys(added))
    if len({Path(each).name for each in added if not is_link(each)}) < sum(
        not is_link(each) for each in added
    ):
        raise InputError(
            "Two of the added files have one name. Rename one, since the site lists them by name."
        )
    # The lecturer's own go first, so that a fault in one is told at once.
    groups = workers.results([*map(_own_task, added), *course_tasks()], progress)
    own, course = groups[: len(added)], groups[len(added) :]
    titles = {
        source: _title(source, number, views[0])
        for number, (source, views) in enumerate(zip(added, own, strict=True), 1)
    }
    files = site_files([*course, *own], titles)
    write_site(folder, files)
    return sum(map(len, files.values()))
