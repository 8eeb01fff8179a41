"""Reviewing finished virtual games in the background, for the record book and for Practice."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from fivedice.app.background.loading import NotReadyError
from fivedice.app.background.runner import Runner
from fivedice.app.background.solvers import Tables
from fivedice.rules import RuleSet
from fivedice.store.database import Database
from fivedice.store.games import DamagedGameError, Games, NoSuchGameError
from fivedice.store.luck import ask_for_reviews, games_to_review, note_luck

_LONGEST_PAUSE_SECONDS = 0.1


class Luck:
    def __init__(self, database: Database, tables: Tables, runner: Runner) -> None:
        self._database = database
        self._tables = tables
        self._runner = runner
        self._next_is_scheduled = False
        tables.on_large_table = lambda rules: runner.later(0, partial(self._review_again, rules))

    @property
    def up_to_date(self) -> bool:
        return not games_to_review(self._database, 1)

    def catch_up(self) -> None:
        self._runner.later(0, self._begin)

    def catch_up_now(self, progress: Callable[[float], object]) -> None:
        waiting = games_to_review(self._database)
        for done, game_id in enumerate(waiting, 1):
            self._review(game_id, patience=None)
            progress(done / len(waiting))

    def _review_again(self, rules: RuleSet) -> None:
        """Games that ended before their table was built have no findings yet."""
        ask_for_reviews(self._database, rules.id)
        self._begin()

    def _begin(self) -> None:
        if not self._next_is_scheduled:
            self._review_next()

    def _review_next(self) -> None:
        self._next_is_scheduled, started = False, time.monotonic()
        try:
            if not (waiting := games_to_review(self._database, 1)):
                return
            self._review(waiting[0], patience=0)
            # After a large import, leave most of the time to live games.
            pause = min(2 * (time.monotonic() - started), _LONGEST_PAUSE_SECONDS)
        except NotReadyError:
            pause = _LONGEST_PAUSE_SECONDS
        self._next_is_scheduled = True
        self._runner.later(pause, self._review_next)

    def _review(self, game_id: str, patience: float | None) -> None:
        from fivedice.app.coach.review_notes import notes_on  # It brings NumPy with it.

        notes = []
        with suppress(NoSuchGameError, DamagedGameError):
            game = Games(self._database).load(game_id).game
            if not self._tables.why_not_unasked(game.rules):
                notes = notes_on(self._tables.solver.get(game.rules, patience), game)
        note_luck(self._database, game_id, notes)
