"""Print the score of the last `mutmut run`. docs/development.md says how to make that run.

A *mutant* is the source with one small change, such as `<` for `<=`. A test that then fails *kills* it.
During the run this file is a plugin of pytest, which gives each mutant only the quick tests of its group.
"""

import math
import os
import resource
import subprocess
import sys
import time
from collections import Counter
from typing import NamedTuple

import pytest
from hypothesis import Phase, settings


class Group(NamedTuple):
    """Modules of cclust_viz, and the tests that should catch their mutants. Both are starts of names."""

    modules: tuple[str, ...]
    tests: tuple[str, ...]


GROUPS = {
    "Algorithms": Group(
        ("algorithms",),
        ("tests/algorithms", "tests/test_clustering.py", "tests/test_cluster_candidates.py"),
    ),
    "Mathematics": Group(
        ("mathematics",),
        ("tests/mathematics", "tests/proofs", "tests/topics/why/test_exact.py", "tests/algorithms"),
    ),
    "Estimates": Group(("runs.estimates",), ("tests/runs/test_estimates.py",)),
    "Cost": Group(("runs.cost",), ("tests/runs/test_blame.py", "tests/story/test_rounds.py")),
    "Ranking": Group(("runs.ranking",), ("tests/runs/test_ranks.py", "tests/cli/test_ranking.py")),
    "Keys": Group(
        ("exercises", "export.homework", "export.worksheet"),
        (
            "tests/export/test_homework.py",
            "tests/exercises",
            "tests/export/test_worksheet.py",
        ),
    ),
}
# The tests with these words in their names make many runs, or start processes.
SLOW_TESTS = (
    "means_match",
    "match_the_formula",
    "three_cliques_of_40",
    "the_guarantee_needs",
    "keeps_its_graph",
    "the_citations",
    "the_recipe",
    "how_often_real_runs",
    "the_worst_member",
    "the_stated_chance",
    "who_joins",
    "the_browser_gets",
    "a_class_is_ranked",
    "names_give_nothing_away",
    "the_order_of_a_set",
    "has_its_reason",
    "one_file_is_run",
    "cannot_be_used",
)
SECONDS_PER_TEST = 4  # A test that takes more processor time has met an endless loop.
NO_TESTS = 33  # The exit code with which mutmut counts a mutant that no test reaches.


def group_of(mutant: str) -> str | None:
    """Return the name of a mutant's group, or None if the text names no mutant."""
    for name, group in GROUPS.items():
        if mutant.removeprefix("cclust_viz.").startswith(group.modules):
            return name
    return None


def current_group() -> str | None:
    """Return the group of the mutant under test, or None while mutmut runs the unchanged code."""
    return group_of(os.environ["MUTANT_UNDER_TEST"])


def pytest_configure(config: pytest.Config) -> None:
    """Choose the tests. For a mutant, mutmut has named those that reach its function, fastest first."""
    # To search for the smallest failing example would take most of the time.
    settings.register_profile("mutants", settings.default, max_examples=25, phases=[Phase.generate])
    settings.load_profile("mutants")
    config.option.keyword = " and ".join(f"not {words}" for words in SLOW_TESTS)
    if name := current_group():
        config.args = [test for test in config.args if test.startswith(GROUPS[name].tests)]
        if not config.args:
            pytest.exit("No test of the group reaches this mutant.", NO_TESTS)
    elif config.args_source == pytest.Config.ArgsSource.TESTPATHS:
        config.args = [test for group in GROUPS.values() for test in group.tests]


def pytest_runtest_setup() -> None:
    """Limit the processor time of a mutant's next test. mutmut counts the signal as a timeout."""
    if current_group():
        _, hard_limit = resource.getrlimit(resource.RLIMIT_CPU)
        limit = math.ceil(time.process_time()) + SECONDS_PER_TEST
        resource.setrlimit(resource.RLIMIT_CPU, (min(limit, hard_limit), hard_limit))


def print_score() -> None:
    """Print a table with the fate of each group's mutants."""
    results = subprocess.check_output([sys.executable, "-m", "mutmut", "results", "--all=true"], text=True)
    fates = {name: Counter() for name in GROUPS}
    for line in results.splitlines():
        mutant, _, fate = line.strip().partition(": ")
        fates[group_of(mutant)][fate] += 1
    fates["All"] = sum(fates.values(), Counter())
    print("| | Mutants | Killed | Timed out | Survived |\n|---|---|---|---|---|")
    for name, counts in fates.items():
        survived = counts["survived"] + counts["no tests"]
        print(f"| {name} | {counts.total()} | {counts['killed']} | {counts['timeout']} | {survived} |")


if __name__ == "__main__":
    print_score()
