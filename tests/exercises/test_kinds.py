"""What holds for every kind of exercise: right answers, answers that differ, and a solution that plays."""

import hashlib
import json
import re
from collections import Counter
from functools import cache
from itertools import combinations, islice

import numpy as np
import pytest

from cclust_viz.exercises.answers import Number
from cclust_viz.exercises.catalogue import KINDS, for_practice, for_student
from cclust_viz.exercises.solution import solution_scene
from cclust_viz.proofs.glossary import glossary
from cclust_viz.proofs.proof import proof_of
from tests.exercises import brute_force

every_kind = pytest.mark.parametrize("kind", KINDS)
SECRET_SEEDS = range(10**14, 10**14 + 4)


@cache
def class_of_60(kind, seed=SECRET_SEEDS[0]):
    return [for_student(kind, f"Student {number}", seed) for number in range(60)]


@every_kind
def test_the_answers_are_those_of_brute_force(kind):
    for exercise in [*class_of_60(kind)[:8], *(for_practice(kind, seed) for seed in range(1, 5))]:
        answers = getattr(brute_force, kind)(brute_force.sheet_of(exercise))
        for part, answer in zip(exercise.parts.values(), answers, strict=True):
            if isinstance(part, Number):
                # The sheet prints the guarantee's factor with four digits.
                assert float(part.value) == pytest.approx(float(answer), rel=1e-5)
                assert part.check(repr(float(answer))).state == "right"
            else:
                assert brute_force.marking(part.sets) in answer
                assert {part.check(" ".join(sets)).state for sets in answer} == {"right"}
                assert part.noun == "triangle" or len(answer) == 1


def test_only_a_packing_of_opt_bad_triangles_proves_the_optimum():
    for exercise in class_of_60("opt")[:6]:
        sheet = brute_force.sheet_of(exercise)
        _, opt, packings = brute_force.opt(sheet)
        right = {tuple(packing) for packing in packings}
        part = exercise.parts["c"]
        assert part.allowed == sheet.bad_triangles()
        for chosen in islice(combinations(part.allowed, opt), 0, 20_000, 23):
            assert (part.check(" ".join(chosen)).state == "right") == (chosen in right)
        assert part.check(" ".join(packings[0][1:])).message == part.hint


@every_kind
def test_no_answer_can_be_passed_around(kind):
    """One student's number is accepted for at most a third of a class, and one OPT for at most half."""
    for seed in SECRET_SEEDS:
        exercises = class_of_60(kind, seed)
        for letter, part in exercises[0].parts.items():
            if isinstance(part, Number):
                parts = [exercise.parts[letter] for exercise in exercises]
                values = np.array([float(each.value) for each in parts])[:, None]
                low, high = np.transpose([each.rounding.range_of(each.value) for each in parts])
                most = ((low <= values) & (values <= high)).sum(axis=1).max()
                assert most <= (30 if part.name == "opt" else 20), part.name


def difficulty(exercise):
    """What decides how long an instance takes."""
    graph = exercise.picture and exercise.picture.graph
    match exercise.name:
        case "trace":
            return graph.n, len(exercise.table.rows), sum(len(each) > 1 for each in exercise.run.clusters)
        case "opt":
            return graph.n, graph.m
        case "loads":
            return graph.n, len(exercise.parts["a"].working)
        case "twins":
            return graph.n, len(exercise.similar), len(exercise.dissimilar)
        case "rounds":
            return graph.n
        case "miss":
            return len(set(exercise.sizes))


@pytest.mark.parametrize(
    ("kind", "sizes"),
    [
        ("trace", {(12, 5, 2), (12, 5, 3)}),
        ("miss", {3}),
        ("opt", {(12, 18), (12, 19)}),
        ("loads", {(7, 4), (7, 5)}),
        ("rounds", {10, 11, 12}),
        ("twins", {(17, 6, 12)}),
    ],
)
def test_the_instances_of_a_kind_are_of_one_size(kind, sizes):
    assert set(map(difficulty, class_of_60(kind))) == sizes


