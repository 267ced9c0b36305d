"""Show text that may hold a user's words. Streamlit's own elements would read it as Markdown."""

import re
from html import escape
from typing import Literal

import streamlit as st

from cclust_viz.proofs.glossary import with_term_links


def say(
    text: str,
    kind: Literal["plain", "lead", "note", "hint", "info", "error"] = "plain",
    linked: set[str] | None = None,
) -> None:
    """Show a paragraph of plain text, in the style `kind`.

    `lead` is a page's headline finding, `note` is small print, and `info` and `error` are boxed. A `hint` is
    small print about a click that needs the server, so the course site leaves it out. With `linked`, terms
    lead to their definitions, except the terms that are in this set already.
    """
    role = ' role="alert"' if kind == "error" else ""
    html = escape(text) if linked is None else with_term_links(escape(text), linked)
    st.html(f'<p class="cc-say cc-say-{kind}"{role}>{html}</p>')


def say_terms_of_runs() -> None:
    """Show the terms that the player of a run uses, as links to their definitions."""
    terms = "query, pivot, sample, probe, budget, mistake, bad triangle, OPT, KwikCluster, ACC and ACCESS"
    say(f"The notes define these terms: {terms}.", "note", linked=set())


def as_label(text: str) -> str:
    """Escape text for a widget's label, which Streamlit always reads as Markdown."""
    # Put a backslash before each ASCII punctuation mark.
    escaped = re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", text)
    # An invisible word joiner (U+2060) keeps web and mail addresses from becoming links.
    return re.sub(r"[:@](?=\S)", "\\g<0>\u2060", escaped)
