"""A printable exercise from one run. The random choices are given, and students work out the rest."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from html import escape

import numpy as np

from cclust_viz.algorithms import events as ev
from cclust_viz.algorithms.algorithm import Settings
from cclust_viz.algorithms.catalogue import pivot_titles
from cclust_viz.arrays import Floats
from cclust_viz.errors import InputError
from cclust_viz.export.offline import standalone_page
from cclust_viz.graphs.graph import Graph
from cclust_viz.runs.run import ScoredRun
from cclust_viz.story.assemble import lane_of
from cclust_viz.story.scene import Scene
from cclust_viz.story.steps import Lane, Step
from cclust_viz.words import counted, listed

MAX_WORKSHEET_NODES = 50


@dataclass
class _Row:
    """A round, or the stop. Probes belong to what follows them."""

    probes: str = ""
    pivot: str = ""
    sample: str = ""
    leaves: str = ""
    questions: int = 0
    mistakes: int = 0
    name: str = "End"


def _rows(run: ScoredRun) -> list[_Row]:
    names = run.graph.nodes
    mistakes = run.ledger.cut + run.ledger.joined

    def joined(nodes: Sequence[int] | np.ndarray) -> str:
        return ", ".join(names[node] for node in sorted(nodes))

    rows = [_Row()]
    for event in run.events:
        row = rows[-1]
        done = len(rows) - 1
        row.questions += ev.query_count(event)
        match event:
            case ev.ResidualProbed(us, vs):
                row.probes = ", ".join(f"{names[u]}\u2011{names[v]}" for u, v in zip(us, vs, strict=True))
            case ev.PivotChosen(pivot):
                row.pivot = names[pivot]
            case ev.SampleQueried(_, nodes):
                row.sample = joined(nodes)
            case ev.ClusterFormed() | ev.Singleton():
                row.name = str(done + 1)
                row.mistakes = int(mistakes[done])
                row.leaves = "{" + joined(np.flatnonzero(run.labels == done)) + "}"
                rows.append(_Row())
            case ev.Stopped(reason, leftover):
                row.mistakes = int(mistakes[done:].sum())
                row.leaves = f"{reason.capitalize()}. Singletons: {joined(leftover) or 'none'}"
    return rows


def _table(rows: list[_Row], solved: bool) -> str:
    """Return the rounds as an HTML table. Unless it is `solved`, the cells for the student are empty."""
    given = {"name": "Round", "probes": "Probes", "pivot": "Pivot", "sample": "Sample"}
    given = {name: label for name, label in given.items() if any(getattr(row, name) for row in rows)}
    asked = {"leaves": "Who leaves", "questions": "Queries", "mistakes": "Mistakes"}
    totals = _Row(
        name="Total", questions=sum(r.questions for r in rows), mistakes=sum(r.mistakes for r in rows)
    )

    def cells(row: _Row) -> str:
        shown = {name: getattr(row, name) if solved or name in given else "" for name in (*given, *asked)}
        return "".join(f'<td class="{name}">{escape(str(value))}</td>' for name, value in shown.items())

    head = "".join(f"<th>{label}</th>" for label in (*given.values(), *asked.values()))
    return f"<table><tr>{head}</tr>{''.join(f'<tr>{cells(row)}</tr>' for row in [*rows, totals])}</table>"


def _similar_pairs(run: ScoredRun) -> str:
    names = [escape(name) for name in run.graph.nodes]
    lists = (", ".join(names[v] for v in np.flatnonzero(row)) or "none" for row in run.graph.adjacency())
    return "".join(f"<li><b>{name}:</b> {similar}</li>" for name, similar in zip(names, lists, strict=True))


def _further_rules(run: ScoredRun) -> str:
    """Return the rules that the key follows and that the pseudocode leaves out."""
    probes = "probe" in run.settings.algorithm.pseudocode(run.settings)
    rules = " Probes are asked one by one, and end at the first +." if probes else ""
    if run.settings.budget is not None:
        rules += (
            f" The budget is {counted(run.settings.budget, 'query')}: stop before any probe, or "
            "any pivot's line of queries, that it cannot pay for. That pivot stays in Vᵣ."
        )
    return rules


def check_worksheet(settings: Settings) -> None:
    """Raise an InputError if such a run cannot be made into a worksheet."""
    if not settings.algorithm.in_rounds or settings.n > MAX_WORKSHEET_NODES:
        takes = listed([*pivot_titles().values()]).replace(" and ", " or ")
        raise InputError(f"A worksheet takes {takes} on up to {MAX_WORKSHEET_NODES} nodes.")


def _exercise(run: ScoredRun) -> str:
    """Return the exercise without answers."""
    return f"""
<p>Lines join similar pairs (σ = +1); every other pair is not similar (σ = −1). Vᵣ holds the nodes not yet
clustered in round r.
Run the algorithm with the random choices in the table. Each look at σ for a pair is one query. A mistake is
a similar pair that ends up apart, or a dissimilar pair that ends up together: count each in the round in
which the first of its nodes leaves. The cost is their total.{_further_rules(run)}</p>
<div class="beside"><div data-scene="0"></div><div data-code="0"></div></div>
<h2>Who is similar to whom</h2>
<ul>{_similar_pairs(run)}</ul>
{_table(_rows(run), solved=False)}"""


def unsolved_scene(graph: Graph, pseudocode: Sequence[str] = (), places: Floats | None = None) -> Scene:
    """Return a scene that shows only the graph, and holds no answer."""
    return Scene(graph, [Lane("", [*pseudocode], [Step("", "graph")], [[0] * graph.n])], [[0]], places=places)


def printable_page(scenes: Sequence[Scene], title: str, body: str, styles: Sequence[str] = ()) -> str:
    """Return a page to print. Each element of `body` with the attribute data-scene shows the next scene."""
    listed_scenes = f"[{','.join(scene.to_json() for scene in scenes)}]"
    styles = ["worksheet/worksheet.css", *styles]
    return standalone_page("worksheet/worksheet.js", styles, listed_scenes, title, body, with_plotly=False)


def worksheet_html(run: ScoredRun, title: str, key: bool = True) -> str:
    """Return the exercise in black and white. With `key`, the answers follow on a page of their own."""
    check_worksheet(run.settings)
    heading = escape(f"{run.settings.title} on {title}")
    scenes = [unsolved_scene(run.graph, [*run.settings.algorithm.pseudocode(run.settings).values()])]
    body = f"<section><h1>{heading}</h1>{_exercise(run)}</section>"
    if key:
        lane = lane_of(run)
        scenes.append(Scene(run.graph, [replace(lane, steps=lane.steps[-1:])], [[0]]))
        blame = ", ".join(f"{cause} {count}" for cause, count in (run.blame or {}).items())
        body += f"""<section><h1>Answer key: {heading}</h1>
<p>{counted(run.queries, "query")} and cost {run.cost} ({blame}). Seed {run.seed}.
Dashed lines are similar pairs left apart; dotted lines are dissimilar pairs put together.</p>
<div data-scene="1"></div>{_table(_rows(run), solved=True)}</section>"""
    return printable_page(scenes, f"Worksheet: {title}", body)
