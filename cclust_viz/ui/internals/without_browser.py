"""Run a Streamlit script without a browser, and describe the elements that it shows."""

import json
import logging
from collections.abc import Mapping
from typing import Any

_TIMEOUT_SECONDS = 600


def _describe(node: Any) -> dict[str, Any]:
    """Return an element of Streamlit's test tree, with its children, as a dictionary."""
    proto = node.proto
    kind = node.type
    if kind == "exception":
        raise RuntimeError(proto.message)
    # Streamlit's id is a prefix, a hash and the widget's key, joined by hyphens.
    key = getattr(proto, "id", "").split("-", 2)[-1]
    description = {"kind": kind, "key": key, "label": getattr(proto, "label", "")}
    if hasattr(node, "children"):
        layout = getattr(proto, "flex_container", None)
        description["across"] = bool(layout and layout.direction == layout.HORIZONTAL)
        description["weight"] = getattr(proto, "weight", 0)
        description["border"] = getattr(proto, "show_border", False)
        return {**description, "children": [_describe(child) for child in node.children.values()]}
    if kind == "bidi_component":
        description["mounted"] = json.loads(proto.json or proto.mixed.json or "null")
    elif kind == "page_link":
        description |= {"page": proto.page, "query": proto.query_string}
    elif hasattr(proto, "label_visibility") and proto.label_visibility.value:
        description["hidden label"] = True
    description["body"] = getattr(proto, "body", "")
    description["primary"] = getattr(proto, "type", "") == "primary"
    return description


def new_session(script: str, query: Mapping[str, str]) -> Any:
    """Return Streamlit's `AppTest` for a new visitor of a script, who comes with `query` in the address."""
    from streamlit.testing.v1 import AppTest

    logging.disable(logging.WARNING)  # Streamlit would warn that there is no server.
    session = AppTest.from_string(script, default_timeout=_TIMEOUT_SECONDS)
    session.query_params.update(query)
    return session


def run_once(session: Any) -> dict[str, Any]:
    """Run a session's script with its widgets' present values, and return the tree of its elements."""
    from unittest.mock import patch

    from streamlit.components.v2.component_manager import BidiComponentManager

    # Searching every installed package for components would take most of each run.
    with patch.object(BidiComponentManager, "discover_and_register_components"):
        return _describe(session.run().main)


def run_without_browser(script: str, query: Mapping[str, str]) -> tuple[dict[str, Any], Any]:
    """Return the tree of elements that a script shows to a new visitor, and the session's state after it."""
    session = new_session(script, query)
    return run_once(session), session.session_state
