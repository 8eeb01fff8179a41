"""Why to fill a box: what it is worth if saved for later, and what it does to the bonus."""

from fivedice.coach.phrases import joined
from fivedice.rules import Box, Card
from fivedice.rules.dice import Dice
from fivedice.solver import Solver


def why_box(solver: Solver, card: Card, dice: Dice, box: Box) -> str:
    """What follows "Take 8 in Twos:", for the best box. It may run to a second sentence."""
    choices = card.choices(dice)
    points = choices[box.id]
    after = card.score(box.id, dice)
    bonus_effect = _effect_on_bonus(card, after) if box.upper else None

    clauses = []
    if len(choices) == 1:
        clauses.append("it is your last box" if after.full else "the Joker must go there")
    elif not points:
        worth = _worth_if_saved(solver, card, box)
        clauses.append(f"it is the cheapest box to give up, worth {worth:.1f} if saved for later")
    elif bonus_effect:
        if after.upper_pace < card.upper_pace and not after.upper_bonus:
            clauses.append("any other box gives up more")
    else:
        worth = _worth_if_saved(solver, card, box)
        clauses.append(
            f"that beats the {worth:.1f} the box is worth if saved for later"
            if points > worth
            else f"the box is worth {worth:.1f} if saved for later, but any other gives up more"
        )
    if bonus_effect:
        clauses.append(bonus_effect)
    if card.bonus_for(dice):
        clauses.append(f"you get the {card.bonus_for(dice)} Yahtzee bonus")
    reason = joined(clauses)

    richest = card.rules.box(max(choices, key=choices.__getitem__))
    if choices[richest.id] <= points:
        return reason
    return f"{reason}. {_why_not(solver, card, richest, choices[richest.id])}"


def _worth_if_saved(solver: Solver, card: Card, box: Box) -> float:
    """What scratching the box would take off the expected final total."""
    return solver.expected(card) - solver.expected(card.enter(box.id, 0))


def _at_stake(card: Card) -> bool:
    return card.upper_bonus_possible and not card.upper_bonus


def _effect_on_bonus(card: Card, after: Card) -> str | None:
    if not _at_stake(card):
        return None
    if after.upper_bonus:
        return f"this earns the {after.upper_bonus} upper bonus"
    if not after.upper_bonus_possible:
        return "this lets the upper bonus go"
    pace = after.upper_pace
    standing = f"{abs(pace)} {'ahead' if pace > 0 else 'behind'}" if pace else "right on pace"
    return f"this leaves you {standing} for the upper bonus"


def _why_not(solver: Solver, card: Card, box: Box, points: int) -> str:
    worth = _worth_if_saved(solver, card, box)
    if worth <= points:
        return f"{box.name} would pay {points} now, but would gain you less in the long run"
    bonus = ", counting the bonus" if box.upper and _at_stake(card) else ""
    return f"{box.name} would pay {points} now, but is worth {worth:.1f} if saved{bonus}"
