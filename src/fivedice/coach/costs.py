"""What a move gives up, compared with the best one."""

from functools import cache
from math import ceil

import numpy as np

from fivedice.coach.phrases import NOTICEABLE, move_words, percent
from fivedice.rules import Box, Card, Keep, Score
from fivedice.rules.moves import Move
from fivedice.rules.pad.dice import all_rolls
from fivedice.rules.position import Position
from fivedice.rules.text.messages import Message
from fivedice.rules.text.words import quoted_in_full
from fivedice.solver import Solver
from fivedice.solver.lattice import Values, lattice_of

# A smaller fall in a chance would not show in whole percents.
_NOTICEABLE_CHANCE = 0.015


def bonus_at_stake(card: Card) -> bool:
    return card.upper_bonus_possible and not card.upper_bonus


def is_worse_for_bonus(card: Card, after: Card, better: Card) -> bool:
    """`after` and `better` are the card with one more box filled."""

    def standing(card: Card) -> tuple[int, bool, int]:
        return card.upper_bonus, card.upper_bonus_possible, card.upper_pace

    is_open = bonus_at_stake(card) and better.upper_bonus_possible and not after.upper_bonus
    return is_open and standing(after) < standing(better)


@cache
def worth_if_saved(box: Box) -> float:
    """The average of one whole turn played for this box."""
    lattice = lattice_of(box.dice)
    return lattice.turn_value(np.array([box.points(roll) for roll in lattice.rolls], float))


def better_saved(box: Box, points: int) -> Message | None:
    if (later := worth_if_saved(box)) <= points + NOTICEABLE:
        return None
    return Message(
        "%(box)s would pay %(points)s now, but averages %(average).1f if saved.",
        box=box.name,
        points=points,
        average=later,
    )


def what_it_gives_up(solver: Solver, at: Position, played: Move, best: Move) -> Message | None:
    """One sentence. None where no one thing explains its cost."""
    move = quoted_in_full(move_words(at.card, at.dice, played))
    match played, best:
        case Score(), Score():
            return _box_against_box(solver, at, played.box, best.box, move)
        case Score(), Keep():
            return _harm_to_bonus(at, played.box, move) or _box_against_keep(
                solver, at, played.box, best, move
            )
        case Keep(), Score() if points := at.card.choices(at.dice)[best.box]:
            said = {"move": move, "points": points, "box": at.card.rules.box(best.box).name}
            return Message("%(move)s risks a sure %(points)s in %(box)s.", **said)
        case Keep(), Keep():
            return _keep_against_keep(solver, at, played, best, move)
    return None


def _box_against_box(solver: Solver, at: Position, played: str, best: str, move: str) -> Message:
    """The cost is exactly what is wasted in the one box, plus what is passed up in the other."""
    card, points = at.card, at.card.choices(at.dice)
    after = {box: card.score(box, at.dice) for box in (played, best)}
    both = (*after[best].filled, (played, points[played]))
    with_both = solver.expected(Card(card.rules, both, after[best].yahtzee_bonus))

    def worth_while_open(box: str, other: str) -> float:
        return solver.expected(after[other]) - with_both + points[box]

    wasted, later = worth_while_open(played, best), worth_while_open(best, played)
    if wasted - points[played] >= points[best] - later:
        harm = is_worse_for_bonus(card, after[played], after[best])
        plainer = _harm_to_bonus(at, played, move) if harm else None
        plainer = plainer or better_saved(card.rules.box(played), points[played])
        return plainer or Message(
            "%(move)s uses up a box that is still worth %(worth).1f to you.",
            move=move,
            worth=wasted,
        )
    box = card.rules.box(best)
    said = {"move": move, "points": points[best], "box": box.name}
    if box.upper and bonus_at_stake(card) and after[best].upper_pace >= card.upper_pace:
        return Message(
            "%(move)s passes up %(points)s in %(box)s, a good step towards the upper bonus.", **said
        )
    return Message(
        "%(move)s passes up %(points)s in %(box)s, a box that is worth only %(worth).1f later.",
        worth=max(later, 0.0),
        **said,
    )


