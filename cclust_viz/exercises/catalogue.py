"""The kinds of exercise, and the instance that a student or a practice seed gets.

A question's graph decides whether it is only ever homework or only ever practice. So no practice seed can
show the solution of anyone's homework, whatever the secret seed is.
"""

import hashlib

import numpy as np

from cclust_viz.exercises.budget import Budget
from cclust_viz.exercises.exercise import Exercise
from cclust_viz.exercises.loads import Loads
from cclust_viz.exercises.miss import Miss
from cclust_viz.exercises.opt import Opt
from cclust_viz.exercises.rounds import Rounds
from cclust_viz.exercises.stop import Stop
from cclust_viz.exercises.trace import Trace
from cclust_viz.exercises.twins import Twins

# Sheets and menus list the kinds in this order.
KINDS: dict[str, type[Exercise]] = {
    kind.name: kind for kind in (Trace, Miss, Opt, Loads, Rounds, Stop, Budget, Twins)
}


def _drawn(kind: str, seed: int, student: str, for_practice: bool) -> Exercise:
    """Draw instances until one belongs to the wanted half."""
    digest = hashlib.sha256(f"{kind}\n{seed}\n{student}".encode(errors="replace")).digest()
    rng = np.random.default_rng(int.from_bytes(digest))
    while True:
        exercise = KINDS[kind].draw(rng)
        if exercise.is_for_practice == for_practice:
            return exercise


def for_student(kind: str, student: str, seed: int) -> Exercise:
    """Return a student's homework of one kind. Other students and other kinds do not change it."""
    return _drawn(kind, seed, student.casefold(), for_practice=False)


def for_practice(kind: str, seed: int) -> Exercise:
    """Return the practice instance that has this seed."""
    return _drawn(kind, seed, "", for_practice=True)
