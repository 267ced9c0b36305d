"""USERM in the player: the sample, the clustering that fits it best, and that clustering's two errors."""

from typing import Any

import numpy as np

from cclust_viz.algorithms.events import PairsSampled
from cclust_viz.arrays import Bools, Ints, pair_count
from cclust_viz.mathematics.clusterings import partition_count
from cclust_viz.runs.cost import mistakes
from cclust_viz.runs.run import ScoredRun
from cclust_viz.story.names import spelled_out
from cclust_viz.story.steps import Story, answer_marks
from cclust_viz.words import clusters_and_singletons, counted, percent, rounded_count

_FIRST_QUERIES = 8  # So many get a step of their own, before the whole sample is shown.


class FitStory(Story):
    """The steps of a run of USERM."""

    round_name = "stage"

    def tell(self, run: ScoredRun) -> None:
        """Add the steps for the sample, and then for the clustering that fits it best."""
        self.sample = next(event for event in self.events if isinstance(event, PairsSampled))
        self._tell_sample(run.queries)
        self.placed = int(run.labels.max()) + 1
        self._tell_fit(run)
        self._tell_errors(run)

    def _answers(self, chosen: Bools | slice) -> dict[str, Ints]:
        """Return the marks for the chosen answers, with each pair only once."""
        us = self.sample.us[chosen]
        vs = self.sample.vs[chosen]
        answers = self.sample.answers[chosen]
        pair_keys = np.minimum(us, vs) * self.graph.n + np.maximum(us, vs)
        _, once = np.unique(pair_keys, return_index=True)
        return answer_marks(us[once], vs[once], answers[once])

    def _tell_sample(self, total: int) -> None:
        """Add a step that introduces USERM, one for its first queries, and one for all `total` queries."""
        opening = (
            f"{spelled_out(self.settings.algorithm)} queries {counted(total, 'random pair')}. "
            "Then it returns the clustering that disagrees with the fewest of the answers."
        )
        self.add(opening, "graph")
        if total > _FIRST_QUERIES:
            self._tell_answers(_FIRST_QUERIES, is_whole_sample=False)
        if total > 0:
            self._tell_answers(total, is_whole_sample=True)

    def _tell_answers(self, asked: int, is_whole_sample: bool) -> None:
        """Add a step that shows the answers to the first `asked` queries."""
        self.queries = asked
        marks = self._answers(slice(asked))
        distinct = len(marks["plus"]) + len(marks["minus"])
        similar = int(self.sample.answers[:asked].sum())
        answers = f"{similar:,} “similar” (+) and {asked - similar:,} “not similar” (−)"
        if is_whole_sample:
            pairs = pair_count(self.graph.n)
            sentence = (
                f"The sample holds {counted(asked, 'answer')}: {answers}. A pair can be drawn again, so the "
                f"sample covers {distinct:,} of the {counted(pairs, 'pair')} "
                f"and leaves {pairs - distinct:,} unseen."
            )
        else:
            sentence = f"The first {asked:,} answers are {answers}."
            if distinct < asked:
                sentence += f" They cover only {counted(distinct, 'pair')}."
            sentence += " There is no pivot, and no query depends on an earlier answer."
        self.add(sentence, "graph", "loop", "ask", round=1, pairs=marks)

    def _show_clusters(self, run: ScoredRun, sentence: str, *lines: str, **shown: Any) -> None:
        """Add a step that shows the run's clusters, with a warning if the search was cut off."""
        banner = "" if run.proved else "Not proved minimal"
        self.add(sentence, "clusters", *lines, banner=banner, **shown)

    def _together(self, run: ScoredRun) -> Bools:
        """Return, for each pair of the sample, whether the run puts both of its nodes in one cluster."""
        return np.asarray(run.labels[self.sample.us] == run.labels[self.sample.vs])

    def _tell_fit(self, run: ScoredRun) -> None:
        """Add the step that shows the clustering which fits the sample best."""
        if run.proved:
            ways = rounded_count(partition_count(self.graph.n))
            verdict = f"Of all possible clusterings ({ways}), none fits the sample better than this one"
        else:
            seconds = run.settings.time_limit
            verdict = f"Time ran out after {seconds:g} seconds, so the best fit found is not proved minimal"
        sentence = f"{verdict}. It has {clusters_and_singletons(run.labels)}."
        if self.placed < self.graph.n:
            sentence += " The + answers shown hold the clusters together."
        inside_clusters = self._answers(self._together(run) & self.sample.answers)
        self._show_clusters(run, sentence, "search", "count", round=2, pairs=inside_clusters)

    def _tell_errors(self, run: ScoredRun) -> None:
        """Add a step for the clustering's mistakes on the sample, and one for its mistakes on all pairs."""
        total = run.queries
        disagrees = self._together(run) != self.sample.answers
        errors = int(disagrees.sum())
        wrong = self._answers(disagrees)
        cut = len(wrong["plus"])
        joined = len(wrong["minus"])
        sample_share = percent(errors / max(total, 1))
        on_sample = f"On the sample, the clustering disagrees with {errors:,} of {counted(total, 'answer')}"
        on_sample += f", or {sample_share}." if total else "."
        if errors:
            kinds = f"{counted(cut, 'similar pair')} cut and {counted(joined, 'dissimilar pair')} joined"
            on_sample += f" The picture shows {kinds}."
            if errors > cut + joined:
                on_sample += " A pair counts each time that it was drawn."
        else:
            on_sample += " It agrees with everything that USERM has seen."
        self._show_clusters(run, on_sample, "count", round=3, pairs=wrong)

        pairs = pair_count(self.graph.n)
        share = percent(run.cost / max(pairs, 1))
        on_all = f"On the whole graph, USERM gets {run.cost:,} of {counted(pairs, 'pair')} wrong, or {share}"
        on_all += f", against {sample_share} on the sample." if total else "."
        if run.cost:
            unseen = run.cost - cut - joined
            on_all += f" Of these mistakes, {unseen:,} fell on pairs that it never asked about."
        all_mistakes = mistakes(self.adjacency, run.labels)
        self._show_clusters(run, on_all, "end", round=4, cost=run.cost, pairs=all_mistakes)
