"""The HTML around a page that runs without Streamlit: a page of the course site, or a lecture."""

import json
from html import escape
from typing import Any

from cclust_viz.export.offline import styles_of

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
    "practice/practice",
    "site/site",
    "lecture/lecture",
]
_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'self' file: data: blob: 'unsafe-inline' 'unsafe-eval'">
<title>{title} · Correlation clustering</title>
{head}
<body class="cc cc-site">
{body}
<script type="application/json" id="index">{data}</script>
{script}
</html>
"""


def script_json(value: Any) -> str:
    """Return compact JSON that is safe inside a <script> element."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")


def site_styles(font: str) -> str:
    """Return all the styles of such a page. `font` is the address of the font of formulas."""
    return styles_of([f"{name}.css" for name in _STYLES], font)


def framed_page(title: str, head: str, body: str, data: Any, script: str) -> str:
    """Return a whole page. `head`, `body` and `script` are HTML, and the script reads `data`."""
    return _PAGE.format(title=escape(title), head=head, body=body, data=script_json(data), script=script)
