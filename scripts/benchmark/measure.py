"""One line of the benchmark, and the timing that its halves share."""

import gc
import time
from collections.abc import Callable
from statistics import median
from typing import NamedTuple


class Measure(NamedTuple):
    title: str
    ours: float
    against: float
    unit: str
    against_title: str
    target: float | None = None

    def row(self) -> str:
        ratio = self.ours / self.against
        verdict = "none" if self.target is None else f"{self.target:g}: {'met' if ratio <= self.target else 'MISSED'}"
        ours, against = (f"{float(f'{value:.3g}'):,g} {self.unit}" for value in (self.ours, self.against))
        return f"| {self.title} | {ours} | {against}, {self.against_title} | {ratio:.3g} | {verdict} |"


def paired(
    first: Callable[[], object], second: Callable[[], object], repeats: int, calls: int = 1
) -> tuple[float, float]:
    """Median milliseconds for a call of each. They take turns, so that noise falls on both alike."""
    samples: tuple[list[float], list[float]] = ([], [])
    for _ in range(repeats):
        for work, times in zip((first, second), samples, strict=True):
            gc.collect()
            start = time.perf_counter()
            for _ in range(calls):
                work()
            times.append((time.perf_counter() - start) * 1000 / calls)
    return median(samples[0]), median(samples[1])
