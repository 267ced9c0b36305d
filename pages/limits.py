"""Show the limits of any algorithm: USERM's upper bound, two lower bounds, and the gap between them."""

from cclust_viz.topics.limits.sections import SECTIONS, VIEWS
from cclust_viz.ui.page import page
from cclust_viz.ui.sections import show_sections

with page("limits") as address:
    show_sections(address, SECTIONS, VIEWS, resets=("budget",))
