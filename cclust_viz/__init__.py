"""Correlation clustering when every similarity costs a query."""

from cclust_viz.api import Run, plot, run
from cclust_viz.clustering import Clustering, cluster
from cclust_viz.errors import InputError
from cclust_viz.graphs.generators import cliques
from cclust_viz.graphs.graph import Graph
from cclust_viz.graphs.load import load
from cclust_viz.runs.optimum import optimum
from cclust_viz.runs.run import cost_of as cost
from cclust_viz.runs.sweep import sweep

__all__ = [
    "Clustering",
    "Graph",
    "InputError",
    "Run",
    "cliques",
    "cluster",
    "cost",
    "load",
    "optimum",
    "plot",
    "run",
    "sweep",
]
