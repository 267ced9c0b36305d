"""A worker's first task, so that its first real one does not wait for imports."""

from cclust_viz.figures.exhibit import Chart
from cclust_viz.graphs.gallery import GALLERY
from cclust_viz.runs.optimum import quick_bracket
from cclust_viz.story.run_scene import load_drawing_libraries
from cclust_viz.topics.own_graph.exhibits import graph_figure


def load_libraries() -> None:
    load_drawing_libraries()
    graph = GALLERY["florentine"].build()
    quick_bracket(graph)
    Chart.of(*graph_figure(graph))
