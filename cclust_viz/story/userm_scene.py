"""USERM in the player: the sample, the clustering that fits it best, and that clustering's two errors."""

import numpy as np

from cclust_viz.algorithms.events import PairsSampled
from cclust_viz.arrays import Bools, Ints, pair_count
from cclust_viz.figures.excess import rounded_count
from cclust_viz.runs.run import Run
from cclust_viz.story.scene import Lane, Scene, Step, make_scene, questions_of
from cclust_viz.topics.limits.userm_trials import partition_count
from cclust_viz.words import counted, percent

_PSEUDOCODE = [
    "repeat Q times:",
    "  ask about a uniformly random pair",
    "among all clusterings:",
    "  count the answers it disagrees with",
    "return one with the fewest",
]
_SAMPLE, _SEARCH, _COUNT, _RETURN = (0, 1), (2, 3), (3,), (4,)
_FIRST_QUESTIONS = 8


def _distinct(sample: PairsSampled, n: int, chosen: Bools | slice) -> Ints:
    """The place of each chosen pair's first draw."""
    keys = np.minimum(sample.us, sample.vs) * n + np.maximum(sample.us, sample.vs)
    return np.arange(len(keys))[chosen][np.unique(keys[chosen], return_index=True)[1]]


def _shown(sample: PairsSampled, n: int, chosen: Bools | slice) -> dict[str, object]:
    once = _distinct(sample, n, chosen)
    return questions_of(PairsSampled(sample.us[once], sample.vs[once], sample.answers[once]), n)


def _sampling_steps(sample: PairsSampled, n: int) -> list[Step]:
    total, pairs = len(sample.answers), pair_count(n)
    opening = (
        "USERM is uniform sampling, then empirical risk minimisation: it asks about "
        f"{counted(total, 'random pair')}, and returns the clustering that fits the answers best."
    )
    steps = [Step(opening, ())]
    for asked in sorted({min(_FIRST_QUESTIONS, total), total} - {0}):
        part = slice(asked)
        similar, seen = int(sample.answers[part].sum()), len(_distinct(sample, n, part))
        answers = f"{counted(asked, 'answer')}: {similar:,} similar (+), {asked - similar:,} not (−)."
        if asked < total:
            repeats = f" They cover {counted(seen, 'pair')}." if seen < asked else ""
            sentence = (
                f"The first {answers}{repeats} There is no pivot: no question depends on an earlier answer."
            )
        else:
            sentence = (
                f"The sample holds {answers} A pair may come up again. It covers {seen:,} of the "
                f"{counted(pairs, 'pair')} and leaves {pairs - seen:,} unseen."
            )
        steps.append(Step(sentence, _SAMPLE, asked, round=1, asked=_shown(sample, n, part)))
    return steps


def _fit_sentence(run: Run) -> str:
    sizes = np.bincount(run.labels)
    shape = (
        f"{counted(int((sizes > 1).sum()), 'cluster')} and {counted(int((sizes == 1).sum()), 'singleton')}"
    )
    if run.proved:
        ways = rounded_count(partition_count(run.graph.n))
        found = f"Of all possible clusterings ({ways}), none fits the sample better than this"
    else:
        found = f"Time ran out after {run.settings.time_limit:g} s. The best fit found is not proved minimal"
    held = " The + answers shown hold the clusters together." if sizes.max() > 1 else ""
    return f"{found}: {shape}.{held}"


def _fitting_steps(run: Run, sample: PairsSampled) -> list[Step]:
    n, total = run.graph.n, run.queries
    together = run.labels[sample.us] == run.labels[sample.vs]
    wrong = together != sample.answers
    errors, shown = int(wrong.sum()), _distinct(sample, n, wrong)
    cut, share = int(sample.answers[shown].sum()), percent(errors / max(total, 1))
    on_sample = f"Error on the sample: {errors:,} of {counted(total, 'answer')}"
    on_sample += f", or {share}." if total else "."
    if errors:
        kinds = (
            f"{counted(cut, 'similar pair')} cut and {counted(len(shown) - cut, 'dissimilar pair')} joined"
        )
        repeats = "; repeats of these make up the rest" if errors > len(shown) else ""
        on_sample += f" The picture shows {kinds}{repeats}."
    else:
        on_sample += " The clustering agrees with everything that USERM has seen."

    pairs = pair_count(n)
    on_all = f"Error on all pairs: {run.cost:,} of {pairs:,}, or {percent(run.cost / max(pairs, 1))}"
    on_all += f", against {share} on the sample." if total else "."
    if run.cost:
        on_all += f" Of these mistakes, {run.cost - len(shown):,} fell on pairs that it never asked about."
    banner = "" if run.proved else "Not proved minimal"
    placed = int(run.labels.max()) + 1
    held = _shown(sample, n, together & sample.answers)
    return [
        Step(_fit_sentence(run), _SEARCH, total, round=2, placed=placed, asked=held, banner=banner),
        Step(on_sample, _COUNT, total, round=3, placed=placed, asked=_shown(sample, n, wrong), banner=banner),
        Step(on_all, _RETURN, total, round=4, placed=placed, cost=run.cost, spread=True, banner=banner),
    ]


def userm_scene(run: Run, title: str = "", credit: str = "") -> Scene:
    graph, settings = run.graph, run.settings
    sample = next(event for event in run.events if isinstance(event, PairsSampled))
    steps = [*_sampling_steps(sample, graph.n), *_fitting_steps(run, sample)]
    limit = (settings.budget or 0, "budget")
    lane = Lane(settings.title, _PSEUDOCODE, steps, [run.labels.tolist()], limit, round_name="stage")
    return make_scene(graph, [lane], title, credit)
