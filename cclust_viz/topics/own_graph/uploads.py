"""Whether this visitor's browser can upload. Streamlit itself would show only a failed request's code."""

import streamlit as st

from cclust_viz.ui.text import say


def uploads_blocked() -> bool:
    """Says so if they are. An upload needs Streamlit's cookie, which a frame in another site does not get."""
    blocked = st.get_option("server.enableXsrfProtection") and "_streamlit_xsrf" not in st.context.cookies
    if blocked:
        say(
            "Uploads are blocked here: the app is inside another site's page, or cookies are off. "
            "Paste the file's text, or open the app in a tab of its own.",
            "info",
        )
    return bool(blocked)
