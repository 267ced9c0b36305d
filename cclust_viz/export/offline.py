"""The player as one HTML file that needs no server and no network."""

import base64
import gzip
import hashlib
import json
import posixpath
import re
from collections.abc import Sequence
from functools import cache
from html import escape

from cclust_viz.paths import ASSETS, asset_text, plotly_script
from cclust_viz.story.scene import PackedScene, unpacked_text

_IMPORT = re.compile(r'(?<= from ")\.[^"]+(?=";)')
_FONT = "math.woff2"  # proof/math.css names this file.
_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src data: blob: 'unsafe-inline' 'unsafe-eval'">
<title>{title}</title>
<style>{styles}</style>
<body class="cc cc-standalone">{body}
</html>
"""
_SCRIPTS = """
<script type="application/json" id="scene" data-key="{key}">{scene}</script>
<script type="text/plain" id="modules" data-entry="{entry}">{modules}</script>
<script type="text/plain" id="plotly">{plotly}</script>
<script>{unpack}</script>"""


def _packed(content: bytes) -> str:
    return base64.b64encode(gzip.compress(content, compresslevel=6, mtime=0)).decode()


@cache
def _packed_plotly() -> str:
    return _packed(plotly_script().read_bytes())


@cache
def _packed_modules(entry: str) -> str:
    return _packed(json.dumps(modules_of(entry)).encode())


@cache
def _embedded_font() -> str:
    return "data:font/woff2;base64," + base64.b64encode((ASSETS / "proof" / _FONT).read_bytes()).decode()


def _modules(name: str, sources: dict[str, str]) -> str:
    """Add a module and all that it imports. In the page they have no folder, so imports go by name."""
    if name not in sources:
        sources[name] = ""  # Marks the module as seen, in case its imports lead back to it.
        folder = posixpath.dirname(name)
        sources[name] = _IMPORT.sub(
            lambda path: _modules(posixpath.normpath(f"{folder}/{path[0]}"), sources), asset_text(name)
        )
    return name


def modules_of(entry: str) -> dict[str, str]:
    """Return the source of a JavaScript module and of all that it imports, by name."""
    sources: dict[str, str] = {}
    _modules(entry, sources)
    return sources


def styles_of(names: Sequence[str], font: str) -> str:
    """Return the theme and the named style sheets as one text, with `font` as the address of their font."""
    styles = "".join(map(asset_text, ["shared/theme.css", *names]))
    return re.sub("@import .*", "", styles).replace(_FONT, font)


def static_page(styles: Sequence[str], title: str, body: str) -> str:
    """Return an HTML page that holds its own styles, and the font of formulas if they use it."""
    return _PAGE.format(title=escape(title), styles=styles_of(styles, _embedded_font()), body=body)


def standalone_page(
    entry: str, styles: Sequence[str], scene_json: str, title: str, body: str = "", with_plotly: bool = True
) -> str:
    """Return an HTML page that starts one of the assets' modules on a scene. Plotly is most of its size."""
    scripts = _SCRIPTS.format(
        entry=entry,
        key=hashlib.sha256(scene_json.encode()).hexdigest()[:16],
        scene=scene_json.replace("<", "\\u003c"),
        modules=_packed_modules(entry),
        plotly=_packed_plotly() if with_plotly else _packed(b""),
        unpack=asset_text("shared/unpack.js"),
    )
    return static_page(styles, title, body + scripts)


def offline_html(scene: str | PackedScene, title: str) -> str:
    """Return the player for a scene as one HTML page."""
    text = scene if isinstance(scene, str) else unpacked_text(scene.packed)
    return standalone_page("player/offline.js", ["picture/picture.css", "player/player.css"], text, title)
