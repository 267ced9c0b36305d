"""Show how close a cluster is to a clique, how near ACC comes to it, and when ACR recovers it exactly."""

from cclust_viz.topics.recovery.controls import parameters_at_example
from cclust_viz.topics.recovery.sections import SECTIONS, VIEWS
from cclust_viz.ui.page import page
from cclust_viz.ui.sections import show_sections

with page("recovery") as address:
    show_sections(address, SECTIONS, VIEWS, resets=parameters_at_example(address))
