"""What two bots' totals say about who wins."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

_Z_95 = 1.96


@dataclass(frozen=True)
class WinRate:
    """The share of games won, with ties as half, and its 95 % margin."""

    win: float
    margin: float


def games_to_deal(games: int) -> int:
    return games + games % 2


def win_rate(totals: NDArray[np.int16], games: int) -> WinRate:
    """`totals` is by game and bot. Each two games have the same dice, with the bots changing sides.

    Luck then largely cancels within such a pair, so the margin comes from the pairs.
    """
    pairs = (np.sign(totals[:, 0] - totals[:, 1]).reshape(-1, 2) + 1) / np.float32(2)
    win = float(pairs.ravel()[:games].mean(dtype=float))
    # One lost and one won pair are added, or a few like results would claim to be certain.
    results = np.append(pairs.mean(axis=1), (0, 1))
    error = results.std(ddof=1) / np.sqrt(len(results))
    return WinRate(win, float(_Z_95 * error))


def paired(ours: NDArray[np.int16], theirs: NDArray[np.int16]) -> NDArray[np.int16]:
    """Make a match from two bots' solo games on the same dice, by swapping each pair's sides."""
    return np.stack([ours, theirs.reshape(-1, 2)[:, ::-1].ravel()], axis=1)
