"""`fivedice odds`."""

import json
from dataclasses import asdict
from typing import Annotated

import typer

from fivedice.cli.bars import print_histogram
from fivedice.cli.options import JsonOption, RulesOption, TargetOption
from fivedice.cli.progress import terminal_tables
from fivedice.rules import Card

_MOST_BARS = 18


def odds(
    cards: Annotated[
        list[str] | None, typer.Option("--card", metavar="CARD", help="One for each player.")
    ] = None,
    target: TargetOption = None,
    rules: RulesOption = "yahtzee",
    as_json: JsonOption = False,
) -> None:
    """Show how cards will end, and who will win, if all play for the average."""
    from fivedice.app.coach.advisor import Advisor
    from fivedice.coach.outlook import ASSUMPTION
    from fivedice.coach.phrases import close_percent

    table = [Card.parse(card, rules) for card in cards or [""]]
    players = Advisor(terminal_tables()).outlooks(table, target)
    if as_json:
        print(json.dumps({"players": [*map(asdict, players)]}))
        return
    certain = all(card.full for card in table)
    for number, (card, player) in enumerate(zip(table, players, strict=True), 1):
        figures = [
            f"{card.total} now",
            f"{player.expected:.1f} expected",
            f"median {player.median}",
        ]
        if len(table) > 1:
            figures.append(f"wins {close_percent(player.win, certain)}")
        if player.at_least is not None:
            figures.append(f"reaches {target} in {close_percent(player.at_least, card.full)}")
        print(f"Card {number}: {', '.join(figures)}")
    if len(players) == 1:
        width, bins = players[0].in_bins(_MOST_BARS)
        print_histogram(bins, width, 1)
    print(ASSUMPTION)
