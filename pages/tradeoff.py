"""Chart cost and queries beside their bounds: as α varies, as n grows, and in the authors' experiment."""

from cclust_viz.topics.tradeoff.sections import SECTIONS, VIEWS
from cclust_viz.ui.page import page
from cclust_viz.ui.sections import show_sections

with page("tradeoff") as address:
    show_sections(address, SECTIONS, VIEWS)
