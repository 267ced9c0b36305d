"""Routing only. Start with `cclust-viz`, or `streamlit run app.py`."""

import streamlit as st

from cclust_viz.host import server
from cclust_viz.ui import crowd
from cclust_viz.ui.tab import hear_browser


def main() -> None:
    st.set_page_config(layout="wide", page_icon=server.ICON)
    pages = [
        st.Page("pages/lesson.py", title="Lesson", default=True),
        st.Page("pages/step.py", title="Step through"),
        st.Page("pages/why.py", title="Why"),
        st.Page("pages/compare.py", title="Compare"),
        st.Page("pages/tradeoff.py", title="Trade-off"),
        st.Page("pages/recovery.py", title="Recovery"),
        st.Page("pages/limits.py", title="Limits"),
        st.Page("pages/challenge.py", title="Challenge"),
        st.Page("pages/graphs.py", title="Your graph"),
    ]
    with crowd.in_turn():
        hear_browser()
        st.navigation(pages, position="top").run()


app = st.App(main, routes=server.routes(), middleware=server.MIDDLEWARE, lifespan=server.lifespan)
