"""What is said of a graph of records: what clustering them is for, and how well a run did."""

from cclust_viz.runs.accuracy import Accuracy
from cclust_viz.words import counted, percent

PURPOSE = "Entity resolution: which records are the same thing, when each comparison costs money?"


def _share(value: float | None) -> str:
    return "undefined" if value is None else percent(value)


def accuracy_sentence(accuracy: Accuracy) -> str:
    return (
        f"Against the truth, precision is {_share(accuracy.precision)} and recall {_share(accuracy.recall)}."
    )


def accuracy_lines(accuracy: Accuracy) -> list[str]:
    """Each share with the pairs that it counts."""
    found, joined, same = accuracy.found, accuracy.joined, accuracy.same
    right = f"{found:,} of {counted(joined, 'joined pair')} truly match" if joined else "no pair is joined"
    caught = (
        f"{found:,} of {counted(same, 'true match', 'true matches')} joined" if same else "no pair matches"
    )
    lines = [
        f"Precision {_share(accuracy.precision)}: {right}",
        f"Recall {_share(accuracy.recall)}: {caught}",
    ]
    if accuracy.unknown_records:
        lines.append(f"Both leave out {counted(accuracy.unknown_records, 'record')} with no truth")
    return lines