def _harm_to_bonus(at: Position, box: str, move: str) -> Message | None:
    card, after = at.card, at.card.score(box, at.dice)
    if not bonus_at_stake(card) or after.upper_bonus or after.upper_pace >= card.upper_pace:
        return None
    if not after.upper_bonus_possible:
        return Message("%(move)s lets the upper bonus go.", move=move)
    if after.upper_pace < 0:
        return Message(
            "%(move)s leaves you %(points)s behind for the upper bonus.",
            move=move,
            points=-after.upper_pace,
        )
    return Message(
        "%(move)s uses up %(points)s of your lead for the upper bonus.",
        move=move,
        points=card.upper_pace - after.upper_pace,
    )


def _box_against_keep(
    solver: Solver, at: Position, played: str, best: Keep, move: str
) -> Message | None:
    """It is about the box to which rolling on would have added the most."""
    turn, now = solver.turn(at.card), at.card.choices(at.dice)
    keep, paid = turn.lattice.numbers[best.faces], np.maximum(turn.points, 0).astype(float)
    chosen = turn.by_box.argmax(axis=0) == np.arange(len(turn.boxes))[:, None]
    more = paid - np.array([now.get(box.id, 0) for box in turn.boxes])[:, None]
    gains = (more * chosen) @ turn.endings(keep, at.rolls_left)
    for number in (n for n in np.argsort(-gains) if gains[n] > 0):
        box = turn.boxes[number]
        has = now.get(box.id, 0)
        goal = _goal(at.card, box)
        if not goal or has >= goal[0]:
            least = next(points for points in box.values if points > has)
            goal = least, _or_more(least, box)
        reached = (paid[number] >= goal[0]).astype(float)
        chance = float(turn.lattice.keep_values(reached, at.rolls_left)[keep])
        if chance >= _NOTICEABLE_CHANCE:
            return Message(
                "%(move)s stops early, and gives up a chance of %(chance)s for %(goal)s.",
                move=move,
                chance=percent(chance),
                goal=goal[1],
            )
    return better_saved(at.card.rules.box(played), now[played])


def _keep_against_keep(
    solver: Solver, at: Position, played: Keep, best: Keep, move: str
) -> Message | None:
    """It is about the box from which the turn now expects much less."""
    turn = solver.turn(at.card)
    keeps = [turn.lattice.numbers[keep.faces] for keep in (best, played)]
    paid = np.maximum(turn.points, 0).astype(float)
    chosen = turn.by_box.argmax(axis=0) == np.arange(len(turn.boxes))[:, None]
    usual, now = (turn.endings(keep, at.rolls_left) for keep in keeps)
    falls = (paid * chosen) @ (usual - now)

    def at_best(by_roll: Values) -> list[float]:
        return [float(turn.lattice.keep_values(by_roll, at.rolls_left)[keep]) for keep in keeps]

    for number in (n for n in np.argsort(-falls) if falls[n] > 0):
        box = turn.boxes[number]
        if goal := _goal(at.card, box):
            could, can = at_best((paid[number] >= goal[0]).astype(float))
            if could - can >= _NOTICEABLE_CHANCE:
                return _lower_chance(move, goal[1], could, can)
        could, can = at_best(paid[number])
        if could - can >= 2 * NOTICEABLE and not box.fixed:
            return Message(
                "%(move)s lowers what you can expect in %(box)s from %(could).1f to %(can).1f.",
                move=move,
                box=box.name,
                could=could,
                can=can,
            )
    return None


def _goal(card: Card, box: Box) -> tuple[int, str] | None:
    """The least that counts in this box, and its name. One that takes any dice has none."""
    if box.face:
        points = box.face * ceil(card.rules.dice_of_each)
        return points, _or_more(points, box)
    return None if all(map(box.points_of, all_rolls(box.dice))) else (1, box.name)


def _or_more(points: int, box: Box) -> Message:
    # Translators: a goal, as in "the chance of 15 or more in Fives".
    return Message("%(points)s or more in %(box)s", points=points, box=box.name)


def _lower_chance(move: str, goal: str, could: float, can: float) -> Message:
    if not can:
        return Message("%(move)s gives up any chance of %(goal)s.", move=move, goal=goal)
    if could > 1 - 1e-9:
        return Message(
            "%(move)s lets go of %(goal)s, with a chance of %(can)s to get it again.",
            move=move,
            goal=goal,
            can=percent(can),
        )
    return Message(
        "%(move)s cuts the chance of %(goal)s from %(could)s to %(can)s.",
        move=move,
        goal=goal,
        could=percent(could),
        can=percent(can),
    )
