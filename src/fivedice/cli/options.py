"""Arguments and flags that several commands share."""

from typing import Annotated

import typer

from fivedice.rules import RULE_SETS

DiceArgument = Annotated[
    list[str], typer.Argument(metavar="DICE", help="The dice, as in 22245 or 2 2 2 4 5.")
]
CardOption = Annotated[
    str, typer.Option("--card", metavar="CARD", help="The filled boxes, as in ones=3,yahtzee=50.")
]
RulesOption = Annotated[
    str, typer.Option("--rules", metavar="ID", help=f"One of {', '.join(RULE_SETS)}.")
]
GameArgument = Annotated[
    str, typer.Argument(metavar="GAME", help="An id from 'fivedice games', or an exported file.")
]
PlayerOption = Annotated[str | None, typer.Option(metavar="NAME", help="Only their games.")]
FromOption = Annotated[str | None, typer.Option("--from", metavar="DATE", help="As in 2025-01-01.")]
ToOption = Annotated[str | None, typer.Option("--to", metavar="DATE", help="That day included.")]
OnlyRulesOption = Annotated[
    str | None, typer.Option("--rules", metavar="ID", help="Only games under these rules.")
]
NoBotsOption = Annotated[bool, typer.Option("--no-bots", help="Leave out games with a bot.")]
NoHintsOption = Annotated[bool, typer.Option("--no-hints", help="Leave out games that used hints.")]
TargetOption = Annotated[int | None, typer.Option(min=0, metavar="N", help="A total to reach.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]
LEVEL_HELP = "beginner, casual, strong, perfect or champion."
