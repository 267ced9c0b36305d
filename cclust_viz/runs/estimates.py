"""A mean over runs, with how far to trust it."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike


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

    @property
    def within_noise(self) -> bool:
        """Whether the interval holds 0."""
        return abs(self.mean) <= self.margin
