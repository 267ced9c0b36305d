"""Users' algorithms named on the command line, as FILE.py or FILE.py:FUNCTION. No other source is taken."""

import json
import os
import re
from collections.abc import Sequence
from dataclasses import replace

from cclust_viz.algorithms.catalogue import ALGORITHMS, own_algorithm
from cclust_viz.algorithms.program import Program, programs_in, read_source
from cclust_viz.algorithms.record import Algorithm
from cclust_viz.errors import InputError
from cclust_viz.words import listed

_SERVED = "CCLUST_VIZ_WITH"  # The variable in which the launcher names them.
_FILE = re.compile(r"(?is)(.+\.py)(?::(\w+))?")
_last_read: dict[str, list[Program]] = {}


def is_file(choice: str) -> bool:
    return bool(_FILE.fullmatch(choice))


def _parts(choice: str) -> tuple[str, str]:
    if not (parts := _FILE.fullmatch(choice)):
        raise InputError("An algorithm of your own is a Python file: write mine.py, or mine.py:function.")
    return os.path.expanduser(parts[1]), parts[2] or ""


def file_of(choice: str) -> str:
    return _parts(choice)[0]


def programs_of(choice: str) -> list[Program]:
    path, function = _parts(choice)
    return programs_in(path, read_source(path), function)


def only_algorithm(choice: str) -> Algorithm:
    first, *others = programs = programs_of(choice)
    if others:
        names = listed([program.name for program in programs])
        raise InputError(f"This file has several algorithms: {names}. Name one, as in {choice}:{first.name}")
    return own_algorithm(first)


def named(programs: Sequence[tuple[str, Program]], by_file: bool = False) -> list[Algorithm]:
    """Each comes with its file as it was named. `by_file` puts that in the algorithm's name."""
    found: dict[Program, Algorithm] = {}
    for choice, program in programs:
        name = f"{file_of(choice)}:{program.name}".replace("\\", "/") if by_file else ""
        found.setdefault(program, own_algorithm(program, [each.name for each in found.values()], name))
    return list(found.values())


def serve(choices: Sequence[str]) -> None:
    """Before the app starts. A file that cannot be used is refused now."""
    for choice in choices:
        _last_read[choice] = programs_of(choice)
    os.environ[_SERVED] = json.dumps(choices)


def _as_saved(choice: str) -> list[Program]:
    """A file that was saved with a fault keeps its place in the menus, and running it tells the fault."""
    try:
        _last_read[choice] = programs_of(choice)
    except InputError as error:
        return [replace(program, fault=str(error)) for program in _last_read.get(choice, [])]
    return _last_read[choice]


def on_offer() -> dict[str, Algorithm]:
    """For the app's menus, by their names in an address: ours that work in rounds, then the served files'."""
    choices = json.loads(os.environ.get(_SERVED, "[]"))
    own = named([(choice, program) for choice in choices for program in _as_saved(choice)])
    return {each.name.lower(): each for each in (*ALGORITHMS.values(), *own) if each.in_rounds or each.is_own}
