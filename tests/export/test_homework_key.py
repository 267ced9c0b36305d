"""The printed key against brute force, which knows only the student's similar pairs."""

import csv
import io
import math
import re
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest

from cclust_viz.export.homework import homework_files
from tests.partitions import all_partitions, disagreements

LETTERS = "ABCDEFGHIJ"


@pytest.mark.parametrize("student", ["Ann", "Bo", "Cy"])
def test_the_printed_optimum_and_chance_are_right(student):
    files = homework_files([student], 0, lambda _: None)
    key = files["keys.html"].decode()
    (row,) = csv.DictReader(io.StringIO(files["keys.csv"].decode("utf-8-sig")))
    edges = row["similar_pairs"].split()

    us, vs = np.triu_indices(10, 1)
    answers = np.array([a + b in edges for a, b in combinations(LETTERS, 2)])
    least = disagreements(all_partitions(10), us, vs, answers).min()
    opt, clusters = re.search(r"OPT = (\d+), by (.*)\.", key).groups()
    labels = np.array([clusters[: clusters.index(letter)].count("{") for letter in LETTERS])
    assert int(opt) == least == disagreements(labels, us, vs, answers)

    pivot, size = re.search(r"pivot (\w) drew its sample of (\d)", files["sheets.html"].decode()).groups()
    neighbours = {edge.replace(pivot, "") for edge in edges if pivot in edge}
    samples = list(combinations(LETTERS.replace(pivot, ""), int(size)))
    misses = sum(neighbours.isdisjoint(sample) for sample in samples)
    *binomials, chance, percent = re.search(
        r"C\((\d), (\d)\) / C\((\d), (\d)\) = (\S+), or ([\d.]+)%", key
    ).groups()
    a, b, c, d = map(int, binomials)
    assert (math.comb(a, b), math.comb(c, d)) == (misses, len(samples))
    assert Fraction(chance) == Fraction(misses, len(samples))
    assert float(percent) == pytest.approx(100 * misses / len(samples), abs=0.5)
    assert float(row["miss_chance"]) == round(misses / len(samples), 4)
    assert f"similar to {len(neighbours)} of the 9 others" in key
