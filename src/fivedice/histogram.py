"""Totals counted in bins, for a bot's report and a player's statistics alike."""

from collections import Counter
from collections.abc import Iterable

BIN_WIDTH = 25


def histogram(games_by_total: Iterable[tuple[int, int]]) -> dict[int, int]:
    """By each bin's lowest total, from the first bin that has any games to the last."""
    bins = Counter[int]()
    for total, games in games_by_total:
        bins[total - total % BIN_WIDTH] += games
    used = +bins
    return {low: used[low] for low in range(min(used), max(used) + 1, BIN_WIDTH)}
