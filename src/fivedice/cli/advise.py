"""`fivedice advise`."""

import json
from typing import Annotated

import typer

from fivedice.cli.options import CardOption, DiceArgument, JsonOption, RulesOption
from fivedice.cli.progress import load_solver
from fivedice.rules.position import Position


def advise(
    dice: DiceArgument,
    rolls_left: Annotated[
        int, typer.Option(metavar="N", help="2 after the first roll, 0 after the last.")
    ],
    card: CardOption = "",
    rules: RulesOption = "yahtzee",
    as_json: JsonOption = False,
) -> None:
    """Rank every move by the final total to expect after it."""
    from fivedice.coach import hint

    at = Position.parse(card, " ".join(dice), rolls_left, rules)
    advice = hint(load_solver(at.card.rules), at.card, at.dice, rolls_left)
    if as_json:
        options = [
            {"move": str(option.move), "expected": option.expected, "cost": option.cost}
            for option in advice.options
        ]
        print(json.dumps({"reason": advice.reason, "options": options}))
        return
    print(f"{advice.reason}\n\n{'Move':<22}{'Expected':>9}{'Cost':>8}")
    for option in advice.options:
        print(f"{option.move!s:<22}{option.expected:>9.2f}{option.cost:>8.2f}")
