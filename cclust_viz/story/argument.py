"""Build the player's scene for a proof: its general text, and beside each step an example on one graph."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from html import escape, unescape
from itertools import combinations
from string import ascii_uppercase
from typing import Any

from cclust_viz.arrays import Bools, Floats, Ints
from cclust_viz.graphs.graph import EdgeGraph, Graph
from cclust_viz.proofs.glossary import glossary
from cclust_viz.proofs.markup import formulas_in
from cclust_viz.proofs.proof import Proof, proof_of
from cclust_viz.runs.cost import mistakes
from cclust_viz.story.scene import Scene
from cclust_viz.story.steps import Highlight, Lane, Step
from cclust_viz.words import distinct_short

# An opening step, which defines terms, is known by its number from 0. Any other step has its line's name.
StepKey = int | str


def _free_letters(proof: Proof) -> list[str]:
    """Return the capital letters that no formula of the proof or of its terms uses as a symbol."""
    texts = [proof.words, *(glossary()[key].with_notation for group in proof.terms for key in group)]
    texts += [f"{line.says} {line.because}" for line in proof.lines.values()]
    latex = " ".join(formula for text in texts for formula in formulas_in(text))
    symbols = re.sub(r"\\text\{[^}]*\}|\\[a-zA-Z]+", "", latex)
    return [letter for letter in ascii_uppercase if letter not in symbols]


def _with_letters(graph: Graph, proof: Proof) -> Graph:
    """Give free letters to the nodes, if they are few, and their names could pass for numbers or symbols."""
    letters = _free_letters(proof)
    are_confusing = all(name.isdecimal() or name in set(ascii_uppercase) for name in graph.nodes)
    if graph.n > len(letters) or not are_confusing or set(graph.nodes) <= set(letters):
        return graph
    return EdgeGraph(graph.n, graph.edges, letters[: graph.n])


def highlight_on(
    adjacency: Bools,
    label: str,
    colour: str,
    nodes: Iterable[int] = (),
    pairs: Iterable[Sequence[int]] = (),
    triangles: Iterable[Sequence[int]] = (),
) -> Highlight:
    """Return a highlight of some nodes, pairs and triangles of a graph. A triangle's sides are drawn too."""
    corners = [sorted(map(int, triangle)) for triangle in triangles]
    sides = (side for triangle in corners for side in combinations(triangle, 2))
    lines = sorted({(int(min(pair)), int(max(pair))) for pair in (*pairs, *sides)})
    edges = [[u, v] for u, v in lines if adjacency[u, v]]
    dissimilar = [[u, v] for u, v in lines if not adjacency[u, v]]
    return Highlight(label, colour, list(map(int, nodes)), edges, dissimilar, corners)


class Argument:
    """The builder of a proof's scene. `graph` is the example's graph, and `places` may fix its layout."""

    def __init__(self, name: str, graph: Graph, places: Floats | None = None) -> None:
        self.proof = proof_of(name)
        self.graph = _with_letters(graph, self.proof)
        self.adjacency = graph.adjacency()
        self.keys: list[StepKey] = [*range(len(self.proof.terms)), *self.proof.lines]
        self.examples: dict[StepKey, Step] = {}
        self._places = places
        self._groupings = [list(range(graph.n))]

    def show(self, key: StepKey, text: str, *charts: str, **marks: Any) -> None:
        """Give a step its example: a text, and the graph with these marks, beside the JSON of any charts.

        The text has the markup of proofs/markup.py, and must hold no words of a user. `marks` are fields of
        a `Step`. A step that gets no example keeps that of the step before it.
        """
        if key not in self.keys:
            raise KeyError(f"The proof {self.proof.name} has no step {key}.")
        html = self.proof.html(text, distinct_short(self.graph.nodes))
        sentence = unescape(re.sub("<[^>]*>", "", html))
        fields = {"picture": "graph", **marks}
        self.examples[key] = Step(sentence, example=html, charts=list(charts) or None, **fields)

    def colour(self, symbol: str) -> str:
        """Return the colour that a symbol has in the proof's formulas."""
        return f"var(--cc-{self.proof.colours[symbol]})"

    def highlight(
        self,
        label: str,
        colour: str,
        nodes: Iterable[int] = (),
        pairs: Iterable[Sequence[int]] = (),
        triangles: Iterable[Sequence[int]] = (),
    ) -> Highlight:
        """Return a highlight of some nodes, pairs and triangles of the example's graph."""
        return highlight_on(self.adjacency, label, colour, nodes, pairs, triangles)

    def clustering(self, labels: Ints) -> dict[str, Any]:
        """Return the marks that make `show` draw these clusters with their mistakes."""
        self._groupings.append(labels.tolist())
        wrong = mistakes(self.adjacency, labels)
        return {"picture": "clusters", "grouping": len(self._groupings) - 1, "pairs": wrong}

    def _text_of(self, key: StepKey) -> dict[str, Any]:
        """Return the general text of one step, and the steps that it uses."""
        proof = self.proof
        if isinstance(key, int):
            definitions = (
                f"<p>{proof.html(glossary()[term].with_notation)}</p>" for term in proof.terms[key]
            )
            return {"kind": "terms", "html": "".join(definitions), "part": "", "uses": []}
        line = proof.lines[key]
        return {
            "kind": "remark" if line.remark else "line",
            "html": proof.line_html(key, proof.first_uses(key)),
            "part": escape(line.part),
            "uses": [self.keys.index(name) for name in line.references if name in proof.lines],
        }

    def _steps(self) -> list[Step]:
        """Return every step's example. Each part of the proof counts as a round, for the timeline's marks."""
        steps = []
        example = self.examples[0]
        part = 0
        for key in self.keys:
            example = self.examples.get(key, example)
            if isinstance(key, str) and self.proof.lines[key].part:
                part += 1
            steps.append(replace(example, round=part))
        return steps

    def _scene_of(self, steps: list[Step], text: dict[str, Any]) -> Scene:
        lane = Lane(self.proof.title, [], steps, self._groupings, round_name="part")
        frames = [[index] for index in range(len(steps))]
        return Scene(self.graph, [lane], frames, places=self._places, proof=text)

    def scene(self) -> Scene:
        """Return the scene of the whole proof."""
        text = {"theorem": self.proof.theorem_html(), "steps": list(map(self._text_of, self.keys))}
        return self._scene_of(self._steps(), text)

    def figure(self) -> Scene:
        """Return a scene that holds only the example which the notes print."""
        return self._scene_of([self.examples[self.proof.figure]], {})
