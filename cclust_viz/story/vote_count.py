"""The running totals of a run of ACR, for the player and for charts."""

import numpy as np

from cclust_viz.algorithms.events import Event, RestQueried, RunTagged, SampleQueried
from cclust_viz.algorithms.votes import Votes


class VoteCount:
    """The runs of ACC that have voted so far, their votes, and their queries."""

    def __init__(self, n: int) -> None:
        self.votes = Votes(n)
        self.runs = 0
        self.queries = 0
        self._asked = np.zeros((n, n), dtype=bool)

    def follow(self, event: Event) -> None:
        """Add one of ACR's events to the totals."""
        if isinstance(event, SampleQueried | RestQueried):
            self.queries += len(event.nodes)
            self._asked[event.pivot, event.nodes] = True
        elif isinstance(event, RunTagged):
            self.runs += 1
            self.votes.add(event.tags)

    def distinct_pairs(self) -> int:
        """Return the number of pairs that were asked about at least once."""
        in_either_order = self._asked | self._asked.T
        return int(np.count_nonzero(in_either_order)) // 2
