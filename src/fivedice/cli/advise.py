"""`fivedice advise`."""

import json
from typing import Annotated

import typer

from fivedice.cli.options import CardOption, DiceArgument, JsonOption, RulesOption, TargetOption
from fivedice.cli.progress import terminal_tables
from fivedice.rules.position import Position


def advise(
    dice: DiceArgument,
    rolls_left: Annotated[
        int, typer.Option(metavar="N", help="2 after the first roll, 0 after the last.")
    ],
    card: CardOption = "",
    target: TargetOption = None,
    rivals: Annotated[
        list[str] | None, typer.Option("--rival", metavar="CARD", help="A card or a score to beat.")
    ] = None,
    rules: RulesOption = "yahtzee",
    as_json: JsonOption = False,
) -> None:
    """Rank every move by the total to expect, or by the chance of a target or a win."""
    from fivedice.app.coach.advisor import Advisor

    at = Position.parse(card, " ".join(dice), rolls_left, rules, rivals or ())
    advice = Advisor(terminal_tables()).advise(at, target)
    for_a_goal = advice.exact is not None
    if as_json:
        options = [
            {"move": o.move, "expected": o.expected, "cost": o.cost}
            | ({"chance": o.chance} if for_a_goal else {})
            for o in advice.options
        ]
        exact = {"exact": advice.exact} if for_a_goal else {}
        print(json.dumps({"reason": advice.reason, **exact, "options": options}))
        return
    print(
        f"{advice.reason}\n\n{'Move':<22}{'Expected':>9}{'Cost':>8}"
        + f"{'Chance':>10}" * for_a_goal
    )
    for o in advice.options:
        chance = "" if o.chance is None else f"{100 * o.chance:>8.2f} %"
        print(f"{o.move:<22}{o.expected:>9.2f}{o.cost:>8.2f}{chance}")
    if advice.exact is False:
        print("\nNot exact: these chances assume play for the average after this turn.")
