"""Every use of what Streamlit does not document, beside assets/page/streamlit.css.

requirements.txt holds Streamlit to the versions on which the browser tests have passed.
"""

from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.runtime import get_instance
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.web import cli

from cclust_viz.paths import asset_text

CONNECTION_ATTRIBUTE = "data-test-connection-state"  # Of the app's root element; CONNECTED while it is.


def run_streamlit(script: Path, options: Mapping[str, object]) -> None:
    cli.main(["run", str(script), *(f"--{name}={value}" for name, value in options.items())])


def component(name: str, script: str) -> Callable[..., Any]:
    """A component is registered with one runtime, and tests start several."""
    return _registered(name, script, get_instance())


@cache
def _registered(name: str, script: str, runtime: object) -> Callable[..., Any]:
    return st.components.v2.component(name, js=asset_text(script), isolate_styles=False)


def release_upload(file: Any) -> None:
    """Streamlit would hold its copy for as long as the session lasts."""
    if run := get_script_run_ctx():
        run.uploaded_file_mgr.remove_file(run.session_id, file.file_id)  # type: ignore[attr-defined]


def uploads_blocked() -> bool:
    """An upload needs Streamlit's cookie, which a frame in another site does not get."""
    return st.get_option("server.enableXsrfProtection") and "_streamlit_xsrf" not in st.context.cookies
