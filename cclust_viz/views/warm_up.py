"""A worker's first task, so that its first real one does not wait for imports."""

from cclust_viz.analysis.optimum import quick_bracket
from cclust_viz.graphs.gallery import GALLERY
from cclust_viz.views.exhibit import Chart
from cclust_viz.views.preview import graph_figure
from cclust_viz.views.run_scene import load_drawing_libraries


def load_libraries() -> None:
    load_drawing_libraries()
    graph = GALLERY["florentine"].build()
    quick_bracket(graph)
    Chart.of(*graph_figure(graph))
