"""A graph of the gallery, for a page."""

from collections.abc import Mapping
from functools import partial

from cclust_viz.graphs.gallery import GALLERY, build_named
from cclust_viz.graphs.graph import Graph
from cclust_viz.graphs.recipe import RecipeGraph, outline
from cclust_viz.ui.cache import remember
from cclust_viz.ui.jobs import from_worker


def gallery_graph(name: str, values: Mapping[str, float]) -> Graph:
    """The page waits here for a large one, of which the server gets only the outline."""
    key, build = ("gallery", name, tuple(values.items())), partial(build_named, name, dict(values))
    if not GALLERY[name].may_be_large(values):
        return remember(key, build)
    found = from_worker("graph", key, partial(outline, key, build), "Building the graph", slow=True)
    return RecipeGraph(key, build, found)
