"""The sentence for each step of a run with pivots, and the questions that predict mode asks."""

import numpy as np

from cclust_viz.algorithms.algorithm import Settings
from cclust_viz.algorithms.events import ResidualProbed, Stopped
from cclust_viz.arrays import pair_count
from cclust_viz.mathematics.chances import miss_chance, probe_miss_chance
from cclust_viz.mathematics.rates import tolerance
from cclust_viz.runs.run import ScoredRun
from cclust_viz.story.names import node_list, spelled_out
from cclust_viz.story.steps import Prediction
from cclust_viz.words import amount, clusters_and_singletons, counted, listed, percent

BANNERS = {
    "finished": "Finished",
    "round limit": "Stop: no rounds left",
    "size test": "Stop: at most 2T pairs are left",
    "probe": "Stop: the probe found no similar pair",
    "budget": "Stop: too little budget is left",
}

_TRIANGLE_CUT = (
    "A bad triangle: node {a} is similar to node {b} and to pivot {pivot}, but node {b} is not similar to "
    "the pivot. So node {a} left with the pivot, and its pair with node {b} was cut."
)
_TRIANGLE_JOINED = (
    "A bad triangle: nodes {a} and {b} are not similar, but both are similar to pivot {pivot}. "
    "So they were joined in the pivot's cluster."
)
_MISSED = (
    "A missed sample: pivot {a} is similar to node {b}, but its sample held no similar node. "
    "So the pivot was set aside alone, and the pair was cut."
)
_STOPPED = (
    "The stop: nodes {a} and {b} are similar, but the run stopped before it placed either of them. "
    "So both stay alone, and the pair is cut."
)
_OTHER_CUT = (
    "Nodes {a} and {b} are similar, but at this step node {a} was placed without node {b}. "
    "So the pair is cut."
)
_OTHER_JOINED = "Nodes {a} and {b} are not similar, but this step put them in one cluster."
# By cause and kind of mistake: the sentence, then the pivot's answers about {a} and {b} if they explain it.
MISTAKE_EXPLANATIONS = [
    {"cut": [_TRIANGLE_CUT, "plus", "minus"], "joined": [_TRIANGLE_JOINED, "plus", "plus"]},
    {"cut": [_MISSED]},
    {"cut": [_STOPPED]},
    {"cut": [_OTHER_CUT], "joined": [_OTHER_JOINED]},
]
_MOST_NAMED_MEMBERS = 4


def _are(count: int) -> str:
    """Return “none is”, “1 is”, “2 are” and so on."""
    if count == 0:
        return "none is"
    return "1 is" if count == 1 else f"{count:,} are"


def start(settings: Settings, m: int) -> str:
    """Introduce the algorithm and the graph, which has m similar pairs, before the first query."""
    graph = f"{counted(settings.n, 'node')} with {counted(m, 'similar pair')}"
    return f"{spelled_out(settings.algorithm)} starts on {graph}. It has asked nothing yet."


def pivot(round_number: int, name: str, residual_size: int, steered: bool) -> str:
    """Say which node is the pivot of a round, and who chose it."""
    how = "was chosen by you" if steered else "is drawn at random"
    return f"Round {round_number}: pivot {name} {how} from the {residual_size:,} nodes left."


def _asks_all(name: str, others: int, hits: int) -> str:
    """Describe the queries of a pivot that asks about every other node."""
    if others == 1:
        verdict = "similar" if hits else "not similar"
        return f"Pivot {name} asks about the only other node, which is {verdict} to it."
    return f"Pivot {name} asks about all {others:,} other nodes, and {_are(hits)} similar to it."


def sample(name: str, asked: int, others: int, neighbours: int, hits: int) -> tuple[str, Prediction]:
    """Describe a pivot's sample, and return that with the question whether it finds a neighbour."""
    part = f"{asked:,} of the {counted(others, 'other node')}"
    similar = f"is similar to {neighbours:,} of the {others:,}"
    chance = miss_chance(others, neighbours, asked)
    question = Prediction(
        prompt=f"Pivot {name} will sample {part}. Will it find a similar one?",
        options=["Yes, it hits", "No"],
        answer=0 if hits else 1,
        odds=f"The pivot {similar}, so the probability of a hit was {percent(1 - chance)}.",
    )
    if asked == others:
        return _asks_all(name, others, hits), question
    samples = f"Pivot {name} samples {part}."
    if neighbours == 0:
        return f"{samples} It is similar to none of the {others:,}, so every answer is −.", question
    can_miss = asked + neighbours <= others
    odds = f"misses with probability {percent(chance)}" if can_miss else "cannot miss"
    if hits:
        outcome = f"This sample hits: {counted(hits, 'answer is', 'answers are')} +."
    else:
        outcome = "This sample misses: no answer is +."
    return f"{samples} It {similar}, so a sample {odds}. {outcome}", question


def rest(name: str, asked: int, others: int, hits: int) -> str:
    """Describe the queries about the nodes that were not in a sample."""
    if asked == others:
        return _asks_all(name, others, hits)
    remaining = counted(asked, "remaining node")
    return f"The sample hit, so pivot {name} asks about the {remaining} too, and {_are(hits)} similar to it."


def who_joins(
    name: str, joining: list[str], tempting: list[str], unrelated: list[str], random: np.random.Generator
) -> Prediction | None:
    """Ask which of up to three nodes joins the pivot. Return None if there is nothing to choose between.

    One option joins. The others are taken first from `tempting`, the nodes that are similar to a member but
    not to the pivot. Sets of nodes as options would be told apart by their size, which the step before has
    stated.
    """
    right = random.permutation(joining)[:1].tolist()
    strangers = [*random.permutation(tempting).tolist(), *random.permutation(unrelated).tolist()]
    wrong = strangers[:2]
    if not (right and wrong):
        return None
    options = random.permutation([*right, *wrong]).tolist()
    return Prediction(
        prompt=f"Who joins pivot {name} in its cluster? Exactly one of these nodes does.",
        options=[node_list([option]) for option in options],
        answer=options.index(right[0]),
        odds="This is not random: a remaining node joins exactly when it is similar to the pivot.",
    )


