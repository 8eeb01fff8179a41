"""Long work as a generator, so that it can show progress, be stopped, and share one thread.

It yields the share that is done, from 0 to 1, and holds no transaction while it does. A share of 1
says that it has changed something for good, so that it is too late to stop.
"""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import Generic, TypeVar

Outcome = TypeVar("Outcome")
Item = TypeVar("Item")
Steps = Generator[float, None, Outcome]


@dataclass(frozen=True)
class Over(Generic[Outcome]):
    outcome: Outcome


def take_step(steps: Steps[Outcome]) -> float | Over[Outcome]:
    try:
        return next(steps)
    except StopIteration as end:
        return Over(end.value)


def finish(steps: Steps[Outcome]) -> Outcome:
    while not isinstance(step := take_step(steps), Over):
        pass
    return step.outcome


def watched(steps: Steps[Outcome], watch: Callable[[float], float]) -> Steps[Outcome]:
    """`watch` is given each share, and gives the one to pass on."""
    with closing(steps):
        while not isinstance(step := take_step(steps), Over):
            yield watch(step)
    return step.outcome


def part(steps: Steps[Outcome], start: float, end: float) -> Steps[Outcome]:
    """For work that is the stretch from `start` to `end` of some larger work."""
    return watched(steps, lambda done: start + done * (end - start))


def batches(items: Sequence[Item], size: int) -> Iterator[tuple[Sequence[Item], float]]:
    """Each with the share that is done after it."""
    for start in range(0, len(items), size):
        yield items[start : start + size], min(1, (start + size) / len(items))
