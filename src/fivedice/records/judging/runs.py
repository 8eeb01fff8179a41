"""Runs of equal games, and how likely such a run is by chance."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

# Two totals of one player are equal about once in so many tries.
TOTALS_APART = 150
_MOST_TRIED = 20
UNLIKELY = 0.01


class Run(NamedTuple):
    start: int
    old_start: int
    length: int


def runs_in(new: Sequence[Hashable], old: Sequence[Hashable]) -> Iterator[Run]:
    """Stretches of `new` that are also in `old`. If the two are one, those that came earlier."""
    places = defaultdict[Hashable, list[int]](list)
    for place, key in (*enumerate(pairwise(old)), *enumerate(zip(old))):
        places[key].append(place)
    start = 0
    while start < len(new):
        keys = ((*new[start : start + 2],), (new[start],))
        tried = (place for key in keys for place in places.get(key, [])[:_MOST_TRIED])
        runs = (Run(start, place, _length(new, start, old, place)) for place in tried)
        if (best := max(runs, key=lambda run: run.length, default=None)) and best.length:
            yield best
        start += best.length or 1 if best else 1


def _length(new: Sequence[Hashable], start: int, old: Sequence[Hashable], old_start: int) -> int:
    most = min(len(new) - start, (start if new is old else len(old)) - old_start)
    return next((n for n in range(most) if new[start + n] != old[old_start + n]), max(most, 0))


def expected_by_chance(figures: int, tries: int) -> float:
    """How often so many totals would all match, in so many tries."""
    return tries * float(TOTALS_APART) ** -min(figures, 20)
