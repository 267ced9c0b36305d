"""The page that lists the lectures. A lecture itself is served by host/lectures.py."""

from collections.abc import Mapping
from pathlib import Path

import streamlit as st

from cclust_viz.errors import InputError, quoted
from cclust_viz.topics.lectures.catalogue import lecture_list, served_files, with_shipped
from cclust_viz.topics.lectures.lecture import read_lecture
from cclust_viz.ui.address import Address
from cclust_viz.ui.component import mount
from cclust_viz.ui.text import as_label, say


def _offer_files(paths: Mapping[str, Path]) -> None:
    """Show how to make a lecture of one's own, with a button to save each file as a start."""
    with st.expander("Write your own lecture"):
        say(
            "A lecture is one short Markdown file. Save one of these files and edit it. To add a stop, "
            "write a heading, and paste a link from Copy link below it. Then start the app with "
            "--lecture and the name of your file. docs/lectures.md describes the format."
        )
        with st.container(horizontal=True):
            for name, path in paths.items():
                label = as_label(path.name)
                st.download_button(label, path.read_bytes(), path.name, key=name, on_click="ignore")


def show_lectures(address: Address) -> None:
    """List the lectures, and say what is wrong with any file that cannot be read."""
    files = served_files()
    wanted = address.values.pop("lecture", None)
    if wanted is not None and wanted not in files:
        address.complain(f"There is no lecture called {quoted(wanted)}. These are the lectures.")
    lectures = {}
    for name, path in files.items():
        try:
            lectures[name] = read_lecture(path)
        except InputError as error:
            say(str(error), "error")
    mount("lecture/list", lecture_list(lectures, "lectures"), "lectures")
    _offer_files(with_shipped({}))
