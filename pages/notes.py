"""The lecture notes: every definition, theorem and proof on one page, to read and to print."""

from cclust_viz.topics.why.sections import show_notes
from cclust_viz.ui.page import page

with page("notes"):
    show_notes()
