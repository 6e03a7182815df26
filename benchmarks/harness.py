"""What every benchmark shares: how to time a call, and one row of the table."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import chain
from typing import TypeVar

Result = TypeVar("Result")


@dataclass
class Row:
    work: str
    peer: str
    ours: float
    theirs: float
    target: float | None
    accuracy: str = ""

    @property
    def ratio(self) -> float:
        return self.theirs / self.ours


def best_time(call: Callable[[], Result], repeats: int = 3) -> tuple[float, Result]:
    """The shortest of several runs, in seconds: the longer ones measure the machine's noise."""
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        result = call()
        times.append(time.perf_counter() - began)
    return min(times), result


def print_table(header: list[str], rows: Iterable[list[str]]) -> None:
    """In Markdown, a row at a time as each is measured."""
    for cells in chain([header, ["---"] * len(header)], rows):
        print("|", " | ".join(cells), "|", flush=True)
