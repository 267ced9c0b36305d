"""Make the course site's files.

They use classic scripts, not modules, and relative addresses, so that they open from a disk too.
"""

import hashlib
import json
import re
from collections.abc import Mapping, Sequence
from html import escape
from typing import Any
from urllib.parse import urlencode

from markdown_it import MarkdownIt

from cclust_viz.export.offline import modules_of, styles_of
from cclust_viz.host.course.plan import APP_LINK, OPENINGS, SITE_PAGES, address_of, is_link, lectures
from cclust_viz.host.course.views import View, file_of
from cclust_viz.paths import ASSETS, asset_text, plotly_script
from cclust_viz.ui.navigation import PAGES

_STYLES = [
    "page/text",
    "page/page",
    "picture/picture",
    "player/player",
    "proof/math",
    "proof/proof",
    "notes/notes",
    "chart/chart",
    "lesson/lesson",
    "site/site",
]
_MOST_VIEWS_WITH_FIRST = 3  # In a larger group the first view has its own file, so that it loads quickly.
_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'self' file: data: blob: 'unsafe-inline' 'unsafe-eval'">
<title>{title} · Correlation clustering</title>
<link rel="icon" href="{icon}">
<link rel="stylesheet" href="{styles}">
<body class="cc cc-site">
<header><nav aria-label="Pages">{menu}</nav></header>
<main>{content}</main>
<footer>For other settings, your own graph and the challenge, run the app:
<code>python3 start.py</code> in a clone of cclust-viz.</footer>
<script type="application/json" id="index">{index}</script>
<script src="{script}" data-plotly="{plotly}"></script>
</html>
"""
_START = """document.head.append(Object.assign(document.createElement("script"), {{type: "importmap",
textContent: JSON.stringify({{imports: JSON.parse({modules}, (name, source) =>
name ? "data:text/javascript;charset=utf-8," + encodeURIComponent(source) : source)}})}}));
import("site/site.js");
"""


def _json(value: Any) -> str:
    """Return compact JSON that is safe inside a <script> element."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")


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


def _index(groups: Sequence[Sequence[View]], files: _Files) -> dict[str, dict[str, Any]]:
    """Add the views to `files`. Return, for each page, where its views are and its controls' labels."""
    index: dict[str, dict[str, Any]] = {page: {"views": [], "labels": {}} for page in SITE_PAGES}
    for views in groups:
        entries = index[views[0].page]["views"]
        labels = index[views[0].page]["labels"]
        new_views = [view for view in views if all(view.values != entry["values"] for entry in entries)]
        for batch in _batches(new_views):
            parts = _json([view.parts for view in batch])
            path = files.share("views.js", f"document.currentScript.views = {parts};")
            for position, view in enumerate(batch):
                entries.append({"values": view.values, "file": path, "at": position})
        for name, options in views[0].widget_options.items():
            labels[name] = {**labels.get(name, {}), **options}
    return index


def _site_link(link: str) -> str:
    """Turn a link of the app into a link of the site. Return "" if the site lacks that page."""
    page, query = address_of(link)
    return f"{file_of(page)}?{urlencode(query)}" if page in SITE_PAGES else ""


def _lectures_page(added: Mapping[str, str]) -> str:
    """Return the HTML of the page “Lectures”: the lecturer's added runs, and then the lesson plan."""
    text = APP_LINK.sub(lambda link: _site_link(link[0]), lectures())
    plans = MarkdownIt("js-default").render(text)
    plans = re.sub(r'<a href="">(.*?)</a>', r"\1 (in the app)", plans)
    links = {
        title: _site_link(source if is_link(source) else f"/step?{urlencode({'graph': title})}")
        for source, title in added.items()
    }
    items = (f'<li><a href="{escape(link)}">{escape(title)}</a></li>' for title, link in links.items())
    own = f"<h2>More runs</h2><ul>{''.join(items)}</ul>" if added else ""
    return f'<div class="cc-lectures">{own}{plans}</div>'


def _menu(titles: Mapping[str, str], current_page: str) -> str:
    """Return the HTML of the links to all pages, with the current page marked."""
    links = []
    for page, title in titles.items():
        mark = " aria-current=page" if page == current_page else ""
        links.append(f'<a href="{file_of(page)}"{mark}>{title}</a>')
    return "".join(links)


def site_files(groups: Sequence[Sequence[View]], added: Mapping[str, str]) -> dict[str, bytes]:
    """Return the content of every file of the site, by its path.

    Each of `groups` holds views of one page. `added` gives a title to each link and file that was added.
    """
    files = _Files()
    modules = _json(json.dumps(modules_of("site/site.js")))
    font = files.share("math.woff2", (ASSETS / "proof" / "math.woff2").read_bytes())
    styles = styles_of([f"{name}.css" for name in _STYLES]).replace(
        "math.woff2", font.removeprefix("shared/")
    )
    shared = {
        "icon": files.share("icon.svg", asset_text("page/icon.svg")),
        "styles": files.share("site.css", styles),
        "script": files.share("site.js", _START.format(modules=modules)),
        "plotly": files.share("plotly.js", plotly_script().read_bytes()),
    }
    index = _index(groups, files)
    titles = {page: PAGES[page] for page in SITE_PAGES} | {"lectures": "Lectures"}
    page_files = [file_of(page) for page in titles]
    for page, title in titles.items():
        if page in index:
            content = "<noscript>These pictures need JavaScript.</noscript>"
            page_index = index[page]
        else:
            content = _lectures_page(added)
            page_index = {"views": []}
        index_json = _json({**page_index, "pages": page_files, "opening": OPENINGS.get(page, {})})
        html = _PAGE.format(
            title=title, menu=_menu(titles, page), content=content, index=index_json, **shared
        )
        files[file_of(page)] = html.encode()
    return files
