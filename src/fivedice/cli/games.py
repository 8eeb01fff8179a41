"""`fivedice games`."""

import json
from typing import TYPE_CHECKING, Annotated

import typer

from fivedice.cli.options import (
    FromOption,
    JsonOption,
    NoBotsOption,
    NoHintsOption,
    OnlyRulesOption,
    PlayerOption,
    ToOption,
)
from fivedice.cli.saved import open_app
from fivedice.rules.text.words import counted

if TYPE_CHECKING:
    from fivedice.store.results import Record


def games(
    player: PlayerOption = None,
    since: FromOption = None,
    until: ToOption = None,
    rules: OnlyRulesOption = None,
    no_bots: NoBotsOption = False,
    no_hints: NoHintsOption = False,
    unfinished: Annotated[bool, typer.Option("--unfinished", help="List those in play.")] = False,
    cards: Annotated[bool, typer.Option("--cards", help="Show each player's boxes.")] = False,
    page: Annotated[int | None, typer.Option(min=1, metavar="N", help="20 games each.")] = None,
    as_json: JsonOption = False,
) -> None:
    """List past games, the latest first."""
    from dataclasses import replace

    from fivedice.app.book.figures import Selection
    from fivedice.records.figures.paging import PAGE_SIZE

    selection = Selection(player, since, until, rules, not no_bots, not no_hints)
    if unfinished:
        selection = replace(selection, statuses=("playing",))
    with open_app() as app:
        found = app.records.history(
            selection, page or 1, None if as_json and not page else PAGE_SIZE
        )
    if as_json:
        print(json.dumps(found.document()))
        return
    for game in found.games:
        _print_game(game, cards)
    more = f" Page {found.page} of {found.pages}; choose one with --page." * (found.pages > 1)
    print(f"{counted(found.count, 'game')}.{more}")


def _print_game(game: "Record", cards: bool) -> None:
    scores = ", ".join(
        f"{p.name} {'left' if p.left else p.total}{'*' * (seat in game.winners)}"
        for seat, p in enumerate(game.players)
    )
    notes = [word for word in (game.status, game.rules) if word not in ("finished", "yahtzee")]
    print(f"{game.id:<14}  {game.day or 'no date':<10}  {scores}", *(f"({n})" for n in notes))
    for player in game.players if cards else ():
        card = player.card(game.rule_set)
        print(f"    {player.name}: {'only the total is known' if card is None else card}")
