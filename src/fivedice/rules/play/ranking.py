"""Who is ahead of whom."""

from collections.abc import Sequence


def ranks_of(totals: Sequence[int | None]) -> list[int | None]:
    """From 1 for the highest. Equal totals share a rank. None stands for a player who left."""
    ranked = [total for total in totals if total is not None]
    return [None if own is None else 1 + sum(total > own for total in ranked) for own in totals]
