"""The lesson plan, and its links with the words that it quotes for each."""

import re

from cclust_viz.paths import SITE

PLAN = (SITE / "docs" / "lesson-plan.md").read_text(encoding="utf-8")
LINKS = re.findall(r"\(http://localhost:8501(/\S*)\) \| “(.+?)” \|", PLAN)


def needs_a_browser(address):
    """Say whether the quoted words may be more than a paragraph or a step's sentence.

    JavaScript works out the cost of a grouping, and the steps of an argument also show formulas.
    """
    return address.startswith(("/why", "/?section=group"))
