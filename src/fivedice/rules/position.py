"""All that a player knows when choosing a move."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from fivedice.rules.errors import RuleError
from fivedice.rules.pad.card import Card
from fivedice.rules.pad.catalogue import YAHTZEE, rule_set
from fivedice.rules.pad.dice import Dice, DiceLike, check_rolls_left, parse_dice, write_dice
from fivedice.rules.pad.rule_set import RuleSet
from fivedice.rules.text.messages import Message


@dataclass(frozen=True)
class FinalScore(Card):
    """A rival's full card, of which only the total is known."""

    points: int = 0

    def __str__(self) -> str:
        return str(self.points)

    @cached_property
    def total(self) -> int:
        return self.points


def parse_rival(text: str, rules: str | RuleSet) -> Card:
    """Read a card, or a final score such as "250"."""
    if not (isinstance(text, str) and re.fullmatch(r"\s*[0-9]{1,6}\s*", text)):
        return Card.parse(text, rules)
    chosen, points = rule_set(rules), int(text)
    if points > chosen.highest_total:
        raise RuleError(
            "impossible_points",
            Message(
                "A final score can be %(highest)s at most, not %(points)s.",
                highest=chosen.highest_total,
                points=points,
            ),
        )
    return FinalScore(chosen, tuple((box.id, 0) for box in chosen.boxes), points=points)


@dataclass(frozen=True)
class Position:
    """A player's card, with dice on the table, and the other players' cards."""

    card: Card
    dice: Dice
    rolls_left: int
    rivals: tuple[Card, ...] = ()

    def __str__(self) -> str:
        """As the arguments of `fivedice advise`."""
        rules = f" --rules {self.card.rules.id}" * (self.card.rules != YAHTZEE)
        rivals = "".join(f" --rival={rival}" for rival in self.rivals)
        own = f"--rolls-left {self.rolls_left} --card={self.card}"
        return f"{write_dice(self.dice)} {own}{rivals}{rules}"

    @classmethod
    def parse(
        cls,
        card: str,
        dice: DiceLike,
        rolls_left: int,
        rules: str | RuleSet = YAHTZEE,
        rivals: Iterable[str] = (),
    ) -> "Position":
        """Refuses a position in which there is no move to make."""
        faces, scorecard = parse_dice(dice, rule_set(rules).dice), Card.parse(card, rules)
        scorecard.check_not_full()
        rolls_left = check_rolls_left(rolls_left)
        return cls(scorecard, faces, rolls_left, tuple(parse_rival(text, rules) for text in rivals))
