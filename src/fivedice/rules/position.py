"""All that a player knows when choosing a move."""

from collections.abc import Iterable
from dataclasses import dataclass

from fivedice.rules.card import Card
from fivedice.rules.dice import Dice, DiceLike, check_rolls_left, parse_dice, write_dice
from fivedice.rules.rulesets import YAHTZEE, RuleSet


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
        faces, scorecard = parse_dice(dice), Card.parse(card, rules)
        scorecard.check_not_full()
        rolls_left = check_rolls_left(rolls_left)
        return cls(scorecard, faces, rolls_left, tuple(Card.parse(text, rules) for text in rivals))
