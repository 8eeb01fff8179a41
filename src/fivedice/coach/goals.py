"""Advice for a player who wants to win or to reach a score, and not just a good average."""

from dataclasses import replace

from fivedice.coach.hints import Hint, RatedMove, hint
from fivedice.coach.phrases import NOTICEABLE, close_percent, compared
from fivedice.rules.position import Position
from fivedice.solver import Odds

_WORTH_A_WORD = 0.001
_SHARE_WORTH_A_WORD = 0.1


def with_rivals(advice: Hint, odds: Odds, at: Position) -> Hint:
    """A hint for the average, with each move's chance of winning."""
    by_chance, exact = _by_chance(advice, odds, at, None)
    rated = {option.move: option for option in by_chance}
    options = tuple(rated[option.move] for option in advice.options)
    advice, bold, usual = replace(advice, options=options, exact=exact), by_chance[0], options[0]
    higher, lower = bold.chance or 0.0, usual.chance or 0.0
    # Near either end, a small gain is still a large share of the hope or the risk that is left.
    if higher - lower <= min(_WORTH_A_WORD, _SHARE_WORTH_A_WORD * min(higher, 1 - lower)):
        return advice
    price = f"costs {bold.cost:.1f} points" if bold.cost >= NOTICEABLE else "costs next to nothing"
    wins = f"That wins {compared(higher, lower)}, and {price} on average."
    return replace(advice, to_win=f"To win: {bold.words}. {wins}")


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
    chance = f"chance of {' and '.join(aims)} is"
    if best is usual:
        figure = close_percent(best.chance or 0.0, exact)
        reason = f"{advice.reason} Your {chance} {figure}, and no move gives more."
    else:
        reason = (
            f"{best.words}: your {chance} {compared(best.chance or 0.0, usual.chance or 0.0)} for "
            f'"{usual.words}", which scores {best.cost:.1f} more on average.'
        )
    return Hint(reason, options, exact=exact)


def _by_chance(
    advice: Hint, odds: Odds, at: Position, target: int | None
) -> tuple[tuple[RatedMove, ...], bool]:
    ranked = odds.advise(at.card, at.dice, at.rolls_left, target=target, rivals=at.rivals)
    rated = {option.move: option for option in advice.options}
    return tuple(replace(rated[g.move], chance=g.chance) for g in ranked.options), ranked.exact
