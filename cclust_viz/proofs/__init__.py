"""The text of the proofs, written once. The page /why steps through it, and /notes prints it.

    text/           a TOML file for each theorem with its proof; proof.py describes the format
    glossary.toml   the terms, with their definitions
    facts.toml      the known facts that the proofs use, such as the union bound
    proof.py        reads these files, numbers the lines, and resolves their references
    markup.py       turns their text into HTML, and formulas.py turns LaTeX into MathML
    glossary.py     reads the terms, and links other pages' words to them

Nothing here knows a particular graph. The examples beside the proofs are in topics/why.
"""
