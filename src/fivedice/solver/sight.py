"""How far ahead a player looks."""

from typing import NamedTuple


class Sight(NamedTuple):
    """The share of their true worth at which a player counts things that are still to come.

    `later_turns` includes the upper bonus. `rerolls` weighs a reroll against the points in hand,
    and is below 1 only for a player who sees no later turns. `to_win` is for one who also sees the
    rivals' cards.
    """

    later_turns: float = 1.0
    rerolls: float = 1.0
    to_win: bool = False


PERFECT_SIGHT = Sight()
