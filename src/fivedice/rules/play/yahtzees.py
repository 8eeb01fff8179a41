"""Counting the times that five alike came up, whether or not they paid."""

from collections.abc import Sequence
from math import ceil

from fivedice.rules.pad.boxes import Box
from fivedice.rules.pad.dice import all_alike
from fivedice.rules.pad.rule_set import RuleSet
from fivedice.rules.play.seat import Seat


def yahtzees_of(seat: Seat) -> int:
    rules = seat.card.rules
    return sum(
        all_alike(each.dice) if each.dice else _tells(rules, rules.box(each.box), each.points)
        for each in seat.entries
    )


def yahtzees_on_card(rules: RuleSet, points: Sequence[int | None], bonus: int) -> int:
    """As many as a card shows without its dice. A bonus may be for any of its boxes."""
    filled = zip(rules.boxes, points, strict=True)
    by_points = sum(_tells(rules, box, its_points) for box, its_points in filled if its_points)
    paid = bonus and len(rules.columns) + ceil(bonus / (rules.yahtzee_bonus * max(rules.columns)))
    return max(by_points, paid)


def _tells(rules: RuleSet, box: Box, points: int) -> bool:
    """Whether only five alike can make these points."""
    return points > 0 and (box.row == rules.yahtzee_box or bool(box.only_all_alike(points)))
