"""`fivedice import` and `fivedice imports`."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fivedice.cli.files import read_upload
from fivedice.cli.options import JsonOption
from fivedice.cli.saved import open_app
from fivedice.records.settings import DateOrder, Settings, Totals, read_cells
from fivedice.rules import FivediceError
from fivedice.rules.words import counted

if TYPE_CHECKING:
    from fivedice.records.importing import ImportReport

_GAMES_SHOWN = 20
_REMEDIES = {
    "date_order": "--dates dmy or --dates mdy",
    "wrong_total": "--totals boxes or --totals written",
    "empty_box": "--blanks-are-zero",
    "no_name": "--player NAME",
}


def import_games(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="CSV, TSV, XLSX, or a JSON export.")],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only say what it would do.")] = False,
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
        list[str] | None, typer.Option("--set", metavar="CELL=VALUE", help="As in D5=15.")
    ] = None,
    skip: Annotated[bool, typer.Option("--skip", help="Leave out games with problems.")] = False,
    duplicates: Annotated[
        bool, typer.Option("--duplicates", help="Add games that look like known ones.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Bring in games from a score sheet or an export: all of them, or none."""
    content = read_upload(file)
    settings = Settings(
        rules, dates, totals, blanks_are_zero, player, read_cells(cells or ()), skip, duplicates
    )
    with open_app() as app:
        report = app.records.import_file(file.name, content, settings, dry_run)
    if as_json:
        print(json.dumps(asdict(report)))
    elif report.ready or report.problem_count > 1:
        _print_report(report, dry_run)
    if not report.ready:
        first = report.problems[0]
        remedy = _REMEDIES.get(first.code, f"--set {first.cell}=VALUE" if first.cell else "")
        settle = f"settle it with {remedy}" if remedy else "mend the file"
        raise FivediceError(
            first.code,
            f"{first.where}: {first.message} Nothing was imported: {settle}, or leave such games "
            "out with --skip.",
        )


def _print_report(report: "ImportReport", dry_run: bool) -> None:
    for problem in report.problems:
        print(f"{problem.where}: {problem.message}")
    if report.problem_count > len(report.problems):
        print(f"And {report.problem_count - len(report.problems):,} more.")
    if not report.ready:
        return
    print(f"Read as {' and '.join(report.layouts)}.", *report.notes, sep="\n")
    span = f", from {report.first_date} to {report.last_date}" if report.first_date else ""
    if report.first_date and report.first_date == report.last_date:
        span = f", of {report.first_date}"
    for game in report.preview[:_GAMES_SHOWN] if dry_run else ():
        scores = ", ".join(f"{player['name']} {player['total']}" for player in game["players"])
        print(f"  {game['date'] or 'no date':<12}{scores}")
    under = f", under the {', '.join(report.rules)} rules" if report.rules else ""
    print(
        f"{'Would import' if dry_run else 'Imported'} {counted(report.games, 'game')}{span}{under}."
    )
    if report.players:
        print("Players:", ", ".join(f"{name} ({n})" for name, n in report.players.items()))
    if report.continued:
        print(f"Played further in the file: {counted(report.continued, 'game')}.")
    if report.duplicates:
        print(f"Left out as duplicates: {counted(report.duplicates, 'game')}.")
    if report.troubled:
        print(f"Skipped for problems: {counted(report.troubled, 'game')}.")
    if report.id:
        print(f"To take this back: fivedice imports --take-back {report.id}")


def imports(
    take_back: Annotated[
        int | None, typer.Option(metavar="N", help="Remove the games of that import.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """List past imports, or take one back."""
    with open_app() as app:
        if take_back is not None:
            gone = app.records.take_import_back(take_back)
            print(json.dumps({"games": gone}) if as_json else f"Removed {counted(gone, 'game')}.")
            return
        past = app.records.imports()
    lines = [f"{i.id:>4}  {i.at[:10]}  {counted(i.games, 'game')} from {i.file}" for i in past]
    document = json.dumps({"imports": [*map(asdict, past)]})
    print(document if as_json else "\n".join(lines) or "Nothing has been imported.")
