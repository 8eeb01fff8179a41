"""Practice for one player: their own costly decisions when those are due, or fresh puzzles."""

import random
from collections.abc import Callable
from datetime import UTC, date, datetime
from functools import partial

from fivedice.app.background.solvers import Tables
from fivedice.app.coach.advice_views import ExerciseView, TallyView
from fivedice.app.coach.advisor import position_view
from fivedice.coach.phrases import move_words
from fivedice.coach.puzzles import deal_puzzle
from fivedice.rules import RuleSet, parse_move
from fivedice.rules.mistakes import check_mistake
from fivedice.rules.position import Position
from fivedice.store.daily import has_housemates
from fivedice.store.database import Database
from fivedice.store.players import NoSuchPlayerError, find_player
from fivedice.store.practice import note_answer, slip_that_is_due, tally_of


class Practice:
    def __init__(
        self,
        database: Database,
        tables: Tables,
        clock: Callable[[], datetime] = partial(datetime.now, UTC),  # noqa: B008
    ) -> None:
        self._database = database
        self._tables = tables
        self._clock = clock

    def exercise(self, player: str, rules: RuleSet, kind: str | None = None) -> ExerciseView:
        """With a `kind` of mistake, only a position in which that one can be made."""
        if kind is not None:
            check_mistake(kind)
        tally = self._tally(player)
        with self._database.snapshot() as sql:
            due = slip_that_is_due(sql, player, rules.id, kind, self._clock())
            is_shared = has_housemates(sql, player)
        if due is None:
            fresh = deal_puzzle(self._tables.solver.get(rules), random.Random(), kind)
            return ExerciseView(position=position_view(fresh), tally=tally)
        number, daily, count, slip = due
        at = Position.parse(slip.card, slip.dice, slip.rolls_left, rules)
        played = move_words(at.card, at.dice, parse_move(slip.played, rules))
        return ExerciseView(
            position=position_view(at),
            own=number,
            played=played,
            cost=slip.cost,
            spoils=date.fromisoformat(daily) if daily and is_shared else None,
            due=count,
            tally=tally,
        )

    def answer(self, answer_id: str, player: str, own: int | None, right: bool) -> TallyView:
        self._tally(player)
        note_answer(self._database, answer_id, player, own, right, self._clock())
        return self._tally(player)

    def _tally(self, player: str) -> TallyView:
        with self._database.reading() as sql:
            if find_player(sql, player) is None:
                raise NoSuchPlayerError(player)
            return TallyView(**tally_of(sql, player)._asdict())
