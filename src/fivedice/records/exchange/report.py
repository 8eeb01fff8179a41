"""What an import has done, or would do."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from fivedice.records.exchange.findings import Findings, SheetView
from fivedice.records.exchange.planning import Plan
from fivedice.records.exchange.settings import Problem, Settings
from fivedice.store.results import describe

_MOST_PROBLEMS = 100
_FIRST_GAMES, _LAST_GAMES = 200, 10


@dataclass(frozen=True)
class ImportReport:
    """`id` is set if there are games to take back. `ready` says that no problem stands in the way.

    Of the file's games, `games` are new, `duplicates` are in the book, `continued` are there with
    fewer moves, `updated` are there with a mistake or with less detail,
    `left_out` were not wanted, and `troubled` have
    problems. `problems` has the first hundred of `problem_count`. `preview` has the first of the
    new games, and `last_games` the last of the rest. `deleted_here` counts those of the new games
    that the book once had.
    """

    id: int | None
    ready: bool
    games: int
    duplicates: int
    continued: int
    updated: int
    left_out: int
    troubled: int
    deleted_here: int
    players: dict[str, int]
    first_date: str | None
    last_date: str | None
    rules: list[str]
    layouts: list[str]
    notes: list[str]
    problem_count: int
    problems: list[Problem]
    preview: list[dict[str, Any]]
    last_games: list[dict[str, Any]]
    sheets: list[SheetView]


def report_on(number: int | None, found: Findings, plan: Plan, settings: Settings) -> ImportReport:
    games, problems = plan.new, found.problems + plan.questions
    days = [game.day for game in games if game.day]
    players = Counter(player.name for game in games for player in game.players)
    positions = range(len(games))

    def described(some: range) -> list[dict[str, Any]]:
        return [describe(games[n]) | {"id": None, "place": plan.places[n]} for n in some]

    return ImportReport(
        id=number,
        ready=settings.skip or not problems,
        games=len(games),
        duplicates=plan.duplicates,
        continued=len(plan.continued),
        updated=len(plan.updated) + len(plan.replacing),
        left_out=len(found.left_out) + found.dropped,
        troubled=found.troubled + len(plan.questions),
        deleted_here=plan.deleted_here,
        players=dict(players.most_common()),
        first_date=min(days, default=None),
        last_date=max(days, default=None),
        rules=sorted({game.rules for game in games}),
        layouts=found.layouts,
        notes=found.notes,
        problem_count=len(problems) + found.more_problems,
        problems=problems[:_MOST_PROBLEMS],
        preview=described(positions[:_FIRST_GAMES]),
        last_games=described(positions[_FIRST_GAMES:][-_LAST_GAMES:]),
        sheets=found.sheets,
    )
