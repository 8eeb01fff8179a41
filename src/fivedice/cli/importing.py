"""`fivedice import`, `fivedice imports` and `fivedice add`."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from fivedice.cli.files import read_upload
from fivedice.cli.import_report import print_report, refusal_for
from fivedice.cli.options import JsonOption
from fivedice.cli.saved import open_app
from fivedice.records.exchange.settings import (
    Changed,
    DateOrder,
    GameEnd,
    Settings,
    Totals,
    read_cells,
    read_conflicts,
    read_names,
    read_oddities,
    read_roles,
)
from fivedice.rules import FivediceError
from fivedice.rules.pad.catalogue import YAHTZEE
from fivedice.rules.text.words import counted, quoted
from fivedice.steps import finish
from fivedice.store.history import read_day

_Several = list[str] | None


def import_games(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A sheet, an export or a backup.")],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only show how it is read.")] = False,
    rules: Annotated[str | None, typer.Option(metavar="ID", help="The games' rules.")] = None,
    dates: Annotated[DateOrder | None, typer.Option(help="The order of a date's parts.")] = None,
    totals: Annotated[
        Totals | None, typer.Option(help="What to keep of a card that does not add up.")
    ] = None,
    blanks_are_zero: Annotated[
        bool, typer.Option("--blanks-are-zero", help="An empty box is a scratch.")
    ] = False,
    player: Annotated[str | None, typer.Option(metavar="NAME", help="For nameless cards.")] = None,
    cells: Annotated[
        _Several, typer.Option("--set", metavar="CELL=VALUE", help="As in D5=15.")
    ] = None,
    role: Annotated[
        _Several, typer.Option(metavar="PLACE=ROLE", help="As in C=player or 7=ignored.")
    ] = None,
    label: Annotated[
        _Several, typer.Option(metavar="TEXT=ROLE", help="As in Poker=four_of_a_kind.")
    ] = None,
    game_ends: Annotated[GameEnd | None, typer.Option(help="Where a game ends in a list.")] = None,
    odd: Annotated[
        _Several, typer.Option(metavar="KIND=CHOICE", help="For what looks wrong: summary=drop.")
    ] = None,
    spelling: Annotated[
        _Several, typer.Option(metavar="TEXT=NAME", help="As in Gradma=Grandma.")
    ] = None,
    leave_out: Annotated[
        _Several, typer.Option(metavar="CELL", help="The game that starts there.")
    ] = None,
    changed: Annotated[
        Changed | None, typer.Option(help="What to do with corrected games.")
    ] = None,
    encoding: Annotated[str | None, typer.Option(metavar="NAME", help="As in cp1250.")] = None,
    separator: Annotated[str | None, typer.Option(metavar="SIGN", help="As in ; or tab.")] = None,
    show: Annotated[
        _Several, typer.Option(metavar="PLACE", help="Show the rows from there.")
    ] = None,
    conflict: Annotated[
        _Several, typer.Option(metavar="ID=here|file", help="For a game that both have changed.")
    ] = None,
    without_deleted: Annotated[
        bool, typer.Option("--without-deleted", help="Leave out games that were deleted here.")
    ] = False,
    skip: Annotated[bool, typer.Option("--skip", help="Leave out games with problems.")] = False,
    duplicates: Annotated[
        bool, typer.Option("--duplicates", help="Add games that look like known ones.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Bring in games from a score sheet or an export: all of them, or none."""
    content = read_upload(file)
    settings = Settings(
        *(rules, dates, totals, blanks_are_zero, player, read_cells(cells), skip, duplicates),
        *(read_roles(role), read_roles(label), game_ends, tuple(leave_out or ()), changed),
        *(encoding, separator, tuple(show or ()), read_conflicts(conflict), without_deleted),
        *(read_oddities(odd), read_names(spelling)),
    )
    with open_app() as app:
        report = finish(app.exchange.import_file(file.name, content, settings, dry_run))
    if as_json:
        print(json.dumps(asdict(report)))
    else:
        print_report(report, dry_run, in_full=dry_run or bool(show))
    if not report.ready:
        raise refusal_for(report.problems[0])


def add(
    totals: Annotated[list[str], typer.Argument(metavar="NAME=TOTAL...", help="As in Ann=254.")],
    date: Annotated[
        str | None, typer.Option(metavar="DAY", help="As in 2025-03-14, if not today.")
    ] = None,
    rules: Annotated[str, typer.Option(metavar="ID", help="The game's rules.")] = YAHTZEE.id,
    duplicate: Annotated[
        bool, typer.Option("--duplicate", help="Even if that day has an equal game.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Add a finished game to the record book by its totals."""
    players = []
    for pair in totals:
        name, _, total = pair.rpartition("=")
        if not (name and total.strip().isdecimal() and len(total) < 9):
            raise FivediceError(
                "bad_request", f"Cannot read {quoted(pair)}. Write it like Ann=254."
            )
        players.append((name, int(total)))
    with open_app() as app:
        game = app.exchange.add_game(read_day(date) if date else None, players, rules, duplicate)
    print(json.dumps(game) if as_json else f"Added game {game['id']}, of {game['date']}.")


def imports(
    take_back: Annotated[
        int | None, typer.Option(metavar="N", help="Remove the games of that import.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """List past imports, or take one back."""
    with open_app() as app:
        past = app.exchange.imports()
        if take_back is not None:
            gone = finish(app.exchange.take_import_back(take_back))
            shared = sum(each.shared for each in past if each.id == take_back)
            stay = f" Kept {counted(shared, 'game')} that a later import had too." * bool(shared)
            words = f"Removed {counted(gone, 'game')}.{stay}"
            print(json.dumps({"games": gone}) if as_json else words)
            return
    lines = [f"{i.id:>4}  {i.at[:10]}  {counted(i.games, 'game')} from {i.file}" for i in past]
    document = json.dumps({"imports": [*map(asdict, past)]})
    print(document if as_json else "\n".join(lines) or "Nothing has been imported.")
