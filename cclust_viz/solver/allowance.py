"""How long a search may go on."""

import math
import time
from dataclasses import dataclass


@dataclass
class Allowance:
    """Until a moment of `time.monotonic`, or for an amount of work, which ends alike on every machine.

    A unit of work is about a tenth of a microsecond: one look at one pair.
    """

    deadline: float = math.inf
    work: float = math.inf

    @property
    def seconds(self) -> float:
        return self.deadline - time.monotonic()

    def spend(self, work: float = 0) -> bool:
        """Record work, and say whether more may be done."""
        self.work -= work
        return self.work > 0 and self.seconds > 0

    def share(self, fraction: float) -> "Allowance":
        """A fraction of what is left, for one stage."""
        return Allowance(time.monotonic() + fraction * self.seconds, fraction * self.work)
