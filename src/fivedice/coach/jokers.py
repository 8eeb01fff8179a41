"""The Joker rule as the questions that a player asks about their card."""

from fivedice.rules import Card
from fivedice.rules.pad.dice import Dice, all_alike
from fivedice.rules.pad.joker import Joker
from fivedice.rules.text.messages import Joined, Message
from fivedice.rules.text.words import in_letters


def joker_steps(card: Card, dice: Dice) -> list[str]:
    """Empty unless the dice are all alike."""
    rules = card.rules
    if not all_alike(dice):
        return []
    if rules.joker is Joker.NONE:
        return [
            Message(
                "These rules have no Joker, so %(all)s alike score like any other dice.",
                all=in_letters(len(dice)),
            )
        ]
    # Of several Yahtzee boxes, the one that decides.
    box = min(rules.yahtzee_boxes, key=lambda each: card.boxes.get(each.id, -1))
    ruling = card.joker(dice)
    if ruling is None:
        return [
            Message(
                "Your %(box)s box is open, so this is no Joker and earns no bonus.", box=box.name
            ),
            Message(
                "Take %(points)s there, or score the dice in any other box as usual.",
                points=box.fixed,
            ),
        ]
    values = {"box": box.name, "points": card.boxes[box.id]}
    if not rules.yahtzee_bonus:
        earns = Message("These rules have no %(box)s bonus.", box=box.name)
    elif bonus := card.bonus_for(dice):
        earns = Message(
            "Your %(box)s box holds %(points)s, so you earn a %(bonus)s bonus.",
            bonus=bonus,
            **values,
        )
    else:
        earns = Message("Your %(box)s box holds %(points)s, so there is no bonus.", **values)
    return [Joined([earns, Message("The dice must still fill a box.")]), ruling.reason]
