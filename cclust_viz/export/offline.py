"""The player as one HTML file that needs no server and no network."""

import base64
import gzip
import hashlib
import json
import posixpath
import re
from collections.abc import Sequence
from html import escape

from cclust_viz.paths import asset_text, plotly_script
from cclust_viz.story.scene import PackedScene

_IMPORT = re.compile(r'(?<= from ")\.[^"]+(?=";)')
_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src data: blob: 'unsafe-inline' 'unsafe-eval'">
<title>{title}</title>
<style>{styles}</style>
<body class="cc cc-standalone">{body}
<script type="application/json" id="scene" data-key="{key}">{scene}</script>
<script type="importmap">{modules}</script>
<script>{plotly}</script>
<script type="module">import "{entry}";</script>
</html>
"""


def _modules(name: str, found: dict[str, str]) -> str:
    """Add a module and all that it imports, as data URLs. Those have no folder, so imports go by name."""
    if name not in found:
        found[name] = ""
        folder, source = posixpath.dirname(name), asset_text(name)
        source = _IMPORT.sub(lambda path: _modules(posixpath.normpath(f"{folder}/{path[0]}"), found), source)
        found[name] = (
            "data:text/javascript;charset=utf-8;base64," + base64.b64encode(source.encode()).decode()
        )
    return name


def standalone_page(entry: str, styles: Sequence[str], scene_json: str, title: str, body: str = "") -> str:
    """A page that starts one of the assets' modules on a scene."""
    modules: dict[str, str] = {}
    return _PAGE.format(
        entry=_modules(entry, modules),
        body=body,
        key=hashlib.sha256(scene_json.encode()).hexdigest()[:16],
        title=escape(title),
        styles=re.sub("@import .*", "", "".join(map(asset_text, ["shared/theme.css", *styles]))),
        scene=scene_json.replace("<", "\\u003c"),
        modules=json.dumps({"imports": modules}),
        plotly=plotly_script().read_text(encoding="utf-8"),
    )


def offline_html(scene: str | PackedScene, title: str) -> str:
    text = scene if isinstance(scene, str) else gzip.decompress(base64.b64decode(scene.packed)).decode()
    return standalone_page("player/offline.js", ["picture/picture.css", "player/player.css"], text, title)
