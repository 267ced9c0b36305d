"""Turn a lecturer's Markdown into HTML. Formulas stand between $ signs, and any HTML stays text."""

import re
from collections.abc import Mapping

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from cclust_viz.errors import InputError, quoted
from cclust_viz.proofs.formulas import typeset

# The typesetter copies some of its input into tags. So a lecturer's formula may give only plain MathML.
_PLAIN_TAG = re.compile(r'</?(?:m[a-z]+|wbr)(?: (?!href|style|on)[a-z]+="[\w .%+-]*")* ?/?>')


def _formula(latex: str, options: Mapping[str, bool]) -> str:
    """Return the HTML of a formula. Raise InputError if it cannot be typeset."""
    refusal = InputError(f"the formula {quoted(latex.strip())} cannot be typeset.")
    try:
        html = typeset(latex, large=options["display_mode"])
    except Exception:  # The typesetter's many errors have no common class.
        raise refusal from None
    # The typesetter keeps a command that it does not know as text, with its backslash.
    if re.search(r"<|\\[a-zA-Z]", _PLAIN_TAG.sub("", html)):
        raise refusal
    return html


_MARKDOWN = MarkdownIt("js-default").disable("image")
_MARKDOWN.use(dollarmath_plugin, allow_labels=False, allow_space=False, allow_digits=False, renderer=_formula)


def to_html(markdown: str) -> str:
    """Return the HTML of a text in Markdown."""
    html: str = _MARKDOWN.render(markdown)
    return html
