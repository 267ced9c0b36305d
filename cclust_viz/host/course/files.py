"""Make the course site's files.

They use classic scripts, not modules, and relative addresses, so that they open from a disk too.
"""

import hashlib
import json
from collections.abc import Mapping, Sequence
from html import escape
from typing import Any
from urllib.parse import urlencode

from cclust_viz.export.offline import modules_of
from cclust_viz.host.course.frame import framed_page, script_json, site_styles
from cclust_viz.host.course.plan import OPENINGS, is_link
from cclust_viz.host.course.stops import RecordedLecture, Screen, lecture_outline
from cclust_viz.host.course.views import SITE_PAGES, View, address_of, file_of
from cclust_viz.paths import ASSETS, asset_text, plotly_script
from cclust_viz.topics.lectures.catalogue import lecture_list
from cclust_viz.ui.navigation import PAGES

PageIndex = dict[str, Any]  # Where a page's views are, and what its controls offer. See assets/site/views.js.

_MOST_VIEWS_WITH_FIRST = 3  # In a larger group the first view has its own file, so that it loads quickly.
_BODY = """<header><nav aria-label="Pages">{menu}</nav></header>
<main>{content}</main>
<footer>For other settings, your own graph and the challenge, run the app:
<code>python3 start.py</code> in a clone of cclust-viz.</footer>"""
_PAGE_MODULE = "site/site.js"
_LECTURE_MODULE = "lecture/lecture.js"
_START = """document.head.append(Object.assign(document.createElement("script"), {{type: "importmap",
textContent: JSON.stringify({{imports: JSON.parse({modules}, (name, source) =>
name ? "data:text/javascript;charset=utf-8," + encodeURIComponent(source) : source)}})}}));
import(document.currentScript.dataset.module);
"""


class _Files(dict[str, bytes]):
    """The contents of the site's files, by their paths."""

    def share(self, name: str, content: str | bytes) -> str:
        """Add a file that pages share, and return its path.

        The path holds the file's digest, so that no browser mixes an old site's files with a new one's.
        """
        data = content.encode() if isinstance(content, str) else content
        digest = hashlib.sha256(data).hexdigest()[:10]
        path = "shared/" + name.replace(".", f"-{digest}.")
        self[path] = data
        return path


def _batches(views: list[View]) -> list[list[View]]:
    """Split a group of views into the batches that each get one file."""
    if len(views) > _MOST_VIEWS_WITH_FIRST:
        return [views[:1], views[1:]]
    return [views] if views else []


def _index(groups: Sequence[Sequence[View]], files: _Files) -> dict[str, PageIndex]:
    """Add the views to `files`, and return the index of each page."""
    index: dict[str, PageIndex] = {page: {"views": [], "controls": {}} for page in SITE_PAGES}
    for views in groups:
        entries = index[views[0].page]["views"]
        controls = index[views[0].page]["controls"]
        new_views = [view for view in views if all(view.values != entry["values"] for entry in entries)]
        for batch in _batches(new_views):
            parts = script_json([view.parts for view in batch])
            path = files.share("views.js", f"document.currentScript.views = {parts};")
            for position, view in enumerate(batch):
                entries.append({"values": view.values, "file": path, "at": position})
        for view in views:
            for name, widget in view.widgets.items():
                options = controls.setdefault(name, {"label": widget.label, "options": {}})["options"]
                options.update(widget.options)
                if name == "seed":  # A number box offers nothing by itself, so we offer the prepared seeds.
                    options[view.values[name]] = view.values[name]
    return index


def _added_runs(added: Mapping[str, str]) -> str:
    """Return the HTML that lists the links and graphs which the lecturer has added."""
    items = []
    for source, title in added.items():
        page, query = address_of(source) if is_link(source) else ("step", {"graph": title})
        items.append(f'<li><a href="{file_of(page)}?{escape(urlencode(query))}">{escape(title)}</a></li>')
    return f'<div class="cc-lectures"><h2>More runs</h2><ul>{"".join(items)}</ul></div>' if items else ""


def _lectures_index(
    lectures: Mapping[str, RecordedLecture], index: Mapping[str, PageIndex]
) -> dict[str, Any]:
    """Return what assets/lecture/lecture.js needs on the site. It holds none of the speaker's notes."""

    def located(screen: Screen) -> dict[str, Any]:
        view = screen.view
        if not screen.is_recorded:
            return {"page": view.page}
        entry = next(entry for entry in index[view.page]["views"] if entry["values"] == view.values)
        return {"page": view.page, **entry, "steps": screen.steps, "place": screen.place}

    outlines = {}
    for name, (lecture, recorded_stops) in lectures.items():
        outlines[name] = lecture_outline(lecture)
        for stop, recorded in zip(outlines[name]["stops"], recorded_stops, strict=True):
            if stop.pop("link"):  # It may name the lecturer's own computer.
                stop["screens"] = [located(screen) for screen in recorded.screens]
    return {"lectures": outlines, "prepared": index}


def _menu(titles: Mapping[str, str], current_page: str) -> str:
    """Return the HTML of the links to all pages, with the current page marked."""
    links = []
    for page, title in titles.items():
        mark = " aria-current=page" if page == current_page else ""
        links.append(f'<a href="{file_of(page)}"{mark}>{title}</a>')
    return "".join(links)


def site_files(
    groups: Sequence[Sequence[View]], added: Mapping[str, str], lectures: Mapping[str, RecordedLecture]
) -> dict[str, bytes]:
    """Return the content of every file of the site, by its path.

    Each of `groups` holds views of one page. `added` gives a title to each link and file that was added.
    """
    files = _Files()
    modules = script_json(json.dumps(modules_of(_PAGE_MODULE) | modules_of(_LECTURE_MODULE)))
    font = files.share("math.woff2", (ASSETS / "proof" / "math.woff2").read_bytes())
    icon = files.share("icon.svg", asset_text("page/icon.svg"))
    styles = files.share("site.css", site_styles(font.removeprefix("shared/")))
    script = files.share("site.js", _START.format(modules=modules))
    plotly = files.share("plotly.js", plotly_script().read_bytes())
    stops = [stop for _, recorded_stops in lectures.values() for stop in recorded_stops]
    index = _index([*groups, *([view] for stop in stops for view in stop.views)], files)
    titles = {page: title for page, title in PAGES.items() if page in (*SITE_PAGES, "lectures")}
    for page, title in titles.items():
        if page == "lectures":
            listed = {name: recorded.lecture for name, recorded in lectures.items()}
            content = lecture_list(listed, file_of(page)) + _added_runs(added)
            data = _lectures_index(lectures, index)
            module = _LECTURE_MODULE
        else:
            content = "<noscript>These pictures need JavaScript.</noscript>"
            data = {**index[page], "pages": list(map(file_of, titles)), "opening": OPENINGS.get(page, {})}
            module = _PAGE_MODULE
        html = framed_page(
            title,
            head=f'<link rel="icon" href="{icon}">\n<link rel="stylesheet" href="{styles}">',
            body=_BODY.format(menu=_menu(titles, page), content=content),
            data=data,
            script=f'<script src="{script}" data-module="{module}" data-plotly="{plotly}"></script>',
        )
        files[file_of(page)] = html.encode()
    return files
