"""Recovering clusters: how knit they are, how near ACC comes, and when ACR's votes get them exactly."""

from cclust_viz.topics.recovery.controls import parameters_at_example
from cclust_viz.topics.recovery.sections import SECTIONS
from cclust_viz.ui.page import page
from cclust_viz.ui.sections import show_sections

with page("recovery") as address:
    show_sections(address, SECTIONS, resets=parameters_at_example(address))
