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


def win_rate(ours: NDArray[np.int16], theirs: NDArray[np.int16], games: int) -> WinRate:
    """Both bots played the same deals. Each two deals make two games, with the dice changing sides.

    Luck then largely cancels within such a pair, so the margin comes from the pairs.
    """
    pairs = (np.sign(ours.reshape(-1, 2) - theirs.reshape(-1, 2)[:, ::-1]) + 1) / np.float32(2)
    win = float(pairs.ravel()[:games].mean(dtype=float))
    # One lost and one won pair are added, or a few like results would claim to be certain.
    results = np.append(pairs.mean(axis=1), (0, 1))
    error = results.std(ddof=1) / np.sqrt(len(results))
    return WinRate(win, float(_Z_95 * error))
