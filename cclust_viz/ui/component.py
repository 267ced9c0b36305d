"""Mount one of the JavaScript modules in assets/ on a page."""

from collections.abc import Callable
from functools import cache
from typing import Any

import streamlit as st
from streamlit.runtime import get_instance

from cclust_viz.host.server import urls
from cclust_viz.paths import ASSETS


@cache
def _loader(runtime: object) -> Callable[..., Any]:
    """A component is registered with one runtime, and tests start several."""
    script = (ASSETS / "loader.js").read_text(encoding="utf-8")
    return st.components.v2.component("cclust_viz", js=script, isolate_styles=False)


def mount(
    module: str,
    data: Any,
    key: str,
    on_message: Callable[[Any], None] | None = None,
    packed: dict[str, str] | None = None,
) -> None:
    """Show assets/<module>.js with its .css. `on_message` gets what it sends, before the next rerun.

    `packed` holds further texts for `data`, gzipped and in base 64, which the browser unpacks.
    """

    def deliver() -> None:
        message = st.session_state.get(key, {}).get("message")  # A late one may find its component gone.
        if on_message is not None and message is not None:
            on_message(message)

    payload = {"module": module, "urls": urls(), "key": key, "data": data, "packed": packed}
    _loader(get_instance())(key=key, data=payload, on_message_change=deliver)
