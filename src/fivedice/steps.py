"""Long work as a generator, so that it can show progress, be stopped, and share one thread.

It yields the share that is done, from 0 to 1, and holds no transaction while it does. A share of 1
says that it has changed something for good, so that it is too late to stop.
"""

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from typing import TypeVar, cast

Outcome = TypeVar("Outcome")
Item = TypeVar("Item")
Steps = Generator[float, None, Outcome]


def finish(steps: Steps[Outcome]) -> Outcome:
    while True:
        try:
            next(steps)
        except StopIteration as end:
            return cast(Outcome, end.value)


def part(steps: Steps[Outcome], start: float, end: float) -> Steps[Outcome]:
    """For work that is the stretch from `start` to `end` of some larger work."""
    with closing(steps):
        while True:
            try:
                done = next(steps)
            except StopIteration as stop:
                return cast(Outcome, stop.value)
            yield start + done * (end - start)


def batches(items: Sequence[Item], size: int) -> Iterator[tuple[Sequence[Item], float]]:
    """Each with the share that is done after it."""
    for start in range(0, len(items), size):
        yield items[start : start + size], min(1, (start + size) / len(items))
