"""The Joker rule as the questions that a player asks about their card."""

from fivedice.rules import Card
from fivedice.rules.dice import Dice, is_five_alike
from fivedice.rules.rulesets import Joker


def joker_steps(card: Card, dice: Dice) -> list[str]:
    """Empty unless the dice are five alike."""
    rules = card.rules
    if not is_five_alike(dice):
        return []
    if rules.joker is Joker.NONE:
        return ["These rules have no Joker, so five alike score like any other dice."]
    box, ruling = rules.box(rules.yahtzee_box), card.joker(dice)
    if ruling is None:
        return [
            f"Your {box.name} box is open, so this is no Joker and earns no bonus.",
            f"Take {box.fixed} there, or score the dice in any other box as usual.",
        ]
    bonus = card.bonus_for(dice)
    earns = f"you earn a {bonus} bonus" if bonus else "there is no bonus"
    holds = card.boxes[box.id]
    return [
        f"Your {box.name} box holds {holds}, so {earns}. The dice must still fill a box.",
        ruling.reason,
    ]
