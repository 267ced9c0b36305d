"""The exercises of the course, each written once. Homework prints them, and the page /practice shows them.

    exercise.py     what every kind of exercise provides
    answers.py      the parts of an exercise, and how an answer to a part is checked
    typed.py        reads numbers and sets of nodes, as people type them
    pictures.py     the small graphs of the exercises, with their names and places
    solution.py     turns an exercise's working into a scene for the player
    catalogue.py    lists the kinds, and draws an instance for a student or for practice

Each other file is one kind: trace, miss, opt, loads, rounds, stop, budget and twins. An *instance* is one
exercise of a kind, with its own graph and numbers. A *slip* is a typical wrong answer.
"""
