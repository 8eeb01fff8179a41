"""Advice for a player who wants to win or to reach a score, and not just a good average."""

from dataclasses import replace

from fivedice.coach.hints import Hint, RatedMove, hint
from fivedice.coach.phrases import close_percent
from fivedice.rules.position import Position
from fivedice.solver import Odds


def with_rivals(advice: Hint, odds: Odds, at: Position) -> Hint:
    """A hint for the average, with each move's chance of winning."""
    by_chance, exact = _by_chance(advice, odds, at, None)
    rated = {option.move: option for option in by_chance}
    options = tuple(rated[option.move] for option in advice.options)
    advice, bold, usual = replace(advice, options=options, exact=exact), by_chance[0], options[0]
    if not advice.helps_to_win(bold.move):
        return advice
    return replace(
        advice,
        to_win=f"To win: {bold.words}. That wins {close_percent(bold.chance)} of the time, against "
        f"{close_percent(usual.chance)}, though it costs {bold.cost:.1f} points on average.",
    )


def advice_for(odds: Odds, at: Position, target: int | None) -> Hint:
    """Every move by its chance of the target, of beating the position's rivals, or of both.

    With neither, it is the hint for the average.
    """
    advice = hint(odds.solver, at.card, at.dice, at.rolls_left)
    if target is None and not at.rivals:
        return advice
    options, exact = _by_chance(advice, odds, at, target)
    best, usual = options[0], next(o for o in options if o.move == advice.options[0].move)
    aims = [f"reaching {target}"] * (target is not None) + ["winning"] * bool(at.rivals)
    chance = (
        f"chance of {' and '.join(aims)} is {'' if exact else 'about '}{close_percent(best.chance)}"
    )
    if best is usual:
        reason = f"{advice.reason} Your {chance}, and no move gives more."
    else:
        reason = (
            f'{best.words}: your {chance}. "{usual.words}" scores {best.cost:.1f} more on '
            f"average, but gives {close_percent(usual.chance)}."
        )
    return Hint(reason, options, exact=exact)


def _by_chance(
    advice: Hint, odds: Odds, at: Position, target: int | None
) -> tuple[tuple[RatedMove, ...], bool]:
    gambles = odds.advise(at.card, at.dice, at.rolls_left, target=target, rivals=at.rivals)
    rated = {option.move: option for option in advice.options}
    return tuple(replace(rated[g.move], chance=g.chance) for g in gambles.options), gambles.exact
