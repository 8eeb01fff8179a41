"""Telling what kind of mistake a move was, and what a game says about its player's skill."""

from fivedice.coach.costs import bonus_at_stake, is_worse_for_bonus
from fivedice.coach.hints import COSTLY
from fivedice.coach.reviews import Decision, PlayerReview
from fivedice.rules import Keep, Score
from fivedice.rules.mistakes import MISTAKES
from fivedice.rules.moves import Move
from fivedice.rules.position import Position

_STRAIGHTS = ("small_straight", "large_straight", "full_straight")
_FACES_IN_A_DRAW = 3
_BOXES_NEAR_THE_END = 3
_DECISIONS_TO_PRACTISE = 3


def kind_of_mistake(position: Position, played: Move, best: Move) -> str:
    """One of `MISTAKES`. Where several fit, the first that a player would think of."""
    card = position.card
    if isinstance(played, Keep):
        is_given_up = isinstance(best, Score) or not _is_for_a_straight(position, played)
        if _is_for_a_straight(position, best) and is_given_up:
            return "straight"
        face = best.faces[0] if isinstance(best, Keep) and len({*best.faces}) == 1 else None
        is_for_its_box = face is not None and any(box.face == face for box in card.boxes_in_turn)
        return "upper_bonus" if is_for_its_box and bonus_at_stake(card) else "keep"
    if isinstance(best, Keep):
        return "stopping"
    points, is_early = card.choices(position.dice), len(card.open_boxes) > _BOXES_NEAR_THE_END
    if card.rules.box(played.box) == card.rules.find_box("chance") and is_early:
        return "chance"
    if not points[played.box] or not points[best.box]:
        return "zero"
    after, better = (card.score(move.box, position.dice) for move in (played, best))
    return "upper_bonus" if is_worse_for_bonus(card, after, better) else "box"


def _is_for_a_straight(position: Position, move: Move) -> bool:
    if isinstance(move, Score):
        return move.box in _STRAIGHTS and position.card.choices(position.dice)[move.box] > 0
    faces = move.faces
    is_a_draw = len({*faces}) == len(faces) >= _FACES_IN_A_DRAW and max(faces) - min(faces) < 5
    return is_a_draw and any(box.id in _STRAIGHTS for box in position.card.boxes_in_turn)


def unaided_losses(player: PlayerReview) -> dict[str, float] | None:
    """The points lost to each kind of mistake without hints, scaled up to a whole game.

    None where the keeps are unknown, or most decisions had a hint.
    """
    choices = [decision for decision in player.decisions if not decision.forced]
    own = [decision for decision in choices if not decision.hinted]
    if player.lost is None or not own or 2 * len(own) < len(choices):
        return None
    losses = dict.fromkeys(MISTAKES, 0.0)
    for decision in (decision for decision in own if decision.cost):
        kind = kind_of_mistake(decision.position, decision.played, decision.best)
        losses[kind] += decision.cost * len(choices) / len(own)
    return losses


def worth_practising(player: PlayerReview) -> list[Decision]:
    costly = (d for d in player.decisions if d.cost >= COSTLY and not d.hinted)
    return sorted(costly, key=lambda decision: -decision.cost)[:_DECISIONS_TO_PRACTISE]
