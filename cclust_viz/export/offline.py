"""The player as one HTML file that needs no server and no network."""

import base64
import json
import re
from html import escape

from cclust_viz.paths import ASSETS, plotly_script

_IMPORT = re.compile(r'(?<=from ")\./(?=[\w-]+\.js")')
_IMPORTED = re.compile(r'from "\./([\w-]+\.js)"')
_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src data: blob: 'unsafe-inline' 'unsafe-eval'">
<title>{title}</title>
<style>{styles}</style>
<body class="cc cc-{entry}">{body}
<script type="application/json" id="scene">{scene}</script>
<script type="importmap">{modules}</script>
<script>{plotly}</script>
<script type="module">import "player/{entry}.js";</script>
</html>
"""


def _modules(name: str, found: dict[str, str]) -> dict[str, str]:
    """A module and all that it imports, as data URLs. Those have no folder, so imports go through a map."""
    if f"player/{name}" not in found:
        source = (ASSETS / name).read_text(encoding="utf-8")
        encoded = base64.b64encode(_IMPORT.sub("player/", source).encode()).decode()
        found[f"player/{name}"] = f"data:text/javascript;charset=utf-8;base64,{encoded}"
        for imported in _IMPORTED.findall(source):
            _modules(imported, found)
    return found


def standalone_page(entry: str, stylesheet: str, scene_json: str, title: str, body: str = "") -> str:
    """A page that starts assets/<entry>.js on a scene."""
    return _PAGE.format(
        entry=entry,
        body=body,
        title=escape(title),
        styles="".join((ASSETS / name).read_text(encoding="utf-8") for name in ("theme.css", stylesheet)),
        scene=scene_json.replace("<", "\\u003c"),
        modules=json.dumps({"imports": _modules(f"{entry}.js", {})}),
        plotly=plotly_script().read_text(encoding="utf-8"),
    )


def offline_html(scene_json: str, title: str) -> str:
    return standalone_page("offline", "player.css", scene_json, title)


def notebook_html(page: str) -> str:
    """A frame keeps the player's keys and styles apart from the notebook's."""
    return (
        f'<iframe title="Player" srcdoc="{escape(page)}" allow="fullscreen" '
        'style="width: 100%; height: 620px; border: 0"></iframe>'
    )
