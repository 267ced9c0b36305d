"""One plain sentence for each step of a pivot run, from that step's numbers."""

from cclust_viz.algorithms.events import ResidualProbed, Stopped
from cclust_viz.arrays import pair_count
from cclust_viz.story.odds import empty_probe_chance, miss_chance
from cclust_viz.words import amount, counted, listed, percent

BANNERS = {
    "finished": "Finished",
    "round limit": "Stop: no rounds left",
    "size test": "Stop: few pairs are left",
    "probe": "Stop: the probe found no similar pair",
    "budget": "Stop: the budget cannot pay",
}


def _are(count: int) -> str:
    return "none is" if count == 0 else "1 is" if count == 1 else f"{count:,} are"


def start(n: int, m: int, watch: str) -> str:
    return f"{counted(n, 'node')} with {counted(m, 'similar pair')}, and nothing asked yet. {watch}".strip()


def pivot(round_number: int, name: str, residual_size: int, steered: bool) -> str:
    how = "was chosen by you" if steered else "is drawn at random"
    return f"Round {round_number}: pivot {name} {how} from the {residual_size:,} nodes left."


def _asks(name: str, asked: int, others: int) -> str:
    if others == 1:
        return f"Pivot {name} asks the only other node"
    return f"Pivot {name} asks {'all' if asked == others else f'{asked:,} of the'} {others:,} others"


def sample(name: str, asked: int, others: int, neighbours: int, hits: int) -> str:
    asks = _asks(name, asked, others)
    if asked == others:
        return f"{asks}: {_are(hits)} similar."
    if neighbours == 0:
        return f"{asks}. It is similar to none of the {others:,}, so every answer is −."
    chance = miss_chance(others, neighbours, asked)
    odds = f"misses with chance {percent(chance)}" if asked + neighbours <= others else "cannot miss"
    outcome = f"It hits: {counted(hits, 'answer is', 'answers are')} +." if hits else "It does miss."
    return f"{asks}. It is similar to {neighbours:,} of the {others:,}, so the sample {odds}. {outcome}"


def rest(name: str, asked: int, others: int, hits: int) -> str:
    if asked == others:
        return f"{_asks(name, asked, others)}: {_are(hits)} similar."
    remaining = counted(asked, "node")
    return f"The sample hit, so pivot {name} asks the remaining {remaining} too: {_are(hits)} similar."


def cluster(name: str, joined_names: list[str], cut: int, joined: int) -> str:
    company = listed(joined_names) if len(joined_names) <= 4 else f"its {len(joined_names):,} similar nodes"
    company = f"node {company}" if len(joined_names) == 1 and company.isdigit() else company
    leaves = f"Pivot {name} leaves with {company} as a cluster of {len(joined_names) + 1:,}."
    damage = [f"cuts {counted(cut, 'similar pair')}"] * (cut > 0)
    damage += [f"joins {counted(joined, 'dissimilar pair')}"] * (joined > 0)
    if not damage:
        return f"{leaves} That makes no mistake."
    return f"{leaves} That {listed(damage)}: {counted(cut + joined, 'mistake')}, forced by bad triangles."


def singleton(name: str, missed: int) -> str:
    aside = f"Every answer was −, so pivot {name} is set aside as a singleton."
    if missed == 0:
        return f"{aside} No node left is similar to it, so this makes no mistake."
    return f"{aside} The sample missed {counted(missed, 'similar node')}: {counted(missed, 'mistake')}."


def probe(event: ResidualProbed, residual_size: int, edges: int) -> str:
    asked, pairs = len(event.answers), pair_count(residual_size)
    if event.answers[-1]:
        outcome = f"Probe {asked:,} is +, so it goes on."
    else:
        outcome = "They all miss." if asked == event.allowed else f"The budget ends after {asked:,}."
    chance = percent(empty_probe_chance(residual_size, edges, event.allowed))
    return (
        f"ACCESS probes up to {event.allowed:,} of the {pairs:,} pairs left, at random. "
        f"With {edges:,} of those {pairs:,} similar, the probes all miss with chance {chance}. {outcome}"
    )


def stop(event: Stopped, rounds: int, edges: int, tolerated: float, unspent: int) -> str:
    left = len(event.leftover)
    if event.reason == "finished":
        return (
            "One node is left, with nobody to ask about: it is a singleton." if left else "No node is left."
        )
    loss = (
        f"The {left:,} nodes left become singletons: {counted(edges, 'mistake') if edges else 'no mistake'}."
    )
    if event.reason == "round limit":
        return f"ACC has used its {counted(rounds, 'round')} and stops. {loss}"
    if event.reason == "budget":
        wanted = counted(event.wanted, "question")
        return f"The next step needs {wanted}, and the budget has {unspent:,} left. {loss}"
    if event.reason == "size test":
        pairs = counted(pair_count(left), "pair is", "pairs are")
        why = f"only {pairs} left, within 2T = {amount(2 * tolerated)}"
    else:
        why = "no probe was +"
    stops = "ACCESS stops" if rounds else "ACCESS stops before any round"
    design = f"By design it may give up about T = {amount(tolerated)} similar pairs"
    return f"{stops}: {why}. {design}{'' if rounds else '; a larger α lowers T'}. {loss}"


def result(clusters: int, singletons: int, queries: int, cost: int, m: int) -> str:
    parts = [counted(clusters, "cluster")] * (clusters > 0) + [counted(singletons, "singleton")] * (
        singletons > 0
    )
    scored = f"The cost is {counted(cost, 'mistake')}" if cost else "There is no mistake"
    asked = counted(queries, "question")
    return f"Result: {listed(parts)}, after {asked}. {scored}; asking nothing would cost {m:,}."
