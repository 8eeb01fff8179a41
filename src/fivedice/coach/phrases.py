"""How the coach words moves and numbers."""

from fivedice.rules import Box, Card, Keep
from fivedice.rules.dice import Dice, write_dice
from fivedice.rules.moves import Move

# Less than this would be printed as 0.0.
NOTICEABLE = 0.05


def move_words(card: Card, dice: Dice, move: Move) -> str:
    if isinstance(move, Keep):
        return f"Keep {write_dice(move.faces, ' ')}" if move.faces else "Roll all five"
    return f"Take {card.choices(dice)[move.box]} in {card.rules.box(move.box).name}"


def percent(chance: float) -> str:
    """Never 0 % or 100 % for something that is neither impossible nor certain."""
    whole = round(100 * chance)
    if 0 < whole < 100:
        return f"{whole} %"
    return f"{100 * chance:.1g} %" if whole == 0 else "99 %"


def close_percent(chance: float, exact: bool) -> str:
    """To a tenth, and never 0 or 100 unless that is certain."""
    figure = f"{100 * chance:.1f}"
    if figure in ("0.0", "100.0") and not (exact and chance in (0, 1)):
        return "under 0.1 %" if figure == "0.0" else "over 99.9 %"
    return f"{figure} %"


def compared(higher: float, lower: float) -> str:
    """With as many decimals as it takes to tell them apart."""
    decimals = next((n for n in range(1, 9) if round(100 * higher, n) != round(100 * lower, n)), 9)
    return f"{100 * higher:.{decimals}f} %, against {100 * lower:.{decimals}f} %"


def a_chance(chance: float) -> str:
    figure = percent(chance)
    article = "an" if figure.startswith(("8", "11 ", "18 ")) else "a"
    return f"{article} {figure} chance"


def the_box(box: Box) -> str:
    """As in "the Full House", and plain "Three of a Kind"."""
    return box.name if " of a " in box.name or "Pair" in box.name else f"the {box.name}"


def joined(clauses: list[str]) -> str:
    *rest, last = clauses
    return f"{', '.join(rest)}, and {last}" if rest else last


def pace_words(card: Card) -> str:
    pace = card.upper_pace
    return f"{abs(pace)} {'ahead' if pace > 0 else 'behind'}" if pace else "on pace"
