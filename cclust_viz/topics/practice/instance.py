"""All that the browser needs for one practice instance: its question, its checks and its worked solution."""

import json
from typing import Any

from cclust_viz.exercises.answers import ROUNDING_RULE
from cclust_viz.exercises.catalogue import for_practice
from cclust_viz.exercises.exercise import Exercise, terms_html
from cclust_viz.exercises.solution import solution_scene
from cclust_viz.proofs.proof import proof_of
from cclust_viz.story.scene import packed_text


def _proof_link(exercise: Exercise) -> dict[str, str]:
    """Return the link to the place in the notes that the exercise practises."""
    theorem, _, line = exercise.proof.partition("/")
    proof = proof_of(theorem)
    place = f"{proof.label}, {proof.name_of(line)}" if line else proof.label
    return {"href": f"notes#{exercise.proof.replace('/', '-')}", "label": f"The proof: {place}"}


def question_data(exercise: Exercise) -> dict[str, Any]:
    """Return the question and the tables that check its answers, for assets/practice/practice.js."""
    picture = exercise.picture
    table = exercise.table
    data: dict[str, Any] = {
        "kind": exercise.name,
        "title": exercise.title,
        "fingerprint": exercise.fingerprint,
        "statement": exercise.statement_html() + (table.givens_only().html() if table else ""),
        "rounding": ROUNDING_RULE,
        "terms": terms_html([exercise]),
        "proof": _proof_link(exercise),
        "parts": [
            {"letter": letter, "asks": exercise.asks_html(letter), "table": part.table()}
            for letter, part in exercise.parts.items()
        ],
    }
    if picture:
        data["picture"] = {
            "names": picture.graph.nodes,
            "edges": picture.graph.edges.tolist(),
            "places": picture.places.round(4).tolist(),
            "neighbours": picture.neighbours_html() if picture.is_listed else "",
        }
    return data


def packed_instance(kind: str, seed: int) -> str:
    """Return the practice instance of this kind and seed, as compressed JSON."""
    exercise = for_practice(kind, seed)
    content = {**question_data(exercise), "seed": seed, "solution": solution_scene(exercise).to_json()}
    return packed_text(json.dumps(content, ensure_ascii=False, separators=(",", ":")))
