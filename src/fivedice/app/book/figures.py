"""The games that are over: history, statistics, renaming, import and export."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from typing import Any

from fivedice.app.background.runner import IsWanted, Runner, always
from fivedice.app.background.solvers import NotReadyError, Tables
from fivedice.app.charts import histogram_chart, progress_chart, trend_chart
from fivedice.app.coach.luck import Luck
from fivedice.app.play.game_view import Page
from fivedice.app.wording import for_reader, usual_rules
from fivedice.host.host import Host
from fivedice.records.exchange.by_hand import add_game
from fivedice.records.exchange.exporting import Exported, export
from fivedice.records.exchange.importing import ImportReport, import_file
from fivedice.records.exchange.limits import (
    EXPORT_MARKS,
    GZIP_START,
    LARGEST_FILE,
    ZIP_START,
    FileTooLargeError,
)
from fivedice.records.exchange.settings import Settings
from fivedice.records.figures.house_records import HouseRecord, house_records
from fivedice.records.figures.paging import PAGE_SIZE, HistoryPage, page_of
from fivedice.records.figures.progress import points_lost_by_bots
from fivedice.records.figures.statistics import Profile, Statistics, narrowed, rules_of, statistics
from fivedice.records.sheets.checking import boxes_of
from fivedice.rules import RULE_SETS, FivediceError, RuleSet
from fivedice.rules.mistakes import MISTAKES
from fivedice.rules.pad.rulesets import YAHTZEE
from fivedice.rules.play.game import MOST_PLAYERS
from fivedice.store.games import NoSuchGameError
from fivedice.store.history import EVERY_STATUS, read_games
from fivedice.store.history import Selection as Selection
from fivedice.store.imports import PastImport as PastImport
from fivedice.store.imports import list_imports, take_back
from fivedice.store.players import all_players, rename_player
from fivedice.store.results import describe

_PATIENCE_SECONDS = 0.05
# A smaller text is read in less time than another process takes to start.
_QUICK_BYTES = 20_000
_ENCODINGS = {
    "utf-8": "UTF-8",
    "cp1250": "Windows-1250",
    "cp1251": "Windows-1251",
    "cp1252": "Windows-1252",
    "cp850": "DOS 850",
    "mac_roman": "Mac Roman",
}


class RecordBook:
    def __init__(self, host: Host, tables: Tables, runner: Runner, luck: Luck) -> None:
        self._database = host.database
        self._watchers = host.watchers
        self._tables = tables
        self._runner = runner
        self._luck = luck

    def history(self, selection: Selection, page: int, size: int | None = PAGE_SIZE) -> HistoryPage:
        with self._database.snapshot() as sql:
            return page_of(sql, selection, page, size)

    def history_page(self, selection: Selection, page: int) -> Page:
        with self._database.snapshot() as sql:
            found, names = page_of(sql, selection, page, PAGE_SIZE), all_players(sql)
        return {"selection": selection, "found": found, "names": names}

    def cards_page(self, game_id: str) -> Page:
        selection = Selection(game=game_id)
        with self._database.snapshot() as sql:
            game = next(read_games(sql, selection), None)
        if game is None:
            raise NoSuchGameError(game_id)
        cards = [player.card(game.rule_set) for player in game.players]
        return {"selection": selection, "game": game, "cards": cards}

    def statistics(self, selection: Selection) -> Statistics:
        with self._database.snapshot() as sql:
            return statistics(sql, selection)[0]

    def statistics_page(self, selection: Selection) -> Page:
        """Everyone's summary, or the `player` that the selection names."""
        reviewed = self._luck.up_to_date
        with self._database.snapshot() as sql:
            found, selection = statistics(sql, selection)
        page: Page = {"selection": selection, "found": found, "played": found.rule_sets}
        player, rules = next(iter(found.players), None), rules_of(selection)
        if not isinstance(player, Profile):
            return page
        best_play, waiting, progress = None, None, player.progress
        try:
            best_play = self._tables.best_play.get(rules, _PATIENCE_SECONDS)
        except NotReadyError as error:
            waiting = error
        return page | {
            "player": player,
            "rules": rules,
            "best_play": best_play,
            "waiting": waiting,
            "reviewed": reviewed,
            "progress_chart": progress and progress_chart(progress, points_lost_by_bots(rules)),
            "mistakes": MISTAKES,
            "trend": trend_chart(player.totals),
            "histogram": histogram_chart(player.histogram),
        }

    def house_records(self, selection: Selection) -> tuple[list[HouseRecord], Selection, list[str]]:
        """With the selection cut down to one rule set, and all the rule sets that were played."""
        with self._database.snapshot() as sql:
            played, selection = narrowed(sql, replace(selection, player=None))
            return house_records(sql, selection), selection, played

    def review_games_now(self, progress: Callable[[float], object]) -> None:
        """For a program that ends before background work could note each game's luck."""
        self._luck.catch_up_now(progress)

    def rename(self, old: str, new: str, merge: bool) -> int:
        games = rename_player(self._database, old, new, merge)
        self._watchers.nudge_all()
        return games

    def import_file(
        self,
        name: str,
        content: bytes,
        settings: Settings,
        dry_run: bool = False,
        request_id: str | None = None,
        is_wanted: IsWanted = always,
    ) -> ImportReport:
        job = partial(import_file, self._database, name, content, settings, dry_run, request_id)
        is_quick = len(content) < _QUICK_BYTES and not content.startswith((GZIP_START, ZIP_START))
        report = job() if is_quick else self._runner.run_apart(job, is_wanted)
        self._luck.catch_up()
        self._watchers.nudge_all()
        return report

    def add_game(
        self,
        day: date | None,
        totals: Sequence[tuple[str, int]],
        rules: str,
        duplicate: bool = False,
        request_id: str | None = None,
    ) -> dict[str, Any]:
        return describe(add_game(self._database, day, totals, rules, duplicate, request_id))

    def adding_page(self) -> Page:
        with self._database.snapshot() as sql:
            names = all_players(sql)
        return {"names": names, "most_players": MOST_PLAYERS, "usual_rules": usual_rules()}

    def import_page(self, rule_sets: Mapping[str, RuleSet]) -> Page:
        # Yatzy has every box of the other games.
        boxes = {**boxes_of(RULE_SETS["yatzy"]), "yahtzee": YAHTZEE.box("yahtzee")}
        names = {
            "boxes": {role: for_reader(box.name) for role, box in boxes.items()},
            "rules": {rules.id: for_reader(rules.name) for rules in rule_sets.values()},
        }
        return {
            "imports": self.imports(),
            "names": names,
            "encodings": _ENCODINGS,
            "largest": LARGEST_FILE,
            "export_marks": EXPORT_MARKS,
            "too_large": FileTooLargeError().message,
        }

    def imports(self) -> list[PastImport]:
        return list_imports(self._database)

    def take_import_back(self, number: int) -> int:
        return self._runner.run_apart(partial(take_back, self._database, number))

    def export(
        self,
        selection: Selection,
        form: str,
        unfinished: bool = False,
        is_wanted: IsWanted = always,
    ) -> Exported:
        if unfinished:
            if form != "json":
                raise FivediceError("bad_request", "Only JSON can hold unfinished games.")
            selection = replace(selection, statuses=EVERY_STATUS)
        return self._runner.run_apart(partial(export, self._database, selection, form), is_wanted)
