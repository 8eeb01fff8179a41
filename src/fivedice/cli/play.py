"""`fivedice play`."""

from itertools import count
from typing import TYPE_CHECKING, Annotated

import typer

from fivedice.cli.options import LEVEL_HELP
from fivedice.cli.saved import open_app
from fivedice.rules import RULE_SETS, Cup, FivediceError, Game, Player
from fivedice.rules.names import name_key

if TYPE_CHECKING:
    from fivedice.app.daily import DailyResultView


def play(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="NAME", help="The people, in order.")
    ] = None,
    bot: Annotated[
        list[str] | None, typer.Option(metavar="LEVEL", help=f"Adds a bot: {LEVEL_HELP}")
    ] = None,
    dice: Annotated[
        str | None, typer.Option(metavar="virtual|real", help="Default: virtual.")
    ] = None,
    coach: Annotated[
        bool, typer.Option("--coach", help="The coach speaks up before a costly move.")
    ] = False,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Repeats the same dice.")] = None,
    rules: Annotated[
        str | None, typer.Option(metavar="ID", help=f"One of {', '.join(RULE_SETS)}.")
    ] = None,
    resume: Annotated[str | None, typer.Option(metavar="ID", help="Goes on with a game.")] = None,
    daily: Annotated[
        bool, typer.Option("--daily", help="Today's dice, which everyone gets.")
    ] = False,
) -> None:
    """Play a game in the terminal. Every move is saved."""
    from fivedice.cli.terminal.session import Session

    has_settings = bot or dice or coach or rules or seed is not None
    if daily and (has_settings or len(names or ()) != 1):
        raise FivediceError("bad_request", "The daily game has its own settings. Give just a name.")
    if resume is not None and (names or has_settings):
        raise FivediceError(
            "bad_request", "A resumed game keeps its players and settings. Give only --resume."
        )
    players = _players(names or ["Player"], bot or [])
    game = Game.start(players, dice or "virtual", rules or "yahtzee", "tutor" if coach else "hints")
    with open_app() as app:
        if daily:
            saved = app.daily.start(players[0].name)
        elif resume is None:
            saved = app.play.start(game, None if seed is None else Cup(seed))
        else:
            saved = app.play.load(resume.strip().lower())
        Session(app, saved).run()
        if saved.daily and app.play.load(saved.id).game.winners:
            app.tables.solver.get(game.rules, patience=None)
            _print_daily_result(app.daily.result(saved.id))


def _print_daily_result(result: "DailyResultView") -> None:
    print("", result.text, f"The perfect bot scored {result.perfect} with these dice.", sep="\n")
    for other in result.others:
        print(f"{other.name} scored {other.total}.")


def _players(names: list[str], levels: list[str]) -> list[Player]:
    from fivedice.rules.levels import level_named

    players = [Player(name) for name in names]
    for level in map(level_named, levels):
        taken = {name_key(player.name) for player in players}
        numbered = (level.name if n == 1 else f"{level.name} {n}" for n in count(1))
        players.append(Player(next(n for n in numbered if name_key(n) not in taken), level.id))
    return players
