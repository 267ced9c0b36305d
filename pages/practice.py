"""Exercises to practise on, each with a check of the answers, hints and a worked solution."""

from cclust_viz.topics.practice.sections import show_practice
from cclust_viz.ui.page import page

with page("practice", chapter=["exercise", "seed"]) as address:
    show_practice(address)
