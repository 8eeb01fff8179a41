"""Totals counted in bins, for a bot's report and a player's statistics alike."""

import numpy as np
from numpy.typing import ArrayLike

BIN_WIDTH = 25


def histogram(totals: ArrayLike) -> dict[int, int]:
    """By each bin's lowest total, from the first bin that has any to the last."""
    bins = np.asarray(totals) // BIN_WIDTH
    counts = np.bincount(bins).tolist()
    return {BIN_WIDTH * number: counts[number] for number in range(bins.min(), len(counts))}
