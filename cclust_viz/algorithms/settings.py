"""Which algorithm runs and how: the checked options, and the events that they produce."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from cclust_viz.algorithms import pivot
from cclust_viz.algorithms.acr import acr
from cclust_viz.algorithms.events import Event
from cclust_viz.algorithms.oracle import Oracle
from cclust_viz.algorithms.rates import alpha_for_budget, guaranteed_repetitions
from cclust_viz.algorithms.residual import Residual
from cclust_viz.algorithms.userm import check_userm_limits, userm
from cclust_viz.errors import InputError, number, one_of, quoted, whole_number

PIVOT_ALGORITHMS = {"kwikcluster": "KwikCluster", "acc": "ACC", "access": "ACCESS"}
ALGORITHMS = {**PIVOT_ALGORITHMS, "acr": "ACR", "userm": "USERM"}
STOP_TESTS = ("careful", "light")
MAX_WHOLE = 2**63 - 1
MAX_REPETITIONS = 10_000


def _checked_pivots(n: int, steered: object) -> tuple[tuple[int, int], ...]:
    if not isinstance(steered, Mapping):
        raise InputError(f"steered must be a dict {{round: node}}, not {quoted(steered)}.")
    pivots = [
        (whole_number("A steered round", turn, 1, n), whole_number("A pivot's position", node, 0, n - 1))
        for turn, node in steered.items()
    ]
    return tuple(sorted(pivots))


@dataclass(frozen=True)
class Settings:
    """Build with `Settings.checked`, which fills in the defaults that depend on n."""

    algorithm: str
    alpha: float
    seed: int
    budget: int | None
    stop_test: str
    repetitions: int
    time_limit: float
    steered: tuple[tuple[int, int], ...]

    @classmethod
    def checked(
        cls,
        n: int,
        algorithm: str = "acc",
        *,
        alpha: float | None = None,
        seed: int = 0,
        budget: int | None = None,
        stop_test: str = "careful",
        repetitions: int | None = None,
        time_limit: float = 10.0,
        steered: Mapping[int, int] | None = None,
        **unknown: object,
    ) -> "Settings":
        if unknown:
            raise InputError(f"There is no option called {', '.join(unknown)}.")
        algorithm = one_of("algorithm", algorithm, ALGORITHMS)
        if budget is not None:
            budget = whole_number("budget", budget, 0, MAX_WHOLE)
        if algorithm == "userm":
            check_userm_limits(n, budget)
        if alpha is None:
            alpha = 0.5 if budget is None else alpha_for_budget(n, budget)
        alpha = number("alpha", alpha, 0, 1)
        if repetitions is None:
            repetitions = guaranteed_repetitions(n)
        pivots = _checked_pivots(n, {} if steered is None else steered)
        return cls(
            algorithm,
            1.0 if algorithm in ("kwikcluster", "userm") else alpha,
            whole_number("seed", seed, 0, MAX_WHOLE),
            budget,
            one_of("stop_test", stop_test, STOP_TESTS),
            whole_number("repetitions", repetitions, 1, MAX_REPETITIONS),
            number("time_limit", time_limit, 0, 86_400),
            pivots if algorithm in PIVOT_ALGORITHMS else (),
        )

    @property
    def title(self) -> str:
        """Such as “ACCESS, α = 0.75, light test”."""
        parts = [ALGORITHMS[self.algorithm]]
        if self.algorithm in ("acc", "access", "acr"):
            parts.append(f"α = {self.alpha:.3g}")
        if self.algorithm == "access" and self.stop_test == "light":
            parts.append("light test")
        if self.budget is not None:
            parts.append(f"budget {self.budget:,}")
        if self.steered:
            parts.append("steered")
        return ", ".join(parts)

    def events(self, oracle: Oracle) -> Iterator[Event]:
        if self.algorithm == "acr":
            return acr(oracle, self.seed, self.alpha, self.repetitions)
        if self.algorithm == "userm":
            return userm(oracle, self.seed, self.budget or 0, self.time_limit)
        residual = Residual(oracle.n, self.seed, steered=dict(self.steered))
        if self.algorithm == "acc":
            rounds = pivot.acc(oracle, residual, self.alpha)
        elif self.algorithm == "access":
            rounds = pivot.access(oracle, residual, self.alpha, self.stop_test)
        else:
            rounds = pivot.kwikcluster(oracle, residual)
        return pivot.until_stopped(rounds, residual)
