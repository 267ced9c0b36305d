"""Colours and marks for figures. The browser resolves each colour for the theme, from assets/theme.css."""

from html import escape
from typing import NamedTuple

INK, MUTED, FAINT, PAPER = (f"var(--cc-{name})" for name in ("ink", "muted", "faint", "paper"))
BLUE, ORANGE, GREEN, PURPLE, RED, GOLD = (
    f"var(--cc-{name})" for name in ("blue", "orange", "green", "purple", "red", "gold")
)


class Mark(NamedTuple):
    """Colour never stands alone: a series has a symbol too."""

    colour: str
    symbol: str


ALGORITHM_MARKS = {
    "kwikcluster": Mark(GREEN, "square"),
    "acc": Mark(BLUE, "circle"),
    "access": Mark(ORANGE, "diamond"),
    "acr": Mark(PURPLE, "hexagon"),
    "userm": Mark(PURPLE, "triangle-up"),
}


def as_label(text: str) -> str:
    """A user's text for a Plotly label, which would otherwise render tags."""
    return escape(text, quote=False)
