"""`cv.run`, whose result can show itself. The player's modules are slow to import, so they load on demand."""

from html import escape
from typing import Any

from cclust_viz.algorithms.catalogue import settings_for
from cclust_viz.errors import InputError
from cclust_viz.graphs.graph import Graph
from cclust_viz.runs.run import ScoredRun, checked_graph


class Run(ScoredRun):
    def to_html(self, title: str = "", credit: str = "") -> str:
        """The player for this run, as one page that works offline."""
        from cclust_viz.export.offline import offline_html
        from cclust_viz.story.telling import scene_of

        return offline_html(scene_of(self, title, credit).to_json(), title or self.settings.title)

    def _repr_html_(self) -> str | None:
        """A notebook shows the player, or the plain text for a run that is too large for it."""
        try:
            page = escape(self.to_html())
        except InputError:
            return None
        # A frame keeps the player's keys and styles apart from the notebook's.
        style = "width: 100%; height: 620px; border: 0"
        return f'<iframe title="Player" srcdoc="{page}" allow="fullscreen" style="{style}"></iframe>'


def run(graph: Graph, algorithm: str = "acc", **options: Any) -> Run:
    """Options: alpha, seed, budget, stop_test (ACCESS), repetitions (ACR), time_limit (USERM), steered.

    >>> run(cv.cliques([3, 2]), "kwikcluster", seed=1).cost
    0
    """
    return Run(graph, settings_for(checked_graph(graph).n, algorithm, **options))
