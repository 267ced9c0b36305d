import re
from importlib.metadata import version

import pytest
import streamlit as st
from packaging.requirements import Requirement
from streamlit import config
from streamlit.runtime.scriptrunner import RerunData, ScriptRunContext, get_script_run_ctx
from streamlit.testing.v1 import AppTest

from cclust_viz.paths import ASSETS, SITE
from cclust_viz.ui.internals.reruns import finish_callbacks, turn_fast_reruns_off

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


def page_with_a_button(before_counting):
    import streamlit as st

    def count_click():
        before_counting()
        st.session_state["clicks"] = st.session_state.get("clicks", 0) + 1

    st.button("Count", on_click=count_click)


@pytest.mark.parametrize("moment", ["as the run starts", "during the callback"])
def test_a_click_counts_once_although_another_request_overtakes_its_run(moment, monkeypatch):
    later_requests = [RerunData()]
    start_run = ScriptRunContext.reset

    def overtake(now):
        if now == moment and later_requests:
            get_script_run_ctx().script_requests.request_rerun(later_requests.pop())

    def start_and_overtake(*values, **named):
        start_run(*values, **named)
        overtake("as the run starts")

    finish_callbacks()
    app = AppTest.from_function(page_with_a_button, args=(lambda: overtake("during the callback"),)).run()
    monkeypatch.setattr(ScriptRunContext, "reset", start_and_overtake)
    app.button[0].click().run()
    assert not later_requests
    assert app.session_state["clicks"] == 1


def test_no_other_minor_version_than_the_one_under_test_is_allowed():
    (line,) = re.findall("streamlit.*", (SITE / "requirements.txt").read_text())
    major, minor = map(int, version("streamlit").split(".")[:2])
    allowed = [f"{major}.{near}" in Requirement(line).specifier for near in (minor - 1, minor, minor + 1)]
    assert allowed == [False, True, False]
