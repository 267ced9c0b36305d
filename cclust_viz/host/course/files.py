"""The course site's files. They use classic scripts and relative addresses, so they open from a disk too."""

import hashlib
import json
import re
from collections.abc import Mapping, Sequence
from html import escape
from typing import Any
from urllib.parse import urlencode

from markdown_it import MarkdownIt

from cclust_viz.export.offline import modules_of, styles_of
from cclust_viz.host.course.plan import APP_LINK, SITE_PAGES, address_of, is_link, lectures
from cclust_viz.host.course.recording import View, file_of
from cclust_viz.paths import asset_text, plotly_script
from cclust_viz.ui.navigation import PAGES

_STYLES = [
    "page/text",
    "page/page",
    "picture/picture",
    "player/player",
    "chart/chart",
    "lesson/lesson",
    "site/site",
]
_FEW = 3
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
<footer>For other settings, your own graph, clicks on a chart and the challenge, run the app:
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
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")


class _Files(dict[str, bytes]):
    def share(self, name: str, content: str | bytes) -> str:
        """Its name holds its digest, so that no browser mixes an old site's files with a new one's."""
        data = content.encode() if isinstance(content, str) else content
        path = "shared/" + name.replace(".", f"-{hashlib.sha256(data).hexdigest()[:10]}.")
        self[path] = data
        return path


def _index(groups: Sequence[Sequence[View]], files: _Files) -> dict[str, dict[str, Any]]:
    """For each page, its views and its controls' labels. A large group's first view has a file to itself."""
    index: dict[str, dict[str, Any]] = {page: {"views": [], "labels": {}} for page in SITE_PAGES}
    for views in groups:
        listed, labels = index[views[0].page].values()
        new = [view for view in views if all(view.values != each["values"] for each in listed)]
        for some in filter(None, (new[:1], new[1:]) if len(new) > _FEW else [new]):
            path = files.share(
                "views.js", f"document.currentScript.views = {_json([view.parts for view in some])};"
            )
            listed += [{"values": view.values, "file": path, "at": at} for at, view in enumerate(some)]
        for name, options in views[0].offered.items():
            labels[name] = {**labels.get(name, {}), **options}
    return index


def _site_link(link: str) -> str:
    page, query = address_of(link)
    return f"{file_of(page)}?{urlencode(query)}" if page in SITE_PAGES else ""


def _lectures_page(added: Mapping[str, str]) -> str:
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


def site_files(groups: Sequence[Sequence[View]], added: Mapping[str, str]) -> dict[str, bytes]:
    """`added` has a title for each link and file of the lecturer's own."""
    files = _Files()
    shared = {
        "icon": files.share("icon.svg", asset_text("page/icon.svg")),
        "styles": files.share("site.css", styles_of([f"{name}.css" for name in _STYLES])),
        "script": files.share(
            "site.js", _START.format(modules=_json(json.dumps(modules_of("site/site.js"))))
        ),
        "plotly": files.share("plotly.js", plotly_script().read_bytes()),
    }
    index, titles = (
        _index(groups, files),
        {page: PAGES[page] for page in SITE_PAGES} | {"lectures": "Lectures"},
    )
    for page, title in titles.items():
        menu = "".join(
            f'<a href="{file_of(other)}"{" aria-current=page" * (other == page)}>{name}</a>'
            for other, name in titles.items()
        )
        content = (
            "<noscript>These pictures need JavaScript.</noscript>" if page in index else _lectures_page(added)
        )
        listed = _json({**index.get(page, {"views": []}), "pages": list(map(file_of, titles))})
        files[file_of(page)] = _PAGE.format(
            title=title, menu=menu, content=content, index=listed, **shared
        ).encode()
    return files
