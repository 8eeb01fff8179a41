"""The games that are over: their history and statistics."""

from collections.abc import Callable
from dataclasses import replace

from fivedice.app.abilities import NotHereError
from fivedice.app.background.loading import NotReadyError
from fivedice.app.background.solvers import Tables
from fivedice.app.book.cards_view import rows_of_cards
from fivedice.app.charts import histogram_chart, progress_chart, trend_chart
from fivedice.app.coach.luck import Luck
from fivedice.app.page import Page
from fivedice.host.host import Host
from fivedice.records.figures.house_records import HouseRecord, house_records
from fivedice.records.figures.paging import PAGE_SIZE, HistoryPage, page_of
from fivedice.records.figures.progress import points_lost_by_bots
from fivedice.records.figures.statistics import Profile, Statistics, narrowed, rules_of, statistics
from fivedice.rules.mistakes import MISTAKES
from fivedice.store.games import NoSuchGameError
from fivedice.store.history import Selection as Selection
from fivedice.store.history import read_games
from fivedice.store.players import all_players

_PATIENCE_SECONDS = 0.05


class RecordBook:
    def __init__(self, host: Host, tables: Tables, luck: Luck) -> None:
        self._database = host.database
        self._tables = tables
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
        return {"selection": selection, "game": game, "rows": rows_of_cards(game)}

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
        except (NotReadyError, NotHereError) as error:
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
