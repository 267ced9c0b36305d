"""Mount one of the JavaScript modules in assets/ on a page."""

import hashlib
from collections.abc import Callable
from functools import cache
from importlib.metadata import version
from typing import Any

import streamlit as st

from cclust_viz.paths import ASSETS
from cclust_viz.ui.internals.components import component


@cache
def urls() -> dict[str, str]:
    """Return the addresses of our routes, relative to the app's root.

    The addresses of the assets and of Plotly hold a version, so a browser can safely cache them for long.
    """
    contents = b"".join(path.read_bytes() for path in sorted(ASSETS.glob("*/*.*")))
    return {
        "assets": f"cclust/{hashlib.sha256(contents).hexdigest()[:12]}",
        "plotly": f"cclust/plotly-{version('plotly')}.js",
        "qr": "cclust/qr.svg",
        "gif": "cclust/run.gif",
        "file": "cclust/file",
        "stop": "cclust/stop",
    }


def mount(
    module: str, data: Any, key: str, on_message: Callable[[Any], None] | None = None, **packed: str
) -> None:
    """Show assets/<folder>/<name>.js, given as “folder/name”, with its folder's stylesheet.

    `on_message` gets what the module sends, before the next rerun. `packed` holds further texts for `data`,
    gzipped and in base 64, which the browser unpacks.
    """

    def deliver() -> None:
        # A late message may find that its component has gone.
        message = st.session_state.get(key, {}).get("message")
        if on_message is not None and message is not None:
            on_message(message)

    payload = {"module": module, "urls": urls(), "data": data, "packed": packed or None}
    component("cclust_viz", "shared/loader.js")(key=key, data=payload, on_message_change=deliver)
