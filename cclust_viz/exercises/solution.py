"""Turn an exercise's working into a scene, which the player steps through as it does a proof."""

from dataclasses import replace
from html import escape
from typing import Any

from cclust_viz.exercises.answers import Line
from cclust_viz.exercises.exercise import Exercise
from cclust_viz.exercises.pictures import Picture, lettered
from cclust_viz.story.scene import Scene
from cclust_viz.story.steps import Lane, Step

_OPENING = "<p>Step forward to see the working, one line at a time. Try each line yourself first.</p>"


def _step_of(exercise: Exercise, line: Line) -> Step:
    """Return the picture of a line that has one."""
    fields: dict[str, Any] = {"picture": "graph", **line.shown}
    if line.chart:
        fields |= {"picture": "charts", "charts": [line.chart()]}
    return Step("", example=exercise.html(line.caption), **fields)


def _line_html(exercise: Exercise, line: Line, number: int) -> str:
    return (
        f'<span class="cc-number">{number}</span><p class="cc-says">{exercise.html(line.says)}</p>'
        f'<div class="cc-reason"><p>{exercise.html(line.because)}</p></div>'
    )


def solution_scene(exercise: Exercise) -> Scene:
    """Return the scene of the worked solution. Each part counts as a round, for the timeline's marks."""
    # A scene needs a graph, even if all its steps are charts.
    picture = exercise.picture or Picture.on_ring(lettered(1, []))
    steps: list[Step] = []
    texts = [{"kind": "terms", "html": _OPENING, "part": "", "uses": []}]
    for position, (letter, part) in enumerate(exercise.parts.items(), 1):
        for line in part.working:
            step = _step_of(exercise, line) if line.caption else steps[-1]
            steps.append(replace(step, round=position))
            heading = escape(f"({letter}) {part.title}") if line is part.working[0] else ""
            html = _line_html(exercise, line, len(steps))
            texts.append({"kind": "line", "html": html, "part": heading, "uses": []})
    opening = Step("", "graph", example="This is the question's graph.") if exercise.picture else steps[0]
    steps.insert(0, replace(opening, round=0))
    lane = Lane(exercise.title, [], steps, [list(range(picture.graph.n))], round_name="part")
    text = {
        "theorem": f"<p><b>The exercise.</b> {exercise.html(exercise.summary)}</p>",
        "steps": texts,
        "names": {"derivation": "The solution", "example": "Picture"},
    }
    frames = [[index] for index in range(len(steps))]
    return Scene(picture.graph, [lane], frames, places=picture.places, proof=text)
