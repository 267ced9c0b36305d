import re
from importlib.metadata import version

import streamlit as st
from packaging.requirements import Requirement
from streamlit import config

from cclust_viz.paths import ASSETS, SITE
from cclust_viz.ui.internals.reruns import turn_fast_reruns_off

INTERNALS = (
    r"streamlit\.(runtime|web|components\.v2\.\w)|_streamlit_|st-key-|data-testid=\"st[A-Z]|data-test-"
)


def test_streamlits_internals_are_used_in_one_package_one_script_and_one_stylesheet():
    sources = [
        SITE / "app.py",
        *SITE.glob("cclust_viz/**/*.py"),
        *SITE.glob("pages/*.py"),
        *ASSETS.glob("*/*.js"),
        *ASSETS.glob("*/*.css"),
    ]
    users = {path for path in sources if re.search(INTERNALS, path.read_text(encoding="utf-8"))}
    package = set(SITE.glob("cclust_viz/ui/internals/*.py"))
    assert users - package == {ASSETS / "page" / "streamlit.css", ASSETS / "page" / "streamlit.js"}
    # Each module of the package must need to be there, which also shows that the pattern still matches.
    assert {path.name for path in package - users} == {"__init__.py"}


def test_fast_reruns_are_turned_off_although_a_host_has_turned_them_on():
    config.set_option("runner.fastReruns", True)
    turn_fast_reruns_off()
    assert st.get_option("runner.fastReruns") is False


def test_no_other_minor_version_than_the_one_under_test_is_allowed():
    (line,) = re.findall("streamlit.*", (SITE / "requirements.txt").read_text())
    major, minor = map(int, version("streamlit").split(".")[:2])
    allowed = [f"{major}.{near}" in Requirement(line).specifier for near in (minor - 1, minor, minor + 1)]
    assert allowed == [False, True, False]
