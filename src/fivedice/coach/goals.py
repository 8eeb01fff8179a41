"""Advice for a player who wants to win or to reach a score, and not just a good average."""

from dataclasses import replace

from fivedice.coach.hints import Hint, RatedMove, hint
from fivedice.coach.phrases import NOTICEABLE, close_percent, distinct_percents
from fivedice.rules.position import Position
from fivedice.rules.text.messages import Joined, Message
from fivedice.solver import Odds

_NOTABLE_GAIN = 0.001
_NOTABLE_SHARE = 0.1


def with_rivals(advice: Hint, odds: Odds, at: Position) -> Hint:
    """A hint for the average, with each move's chance of winning."""
    by_chance, exact = _by_chance(advice, odds, at, None)
    rated = {option.move: option for option in by_chance}
    options = tuple(rated[option.move] for option in advice.options)
    return replace(advice, options=options, exact=exact, to_win=_to_win(by_chance[0], options[0]))


def _to_win(for_win: RatedMove, for_average: RatedMove) -> Message | None:
    higher, lower = for_win.chance or 0.0, for_average.chance or 0.0
    # Near 0 or 100 %, a small gain is still a large share of the chance to win, or to lose.
    if higher - lower <= min(_NOTABLE_GAIN, _NOTABLE_SHARE * min(higher, 1 - lower)):
        return None
    chance, other = distinct_percents(higher, lower)
    if for_win.cost >= NOTICEABLE:
        # Translators: the chances of winning after this move, and after the best for the average.
        wins = Message(
            "That wins %(chance)s, against %(other)s, and costs %(cost).1f points on average.",
            chance=chance,
            other=other,
            cost=for_win.cost,
        )
    else:
        wins = Message(
            "That wins %(chance)s, against %(other)s, and costs next to nothing on average.",
            chance=chance,
            other=other,
        )
    # Translators: as in "To win: Keep 5 5 6 6."
    return Joined([Message("To win: %(move)s.", move=for_win.words), wins])


def advice_for(odds: Odds, at: Position, target: int | None) -> Hint:
    """Every move by its chance of the target, of beating the position's rivals, or of both.

    With neither, it is the hint for the average.
    """
    advice = hint(odds.solver, at.card, at.dice, at.rolls_left)
    if target is None and not at.rivals:
        return advice
    options, exact = _by_chance(advice, odds, at, target)
    best, for_average = options[0], next(o for o in options if o.move == advice.options[0].move)
    if best is for_average:
        chance = close_percent(best.chance or 0.0, exact)
        # Translators: no other move has a higher chance.
        why = [advice.why, _your_chance(chance, target, at), Message("No move gives more.")]
    else:
        chance, other = distinct_percents(best.chance or 0.0, for_average.chance or 0.0)
        # Translators: another move, and its chance of the goal that was just named.
        against = Message(
            '"%(move)s" scores %(gain).1f more on average, but its chance is %(chance)s.',
            move=for_average.words,
            gain=best.cost,
            chance=other,
        )
        why = [_your_chance(chance, target, at), against]
    return Hint(Joined(why), options, exact=exact)


def _your_chance(chance: Message, target: int | None, at: Position) -> Message:
    if target is None:
        return Message("Your chance of winning is %(chance)s.", chance=chance)
    if at.rivals:
        return Message(
            "Your chance of reaching %(target)s and winning is %(chance)s.",
            target=target,
            chance=chance,
        )
    return Message(
        "Your chance of reaching %(target)s is %(chance)s.", target=target, chance=chance
    )


def _by_chance(
    advice: Hint, odds: Odds, at: Position, target: int | None
) -> tuple[tuple[RatedMove, ...], bool]:
    ranked = odds.advise(at.card, at.dice, at.rolls_left, target=target, rivals=at.rivals)
    rated = {option.move: option for option in advice.options}
    return tuple(replace(rated[g.move], chance=g.chance) for g in ranked.options), ranked.exact
