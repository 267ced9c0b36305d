"""The one exception that bad input raises, and the checks that raise it for numbers and choices."""

from collections.abc import Collection

import numpy as np


class InputError(ValueError):
    """Input that cannot be used. The message names the cause, and is plain text."""


class AlgorithmError(InputError):
    """A fault in a user's own algorithm. The message holds their lines, so our frames would be noise."""

    def _render_traceback_(self) -> list[str]:
        """What a notebook shows."""
        return str(self).split("\n")


class WithoutOurFrames:
    """Around a public call. A class, since a generator would add frames of its own."""

    def __enter__(self) -> None:
        pass

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        if isinstance(error, AlgorithmError):
            error.__traceback__ = None


def quoted(value: object, limit: int = 40) -> str:
    """A user's value for a message, cut short so that a huge one cannot flood it."""
    text = str(value)
    return f"“{text}”" if len(text) <= limit else f"“{text[:limit]}…”"


def _described(value: object) -> str:
    if isinstance(value, str):
        return f"the text {quoted(value)}"
    return quoted(str(value).removesuffix(".0"))


def whole_number(name: str, value: object, low: int, high: int) -> int:
    if isinstance(value, bool) or not isinstance(value, int | float | np.number) or not low <= value <= high:
        raise InputError(f"{name} must be a whole number from {low:,} to {high:,}, not {_described(value)}.")
    if value != int(value):
        raise InputError(f"{name} must be a whole number, not {quoted(value)}.")
    return int(value)


def number(name: str, value: object, low: float, high: float) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float | np.number) or not low <= value <= high:
        raise InputError(f"{name} must be a number from {low:g} to {high:g}, not {_described(value)}.")
    return float(value)


def one_of(name: str, value: object, options: Collection[str]) -> str:
    if not isinstance(value, str) or value.lower() not in options:
        raise InputError(f"{name} must be one of {', '.join(options)}; not {quoted(value)}.")
    return value.lower()
