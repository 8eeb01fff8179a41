"""Reviewing finished virtual games in the background, for the record book and for Practice."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from fivedice.app.background.loading import NotReadyError
from fivedice.app.background.runner import Runner
from fivedice.app.background.solvers import Tables
from fivedice.host.host import Host
from fivedice.rules import RuleSet
from fivedice.steps import batches
from fivedice.store.games import DamagedGameError, Games, NoSuchGameError
from fivedice.store.luck import ReviewNotes, ask_for_reviews, games_to_review, note_luck

_LONGEST_PAUSE_SECONDS, _STEP_SECONDS = 0.1, 0.2
_MOST_AT_ONCE = 50


class Luck:
    def __init__(self, host: Host, tables: Tables, runner: Runner) -> None:
        self._database, self._watchers = host.database, host.watchers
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
        for some, done in batches(games_to_review(self._database), _MOST_AT_ONCE):
            note_luck(self._database, {each: self._notes_on(each, None) for each in some})
            progress(done)

    def _review_again(self, rules: RuleSet) -> None:
        """Games that ended before their table was built have no findings yet."""
        ask_for_reviews(self._database, rules.id)
        self._begin()

    def _begin(self) -> None:
        if not self._next_is_scheduled:
            self._review_next()

    def _review_next(self) -> None:
        self._next_is_scheduled, started = False, time.monotonic()
        if not (waiting := games_to_review(self._database, _MOST_AT_ONCE)):
            return
        # After a large import, most of the time is left to any game that someone is watching.
        is_busy, notes, pause = self._watchers.are_there(), {}, _LONGEST_PAUSE_SECONDS
        with suppress(NotReadyError):
            for game_id in waiting:
                notes[game_id] = self._notes_on(game_id, patience=0)
                if is_busy or time.monotonic() - started > _STEP_SECONDS:
                    break
            pause = min(2 * (time.monotonic() - started), pause) * is_busy
        note_luck(self._database, notes)
        self._next_is_scheduled = True
        self._runner.later(pause, self._review_next)

    def _notes_on(self, game_id: str, patience: float | None) -> list[ReviewNotes]:
        from fivedice.app.coach.review_notes import notes_on  # It brings NumPy with it.

        with suppress(NoSuchGameError, DamagedGameError):
            game = Games(self._database).load(game_id).game
            if not self._tables.why_not_unasked(game.rules):
                return notes_on(self._tables.solver.get(game.rules, patience), game)
        return []
