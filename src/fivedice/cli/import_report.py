"""An import's report in the terminal: how the file is read, what is unclear, and its games."""

import shlex
from typing import TYPE_CHECKING

from fivedice.records.exchange.settings import Answer, Problem
from fivedice.rules import FivediceError
from fivedice.rules.text.words import counted, one_of

if TYPE_CHECKING:
    from fivedice.records.exchange.findings import TableView
    from fivedice.records.exchange.report import ImportReport

_FIRST_GAMES, _LAST_GAMES = 15, 5
_WIDEST_CELL = 16
_TABLES_SHOWN = 3


def print_report(report: "ImportReport", dry_run: bool, in_full: bool) -> None:
    """A single wrong cell needs no more than the one line of the refusal."""
    is_unclear = any(problem.code == "unclear" for problem in report.problems)
    if not (report.ready or in_full or is_unclear or report.problem_count > 1):
        return
    if in_full or is_unclear:
        _print_reading(report)
    # One answer settles all of a file's dates.
    distinct = {p.code if p.code == "date_order" else id(p): p for p in report.problems[::-1]}
    for problem in sorted(distinct.values(), key=report.problems.index):
        print(_told(problem), _remedy(problem).replace("settle", "Settle", 1))
    if report.problem_count > len(report.problems):
        print(f"And {report.problem_count - len(report.problems):,} more.")
    if in_full or is_unclear:
        _print_games(report)
    if report.ready:
        _print_summary(report, dry_run)


def refusal_for(problem: Problem) -> FivediceError:
    message = (
        f"{_told(problem)} Nothing was imported: "
        f"{_remedy(problem) or 'mend the file'}, or leave such games out with --skip."
    )
    return FivediceError(problem.code, message)


def _remedy(problem: Problem) -> str:
    flags = [*map(_flag, problem.answers)]
    if problem.code == "no_name":
        flags.append("--player NAME")
    if problem.code == "unclear" and len(flags) == 1 and "--label" in flags[0]:
        flags.append(flags[0].replace("=ignored", "=BOX"))
    if problem.cell and problem.code not in ("unclear", "date_order"):
        flags.append(f"--set {shlex.quote(f'{problem.cell}=VALUE')}")
    return f"settle it with {one_of(flags)}" if flags else ""


def _flag(answer: Answer) -> str:
    flag = f"--{answer.setting.replace('_', '-')}"
    return flag if answer.value == "true" else f"{flag} {shlex.quote(answer.value)}"


def _print_reading(report: "ImportReport") -> None:
    """Tables with a question come first."""
    places = [problem.where for problem in report.problems]
    sheets = [sheet for sheet in report.sheets if not sheet.left_out]
    sheets.sort(key=lambda sheet: not any(f'"{sheet.name}"' in where for where in places))
    tables = [(sheet.name, table) for sheet in sheets for table in sheet.tables]
    for name, table in tables[:_TABLES_SHOWN]:
        print(f'Sheet "{name}", read as' if name else "Read as", f"{table.layout}:")
        print(*_lines_of(table), "", sep="\n")
    if more := len(tables[_TABLES_SHOWN:]) + sum(sheet.more_tables for sheet in sheets):
        print(f"And {counted(more, 'more table')}, which --json has too.\n")


def _lines_of(table: "TableView") -> list[str]:
    lines = [
        ["", "", *(column.name for column in table.columns)],
        ["", "", *(column.role for column in table.columns)],
    ]
    for row in table.rows:
        texts = ("".join(c if c.isprintable() else " " for c in text) for text in row.cells)
        cut = (t if len(t) <= _WIDEST_CELL else f"{t[: _WIDEST_CELL - 1]}…" for t in texts)
        lines.append([str(row.number), row.role, *cut])
        if row.rows_after:
            lines.append(["…", f"{row.rows_after:,} more", *[""] * len(row.cells)])
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return ["  ".join(map(str.ljust, line, widths)).rstrip() for line in lines]


def _print_games(report: "ImportReport") -> None:
    games = report.preview + report.last_games
    first, last = games[:_FIRST_GAMES], games[_FIRST_GAMES:][-_LAST_GAMES:]
    for game in [*first, *last]:
        if last and game is last[0] and (between := report.games - len(first) - len(last)):
            print(f"  … {between:,} more")
        scores = ", ".join(f"{player['name']} {player['total']}" for player in game["players"])
        print(f"  {game['place']:<7} {game['date'] or 'no date':<12}{scores}")


def _print_summary(report: "ImportReport", dry_run: bool) -> None:
    layouts = [f"Read as {' and '.join(report.layouts)}."] * bool(report.layouts)
    span = f", from {report.first_date} to {report.last_date}" if report.first_date else ""
    if report.first_date and report.first_date == report.last_date:
        span = f", of {report.first_date}"
    under = f", under the {', '.join(report.rules)} rules" if report.rules else ""
    did = "Would import" if dry_run else "Imported"
    print(*layouts, *report.notes, f"{did} {counted(report.games, 'game')}{span}{under}.", sep="\n")
    if report.players:
        print("Players:", ", ".join(f"{name} ({n})" for name, n in report.players.items()))
    for words, count in {
        "Played further in the file": report.continued,
        "Corrected in the file": report.updated,
        "Back after being deleted here": report.deleted_here,
        "Left out as duplicates": report.duplicates,
        "Left out at your wish": report.left_out,
        "Skipped for problems": report.troubled,
    }.items():
        if count:
            print(f"{words}: {counted(count, 'game')}.")
    if report.id:
        print(f"To take this back: fivedice imports --take-back {report.id}")


def _told(problem: Problem) -> str:
    """A conflict's message names its game."""
    return problem.message if problem.code == "conflict" else f"{problem.where}: {problem.message}"
