"""The list of the lectures."""

from cclust_viz.topics.lectures.sections import show_lectures
from cclust_viz.ui.page import page

with page("lectures") as address:
    show_lectures(address)
