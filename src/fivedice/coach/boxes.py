"""Why to fill a box: what it is worth if saved for later, and what it does to the bonus."""

from collections.abc import Mapping

from fivedice.coach.costs import better_saved, bonus_at_stake, what_it_gives_up, worth_if_saved
from fivedice.coach.phrases import NOTICEABLE
from fivedice.rules import Box, Card, Keep, Score
from fivedice.rules.moves import Move
from fivedice.rules.pad.dice import Dice
from fivedice.rules.position import Position
from fivedice.rules.text.messages import Joined, Message
from fivedice.solver import Solver


def why_box(solver: Solver, at: Position, box: Box, costs: Mapping[Move, float]) -> Message:
    """The sentences that follow "Take 8 in Twos:", for the best box."""
    card, dice = at.card, at.dice
    choices, after = card.choices(dice), card.score(box.id, dice)
    bonus = card.bonus_for(dice)

    def why_not_this(other: str) -> Message | None:
        return what_it_gives_up(solver, at, Score(other), Score(box.id))

    why = _why_this_box(card, after, box, choices)
    on_bonus = _effect_on_bonus(card, after) if box.upper else None
    richest = card.rules.box(max(choices, key=choices.__getitem__))
    why_not, bonus_explains = None, on_bonus and after.upper_pace >= card.upper_pace
    if choices[richest.id] > choices[box.id] and costs[Score(richest.id)] >= NOTICEABLE:
        why_not = better_saved(richest, choices[richest.id])
        if not why_not and not bonus_explains:
            why_not = why_not_this(richest.id)
    elif not why and not bonus_explains:
        cost, next_best = min((costs[Score(other)], other) for other in choices if other != box.id)
        is_as_good = Message("No other box does better in the long run.")
        why_not = is_as_good if cost < NOTICEABLE else why_not_this(next_best)
    paid = Message("You get the %(bonus)s %(yahtzee)s bonus.", bonus=bonus, yahtzee=card.rules.game)
    return Joined([why, on_bonus, paid if bonus else None, why_not or _why_no_reroll(costs)])


def box_plainly(card: Card, dice: Dice, box: Box) -> Message:
    """The whole advice in one plain sentence, for the best box."""
    choices, after = card.choices(dice), card.score(box.id, dice)
    points, name = choices[box.id], box.name
    if after.upper_bonus > card.upper_bonus:
        return Message(
            "Take %(points)s in %(box)s, which earns the upper bonus.", points=points, box=name
        )
    if not points and len(choices) > 1:
        return Message("Take 0 in %(box)s, the box that you will miss least.", box=name)
    richest = card.rules.box(max(choices, key=choices.__getitem__))
    if choices[richest.id] > points:
        return Message(
            "Take %(points)s in %(box)s, and save %(other)s for later.",
            points=points,
            box=name,
            other=richest.name,
        )
    return Message("Take %(points)s in %(box)s.", points=points, box=name)


def _why_this_box(card: Card, after: Card, box: Box, choices: dict[str, int]) -> Message | None:
    points, later = choices[box.id], worth_if_saved(box)
    if after.full:
        return Message("It is your last box.")
    if len(choices) == 1:
        return Message("The Joker must go there.")
    if not points:
        # Translators: to save a box is to leave it open for a later turn.
        return Message(
            "It is the cheapest box to give up, averaging %(average).1f if saved.", average=later
        )
    helps_bonus = after.upper_bonus or after.upper_pace >= max(card.upper_pace, 0)
    if box.upper and bonus_at_stake(card) and helps_bonus:
        return None  # The bonus is reason enough.
    if points > later + NOTICEABLE:
        # Translators: "it" is the box that the coach says to fill now.
        return Message(
            "Saved for a later turn, it would average only %(average).1f.", average=later
        )
    return None


def _effect_on_bonus(card: Card, after: Card) -> Message | None:
    if not bonus_at_stake(card):
        return None
    if after.upper_bonus:
        return Message("This earns the %(bonus)s upper bonus.", bonus=after.upper_bonus)
    if not after.upper_bonus_possible:
        # Translators: after this move, the bonus can no longer be reached.
        return Message("This lets the upper bonus go.")
    pace = after.upper_pace
    if pace > 0:
        # Translators: ahead, behind and on pace compare with three dice in each upper box.
        return Message("This leaves you %(points)s ahead for the upper bonus.", points=pace)
    if pace < 0:
        return Message("This leaves you %(points)s behind for the upper bonus.", points=-pace)
    return Message("This leaves you on pace for the upper bonus.")


def _why_no_reroll(costs: Mapping[Move, float]) -> Message | None:
    cost = min((cost for move, cost in costs.items() if isinstance(move, Keep)), default=None)
    if cost is None:
        return None
    if cost < NOTICEABLE:
        return Message("Rolling on gains nothing.")
    return Message("Rolling on would lose %(cost).1f or more.", cost=cost)
