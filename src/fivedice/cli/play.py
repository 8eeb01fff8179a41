"""`fivedice play`."""

import sys
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fivedice.cli.options import LEVEL_HELP
from fivedice.cli.saved import open_app
from fivedice.rules import RULE_SETS, Cup, FivediceError, Game, Player
from fivedice.rules.levels import OWN_BOT, level_named
from fivedice.rules.text.names import LONGEST_NAME, name_key

if TYPE_CHECKING:
    from fivedice.app.play.daily import DailyResultView
    from fivedice.bots import Strategy


def play(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="NAME", help="The people, in order.")
    ] = None,
    bot: Annotated[
        list[str] | None,
        typer.Option(metavar="BOT", help=f"Adds a bot: your own module:Class, {LEVEL_HELP}"),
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

    own_bots = [each for each in bot or () if ":" in each]
    has_settings = len(bot or ()) > len(own_bots) or dice or coach or rules or seed is not None
    if daily and (has_settings or own_bots or len(names or ()) != 1):
        raise FivediceError("bad_request", "The daily game has its own settings. Give just a name.")
    if resume is not None and (names or has_settings):
        raise FivediceError(
            "bad_request", "A resumed game keeps its players and settings. Give only --resume."
        )
    players = _players(names or ["Player"], bot or [])
    game = Game.start(players, dice or "virtual", rules or "yahtzee", "tutor" if coach else "hints")
    strategies = [*map(_load, own_bots)]
    with open_app() as app:
        if resume is not None:
            saved = app.play.load(resume.strip().lower())
            game = saved.game
        app.bots.own = _seated(strategies, game)
        if daily:
            saved = app.daily.start(players[0].name)
        elif resume is None:
            saved = app.play.start(game, None if seed is None else Cup(seed))
        Session(app, saved).run(own_bots)
        if saved.daily and app.play.load(saved.id).game.winners:
            app.tables.solver.get(game.rules, patience=None)
            _print_daily_result(app.daily.result(saved.id))


def _print_daily_result(result: "DailyResultView") -> None:
    print("", result.text, f"The perfect bot scored {result.perfect} with these dice.", sep="\n")
    for other in result.others:
        print(f"{other.name} scored {other.total}.")


def _players(names: list[str], bots: list[str]) -> list[Player]:
    players = [Player(name) for name in names]
    for bot in bots:
        if ":" in bot:  # Cut short, so that a number still fits after it.
            name, level = bot.partition(":")[2][: LONGEST_NAME - 3] or "Bot", OWN_BOT
        else:
            name, level = level_named(bot).name, bot
        taken = {name_key(player.name) for player in players}
        numbered = (name if n == 1 else f"{name} {n}" for n in count(1))
        players.append(Player(next(n for n in numbered if name_key(n) not in taken), level))
    return players


def _load(bot: str) -> "Strategy":
    from fivedice.bots.strategy import load_strategy

    sys.path.insert(0, str(Path.cwd()))
    return load_strategy(bot)


def _seated(strategies: list["Strategy"], game: Game) -> dict[str, "Strategy"]:
    """A game does not store which code played it, so that opening one never runs any."""
    names = [seat.name for seat in game.seats if seat.player.bot == OWN_BOT]
    if len(names) != len(strategies) and not game.finished:
        wanted = (
            f"for each of these, in order: {', '.join(names)}" if names else "only for a new game"
        )
        raise FivediceError("bad_bot", f"Give --bot module:Class {wanted}.")
    return dict(zip(names, strategies, strict=False))