def damage(cut: int, joined: int) -> str:
    """Say how many similar pairs a step cuts, and how many dissimilar pairs it joins."""
    effects = []
    if cut > 0:
        effects.append(f"cuts {counted(cut, 'similar pair')}")
    if joined > 0:
        effects.append(f"joins {counted(joined, 'dissimilar pair')}")
    if not effects:
        return "That makes no mistake"
    return f"That {listed(effects)}: {counted(cut + joined, 'mistake')}"


def cluster(name: str, joined_names: list[str], cut: int, joined: int) -> str:
    """Say which nodes leave with the pivot, and what mistakes that makes."""
    if len(joined_names) <= _MOST_NAMED_MEMBERS:
        members = node_list(joined_names)
    else:
        members = f"its {len(joined_names):,} similar nodes"
    leaves = f"Pivot {name} leaves with {members} as a cluster of {len(joined_names) + 1:,} nodes."
    cause = ""
    if cut + joined == 1:
        cause = ", in a bad triangle with the pivot"
    elif cut + joined > 1:
        cause = ", each in a bad triangle with the pivot"
    return f"{leaves} {damage(cut, joined)}{cause}."


def singleton(name: str, missed: int) -> str:
    """Say that the pivot leaves alone, and how many neighbours its sample missed."""
    aside = f"Every answer was −, so pivot {name} leaves alone, as a singleton."
    if missed == 0:
        return f"{aside} No remaining node is similar to it, so this makes no mistake."
    missed_nodes = counted(missed, "similar node")
    return f"{aside} The sample missed {missed_nodes}, which makes {counted(missed, 'mistake')}."


def _will_it_stop(settings: Settings, left: int, stops: bool, odds: str) -> Prediction:
    """Ask whether the algorithm stops now, with `left` nodes left. `odds` is shown with the answer."""
    prompt = f"{left:,} nodes are left. Will {settings.algorithm.title} stop now?"
    return Prediction(prompt, ["It stops", "It goes on"], answer=0 if stops else 1, odds=odds)


def probe(
    settings: Settings, event: ResidualProbed, left: int, edges: int, spent: int
) -> tuple[str, Prediction | None]:
    """Describe the probes before a round, with a question if one can be asked.

    `spent` counts the queries so far, these probes included.
    """
    title = settings.algorithm.title
    asked = len(event.answers)
    pairs = pair_count(left)
    found = bool(event.answers[-1])
    chance = percent(probe_miss_chance(pairs, edges, event.allowed))
    sentence = (
        f"{title} queries up to {counted(event.allowed, 'random pair')}, called probes. "
        f"Of the {pairs:,} pairs left, {_are(edges)} similar, "
        f"so the probes all miss with probability {chance}."
    )
    if not found and asked < event.allowed:
        return f"{sentence} The budget ends after {counted(asked, 'probe')}.", None
    sentence += f" Probe {asked:,} is +, so {title} goes on." if found else " Here they all miss."
    spent_after_all_probes = spent - asked + event.allowed
    if settings.budget is not None and spent_after_all_probes > settings.budget:
        # The budget cannot pay for every probe, so that chance is not the chance of a stop.
        return sentence, None
    return sentence, _will_it_stop(settings, left, not found, f"The probability of a stop was {chance}.")


def stop(
    settings: Settings, event: Stopped, rounds: int, edges: int, spent: int
) -> tuple[str, Prediction | None]:
    """Say why the run stops and what that costs, with a question if the size test stopped it."""
    left = len(event.leftover)
    title = settings.algorithm.title
    tolerated = tolerance(settings)
    if event.reason == "finished":
        alone = "One node is left. It has no other node to ask about, so it becomes a singleton."
        return alone if left else "No node is left.", None
    mistakes = counted(edges, "mistake") if edges else "no mistake"
    loss = f"The {left:,} nodes left become singletons: {mistakes}."
    if event.reason == "round limit":
        return f"{title} has used its {counted(rounds, 'round')} and stops. {loss}", None
    if event.reason == "budget":
        wanted = counted(event.wanted, "query")
        unspent = (settings.budget or 0) - spent
        return f"The next step needs {wanted}, and the budget has {unspent:,} left. {loss}", None
    why = "no probe was +"
    question = None
    limit = f"2T = {amount(2 * tolerated)}"
    if event.reason == "size test":
        pairs_are = counted(pair_count(left), "pair is", "pairs are")
        why = f"{pairs_are} left, which is at most {limit}"
        odds = f"The stop was certain, because {why}."
        question = _will_it_stop(settings, left, True, odds)
    stops = f"{title} stops" if rounds else f"{title} stops before any round"
    design = f"It is willing to lose about T = {amount(tolerated)} similar pairs"
    advice = "; a larger α lowers T" if not rounds and settings.alpha < 1 else ""
    return f"{stops}: {why}. {design}{advice}. {loss}", question


def result(run: ScoredRun) -> str:
    """Sum up a run: its clusters, its queries and its cost."""
    shape = clusters_and_singletons(run.labels)
    asked = counted(run.queries, "query")
    scored = f"The cost is {counted(run.cost, 'mistake')}" if run.cost else "There is no mistake"
    without_queries = f"Asking nothing would leave every node alone, and cost {run.graph.m:,}."
    return f"Result: {shape}, after {asked}. {scored}. {without_queries}"
