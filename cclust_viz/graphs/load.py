"""`cv.load`: a graph from whatever the user has."""

from cclust_viz.errors import one_of
from cclust_viz.graphs.gallery import GALLERY
from cclust_viz.graphs.graph import Graph


def load(source: object) -> Graph:
    return GALLERY[one_of("graph", source, GALLERY)].build()
