"""The Joker rule as the questions that a player asks about their card."""

from fivedice.rules import Box, Card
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
        no_joker = Message(
            "These rules have no Joker, so %(all)s alike score like any other dice.",
            all=in_letters(len(dice)),
        )
        return [no_joker, *([_bonus(card, dice)] if card.bonus_for(dice) else [])]
    box, ruling = _deciding_box(card), card.joker(dice)
    if ruling is None and box.id in card.boxes:
        return [_bonus(card, dice), Message("The dice score like any others.")]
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
    return [Joined([_bonus(card, dice), Message("The dice must still fill a box.")]), ruling.reason]


def _deciding_box(card: Card) -> Box:
    """There may be several Yahtzee boxes."""
    return min(card.rules.yahtzee_boxes, key=lambda each: card.boxes.get(each.id, -1))


def _bonus(card: Card, dice: Dice) -> Message:
    box = _deciding_box(card)
    values = {"box": box.name, "points": card.boxes[box.id]}
    if not card.rules.yahtzee_bonus:
        return Message("These rules have no %(box)s bonus.", box=box.name)
    if card.bonus_for(dice) and len(card.rules.columns) > 1:
        return Message("The column’s weight counts for the bonus too, and a 0 earns none.")
    if bonus := card.bonus_for(dice):
        return Message(
            "Your %(box)s box holds %(points)s, so you earn a %(bonus)s bonus.",
            bonus=bonus,
            **values,
        )
    return Message("Your %(box)s box holds %(points)s, so there is no bonus.", **values)
