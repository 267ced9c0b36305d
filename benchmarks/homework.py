"""Time a class's homework and a fresh practice instance, and measure how the answers spread over a class."""

import statistics
import tempfile
import time
from pathlib import Path

import numpy as np

from cclust_viz.exercises.answers import Number
from cclust_viz.exercises.catalogue import KINDS, for_student
from cclust_viz.export.homework import DEFAULT_KINDS
from cclust_viz.export.homework_folder import write_homework
from cclust_viz.topics.practice.instance import packed_instance

CLASS_SIZE = 60
CLASSES = 50


def time_homework(students: int, kinds: list[str]) -> None:
    names = [f"Student {number}" for number in range(students)]
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        write_homework(Path(folder), names, kinds, 0, lambda _: None)
        seconds = time.perf_counter() - start
        size = sum(path.stat().st_size for path in Path(folder).rglob("*.*"))
    print(f"{students:,} students, {len(kinds)} exercises: {seconds:.1f} s, {size / 1e6:.0f} MB")


def time_practice(kind: str) -> None:
    milliseconds = []
    for seed in range(40):
        start = time.perf_counter()
        packed_instance(kind, seed)
        milliseconds.append(1000 * (time.perf_counter() - start))
    print(f"{kind}: median {statistics.median(milliseconds):.0f} ms, longest {max(milliseconds):.0f} ms")


def most_sharing(parts: list[Number]) -> int:
    """Return the most students for whom one student's answer is accepted."""
    values = np.array([float(part.value) for part in parts])[:, None]
    low, high = np.transpose([part.rounding.range_of(part.value) for part in parts])
    return int(((low <= values) & (values <= high)).sum(axis=1).max())


def measure_spread(kind: str) -> None:
    sharing: dict[str, list[int]] = {}
    for seed in range(CLASSES):
        exercises = [for_student(kind, f"Student {number}", seed) for number in range(CLASS_SIZE)]
        for parts in zip(*(exercise.parts.values() for exercise in exercises), strict=True):
            if isinstance(parts[0], Number):
                sharing.setdefault(parts[0].name, []).append(most_sharing(list(parts)))
    for name, counts in sharing.items():
        print(f"{name}: usually {statistics.median(counts):.0f} of {CLASS_SIZE}, at most {max(counts)}")


if __name__ == "__main__":
    for size in (CLASS_SIZE, 1000):
        time_homework(size, [*DEFAULT_KINDS])
        time_homework(size, [*KINDS])
    for name in KINDS:
        time_practice(name)
    for name in KINDS:
        measure_spread(name)
