"""The lectures on offer: those that a lecturer names with --lecture, and the four that come with the app."""

import json
import os
from collections.abc import Mapping, Sequence
from html import escape
from pathlib import Path
from urllib.parse import urlencode

from cclust_viz.errors import InputError, quoted
from cclust_viz.paths import SITE
from cclust_viz.topics.lectures.lecture import Lecture
from cclust_viz.words import counted

_SERVED_FILES = "CCLUST_VIZ_LECTURES"  # The environment variable in which the launcher names the files.


def own_lecture_files(paths: Sequence[str]) -> dict[str, Path]:
    """Return a lecturer's files by their names in an address, which are the file names without their ends."""
    files: dict[str, Path] = {}
    for path in (Path(path).expanduser().resolve() for path in paths):
        if files.setdefault(path.stem, path) != path:
            raise InputError(f"Two lectures are called {quoted(path.stem)}. Rename one of the files.")
    return files


def with_shipped(own: Mapping[str, Path]) -> dict[str, Path]:
    """Return a lecturer's files, and then ours, whose names are their numbers."""
    files = dict(own)
    for path in sorted((SITE / "docs" / "lectures").glob("*.md")):
        files.setdefault(path.stem.partition("-")[0], path)
    return files


def serve(own: Mapping[str, Path]) -> None:
    """Tell the app about a lecturer's files before it starts."""
    os.environ[_SERVED_FILES] = json.dumps([str(path) for path in own.values()])


def served_files() -> dict[str, Path]:
    """Return the files of the app's lectures, by their names in an address."""
    return with_shipped(own_lecture_files(json.loads(os.environ.get(_SERVED_FILES, "[]"))))


def _card(name: str, lecture: Lecture, page: str) -> str:
    """Return the HTML that offers one lecture, with a link to each of its stops."""

    def link(text: str, stop: int) -> str:
        return f'<a href="{page}?{escape(urlencode({"lecture": name, "stop": stop}))}">{escape(text)}</a>'

    size = counted(len(lecture.stops), "stop")
    if lecture.minutes:
        size += f" in {counted(lecture.minutes, 'minute')}"
    stops = "".join(f"<li>{link(stop.title, number)}</li>" for number, stop in enumerate(lecture.stops, 1))
    outline = f"<details><summary>{size}</summary><ol>{stops}</ol></details>"
    return f"<article><h2>{link(lecture.title, 1)}</h2>{lecture.summary}{outline}</article>"


def lecture_list(lectures: Mapping[str, Lecture], page: str) -> str:
    """Return the HTML of the list of lectures, whose links lead to `page`."""
    how = (
        "Open a lecture, and go through it with PageDown and PageUp, the arrow keys or a clicker. "
        "Each of its stops is a slide, a run, a proof or a chart."
    )
    cards = "".join(_card(name, lecture, page) for name, lecture in lectures.items())
    return f'<div class="cc-lectures"><h1>Lectures</h1><p>{how}</p><div>{cards}</div></div>'
