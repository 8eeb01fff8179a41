"""`fivedice export` and `fivedice backup`."""

import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from fivedice.cli.files import has_content, writing
from fivedice.cli.options import (
    FromOption,
    JsonOption,
    NoBotsOption,
    NoHintsOption,
    OnlyRulesOption,
    PlayerOption,
    ToOption,
)
from fivedice.cli.saved import nothing_saved, open_app, open_database
from fivedice.rules import FivediceError
from fivedice.rules.text.words import counted
from fivedice.steps import finish


def export(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A .csv, .tsv, .xlsx or .json.")],
    game: Annotated[str | None, typer.Option(metavar="ID", help="Only this game.")] = None,
    player: PlayerOption = None,
    since: FromOption = None,
    until: ToOption = None,
    rules: OnlyRulesOption = None,
    no_bots: NoBotsOption = False,
    no_hints: NoHintsOption = False,
    unfinished: Annotated[
        bool, typer.Option("--unfinished", help="Add the games in play.")
    ] = False,
    force: Annotated[bool, typer.Option("--force", help="Replace the file.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Write the games that are over to a file. Only JSON keeps the rolls."""
    from fivedice.app.book.figures import Selection
    from fivedice.records.exchange.exporting import format_of

    form = format_of(file)
    selection = Selection(
        player, since, until, rules, not no_bots, not no_hints, game=game and game.strip().lower()
    )
    if has_content(file) and not force:
        raise FivediceError("bad_file", f"{file} exists. Choose another name, or add --force.")
    # The seeds of games in play foretell their dice.
    with open_app() as app, writing(file, private=unfinished) as draft:
        exported = finish(app.exchange.export(selection, form, draft, unfinished))
        if not exported.games and has_content(file):
            raise FivediceError(
                "no_games", f"No game fits, so {file} is untouched. Check the filters and names."
            )
    _report("Exported", exported.games, file, as_json, exported.damaged)
    for game_id in exported.damaged:
        print(f"Game {game_id} is damaged, and is not in the file.", file=sys.stderr)


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="As in games.sqlite3.")],
    as_json: JsonOption = False,
) -> None:
    """Copy the whole database. The server may keep running."""
    from fivedice.records.exchange.exporting import FORMATS
    from fivedice.store.backup import back_up, is_backup_of
    from fivedice.store.keys import Keys

    if file.suffix[1:].lower() in FORMATS:
        raise FivediceError("bad_file", "A backup is a database. Name it .sqlite3, or use export.")
    with open_database(must_exist=True) as database, writing(file, private=True) as draft:
        own = str(file.resolve()).startswith(f"{database.path.resolve()}-")
        if own or (has_content(file) and not is_backup_of(database, file)):
            raise FivediceError(
                "bad_file", f"{file} is no earlier backup of these games. Choose another name."
            )
        games, damaged = back_up(database, draft)
        if not games and not Keys(database).house_key():
            raise nothing_saved(database.path)
        if damaged and has_content(file):
            raise FivediceError(
                "damaged_game",
                f"These games are damaged: {', '.join(damaged)}. {file} may have sound copies of "
                "them, so it is untouched. Back up under a new name, or delete those games.",
            )
    _report("Backed up", games, file, as_json, damaged)
    for game_id in damaged:
        print(f"Game {game_id} is damaged, and is copied as it is.", file=sys.stderr)


def _report(verb: str, games: int, file: Path, as_json: bool, damaged: Sequence[str] = ()) -> None:
    document = json.dumps({"games": games, **({"damaged": damaged} if damaged else {})})
    print(document if as_json else f"{verb} {counted(games, 'game')} to {file}.")