def test_rounding_to_three_digits_on_the_way_changes_no_whole_answer():
    for exercise in class_of_60("stop"):
        rounded_tolerance = float(f"{exercise.parts['a'].value:.3g}")
        assert -(-sum(range(exercise.k)) // rounded_tolerance) == exercise.parts["b"].value
    for exercise in class_of_60("budget"):
        alpha = round(exercise.parts["a"].value, 3)
        bound = 3 * exercise.opt + 1.291 * exercise.n ** (2 - alpha) + exercise.n / 2.718
        assert exercise.parts["b"].check(f"{bound:.3g}").state == "right"


@every_kind
def test_the_keys_answer_is_right_and_each_slip_is_wrong_and_named(kind):
    for exercise in class_of_60(kind):
        assert sum(part.marks for part in exercise.parts.values()) == 10
        for part in exercise.parts.values():
            assert part.check(part.answer).state == part.check(str(part.cell)).state == "right"
            if isinstance(part, Number):
                for value, hint in part.visible_slips():
                    state, message = part.check(repr(float(value)))
                    assert state == "wrong"
                    assert hint in message


def value_of(arithmetic):
    python = arithmetic.translate(str.maketrans({"·": "*", "−": "-", "²": "**2", ",": ""}))
    return eval(python)


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "stop"])
def test_the_arithmetic_in_the_working_is_right(kind):
    number = r"\d+(?:[.,]\d+)*²?"
    term = rf"\(?{number}\)?"
    calculation = rf"({term}(?:(?: [+·−] |/){term})+) (?=[=≈] ({number}(?:/\d+)?))"
    for exercise in class_of_60(kind):
        working = " ".join(line.says for part in exercise.parts.values() for line in part.working)
        calculations = re.findall(calculation, working)
        assert calculations
        for left, right in calculations:
            assert value_of(left) == pytest.approx(value_of(right), rel=1e-3), left


def test_sampling_with_replacement_is_named():
    for exercise in class_of_60("miss"):
        others = exercise.picture.graph.n - 1
        verdict = exercise.parts["a"].check(f"{(1 - (exercise.asked - 1) / others) ** 4:.4f}")
        assert verdict.state == "wrong"
        assert "with replacement" in verdict.message


def test_a_wrong_twin_is_told_the_query_that_gives_it_away():
    exercise = for_practice("twins", 1)
    cliques, _, dissimilar = exercise.givens
    names = exercise.picture.graph.nodes
    verdicts = {a + b: exercise.parts["a"].check(f"{a}, {b}") for a, b in combinations(cliques, 2)}
    assert Counter(verdict.state for verdict in verdicts.values()) == {"right": 1, "wrong": 9}
    for clique, (state, message) in verdicts.items():
        if state == "wrong":
            query = re.search(r"the query (\w\w) ", message)[1]
            assert set(query) <= set(clique)
            assert query in [names[u] + names[v] for u, v in dissimilar]


@every_kind
def test_no_practice_instance_is_anyones_homework(kind):
    homework = [exercise for seed in SECRET_SEEDS for exercise in class_of_60(kind, seed)]
    practice = [for_practice(kind, seed) for seed in range(1, 31)]
    assert not any(exercise.is_for_practice for exercise in homework)
    assert all(exercise.is_for_practice for exercise in practice)

    def printed_graph(exercise):
        sheet = brute_force.sheet_of(exercise)
        return (len(sheet.nodes), frozenset(sheet.edges)) if sheet.nodes else sheet.number("$n$ =")

    assert {*map(printed_graph, homework)}.isdisjoint(map(printed_graph, practice))


@every_kind
def test_a_question_defines_each_term_of_the_glossary_that_it_uses(kind):
    exercise = for_practice(kind, 1)
    text = brute_force.sheet_of(exercise).text
    shown = text + " ".join(glossary()[key].means for key in exercise.terms)
    defined = " ".join(re.findall(r"\*([^*]+)\*", shown)).lower()
    for term in glossary().values():
        for pattern in term.words:
            if used := re.search(rf"\b{pattern}\b", text):
                stem = used[0].lower()[:5].removesuffix("i")
                assert stem in defined or f"${stem}$" in shown.lower().replace("\\", ""), used[0]


@every_kind
@pytest.mark.parametrize("seed", range(1, 6))
def test_the_solution_has_a_picture_at_every_step_and_its_proof_exists(kind, seed):
    exercise = for_practice(kind, seed)
    scene = json.loads(solution_scene(exercise).to_json())
    steps = scene["lanes"][0]["steps"]
    lines = [line for part in exercise.parts.values() for line in part.working]
    assert len(steps) == len(scene["proof"]["steps"]) == 1 + len(lines)
    assert all(step["example"] and (exercise.picture or step["charts"]) for step in steps)
    assert not re.search(r"[$@\\]", " ".join(step["html"] for step in scene["proof"]["steps"]))
    theorem, _, line = exercise.proof.partition("/")
    assert not line or line in proof_of(theorem).lines


def test_a_seed_gives_the_questions_that_it_always_gave():
    homework = [for_student(kind, name, 4711) for kind in KINDS for name in ("Ann Lee", "Jörg Müller")]
    practice = [for_practice(kind, seed) for kind in KINDS for seed in (1, 3)]
    fingerprints = " ".join(exercise.fingerprint for exercise in [*homework, *practice])
    assert hashlib.sha256(fingerprints.encode()).hexdigest()[:12] == "b494a88d8675"
