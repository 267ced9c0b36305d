"""Why the bounds hold: each proof is stepped through in the player, one line at a time."""

from cclust_viz.topics.why.sections import SECTIONS
from cclust_viz.ui.page import page
from cclust_viz.ui.sections import show_sections

with page("why") as address:
    show_sections(address, SECTIONS, menu="Proof")
