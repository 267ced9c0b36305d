"""A mean over runs, with how far to trust it."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from cclust_viz.words import amount


@dataclass(frozen=True)
class Estimate:
    """`margin` is half the width of the 95% confidence interval (Student's t)."""

    mean: float
    margin: float

    @classmethod
    def of(cls, sample: ArrayLike) -> "Estimate":
        from scipy.special import stdtrit

        values = np.asarray(sample, dtype=float)
        if len(values) < 2:
            return cls(float(values.mean()), math.inf)
        error = values.std(ddof=1) / math.sqrt(len(values))
        return cls(float(values.mean()), float(stdtrit(len(values) - 1, 0.975) * error))

    def __str__(self) -> str:
        """The margin is as precise as the mean, and stays on its line."""
        margin = amount(round(self.margin) if self.mean >= 100 else self.margin)
        return amount(self.mean) if margin == "0" else f"{amount(self.mean)}\u00a0±\u00a0{margin}"

    @property
    def within_noise(self) -> bool:
        """Whether the interval holds 0."""
        return abs(self.mean) <= self.margin
