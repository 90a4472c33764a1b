"""A row of the benchmark's table, and the way that two things are timed side by side."""

from collections.abc import Callable
from dataclasses import dataclass
from statistics import median
from time import perf_counter

HEADER = "| what | ours | beside | theirs | ratio | goal | |\n| --- | --- | --- | --- | --- | --- | --- |"


@dataclass(frozen=True)
class Row:
    """The goal is either to be `faster` times faster than the peer, or `within` that multiple of it."""

    what: str
    ours: float
    beside: str = ""
    theirs: float | None = None
    faster: float | None = None
    within: float | None = None
    unit: str = "ms"

    def __str__(self) -> str:
        theirs = ratio = goal = verdict = ""
        if self.theirs is not None:
            theirs, cost = self._amount(self.theirs), self.ours / self.theirs
            ratio = f"{1 / cost:.2f}× faster" if self.faster else f"{cost:.2f}×"
            if self.faster:
                goal, verdict = f"{self.faster:g}× faster", "met" if cost * self.faster <= 1 else "MISSED"
            elif self.within:
                goal, verdict = f"within {self.within:g}×", "met" if cost <= self.within else "MISSED"
        cells = [self.what, self._amount(self.ours), self.beside, theirs, ratio, goal, verdict]
        return f"| {' | '.join(cells)} |"

    def _amount(self, value: float) -> str:
        return f"{value:,.0f} {self.unit}" if value >= 100 else f"{value:.3g} {self.unit}"


def side_by_side(*jobs: Callable[[], object], rounds: int = 7) -> list[float]:
    """Each job's median milliseconds. They take turns, after one round that is not counted."""
    times: list[list[float]] = [[] for _ in jobs]
    for _ in range(rounds + 1):
        for job, taken in zip(jobs, times, strict=True):
            started = perf_counter()
            job()
            taken.append(1000 * (perf_counter() - started))
    return [median(taken[1:]) for taken in times]
