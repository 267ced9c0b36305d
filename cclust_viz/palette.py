"""Colours for figures. The browser resolves each for the theme, from assets/shared/theme.css."""

from typing import NamedTuple

INK, MUTED, FAINT, PAPER = (f"var(--cc-{name})" for name in ("ink", "muted", "faint", "paper"))
BLUE, ORANGE, GREEN, PURPLE, RED = (f"var(--cc-{c})" for c in ("blue", "orange", "green", "purple", "red"))


class Mark(NamedTuple):
    """Colour never stands alone: a series has a symbol too."""

    colour: str
    symbol: str
