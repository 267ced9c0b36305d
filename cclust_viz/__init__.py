"""Correlation clustering when every similarity costs a query."""

from cclust_viz.api import Run, run
from cclust_viz.errors import InputError
from cclust_viz.graphs.generators import cliques
from cclust_viz.graphs.graph import Graph
from cclust_viz.graphs.load import load
from cclust_viz.runs.clustering import Clustering, cluster
from cclust_viz.runs.optimum import optimum
from cclust_viz.runs.sweep import sweep

__all__ = [
    "Clustering",
    "Graph",
    "InputError",
    "Run",
    "cliques",
    "cluster",
    "load",
    "optimum",
    "run",
    "sweep",
]
