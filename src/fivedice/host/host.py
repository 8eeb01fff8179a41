"""The one path that every move takes."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache

from fivedice.bots.levels import level_named
from fivedice.host.access import OWNER, Visitor
from fivedice.host.actions import Action, Throw, check_version, seat_of
from fivedice.host.ids import typable
from fivedice.host.watchers import Watchers
from fivedice.rules import Cup, Game, RuleError, RuleSet
from fivedice.rules.audit import LoggedRoll, rolls_in
from fivedice.rules.facts import Scored
from fivedice.solver import Odds, Solver
from fivedice.store.database import Database
from fivedice.store.games import Games, SavedGame
from fivedice.store.keys import Keys

_ID_LENGTH = 10


@cache
def _load_once(rules: RuleSet) -> Odds:
    return Odds(Solver.load(rules))


class Host:
    def __init__(
        self, database: Database, odds_for: Callable[[RuleSet], Odds] = _load_once
    ) -> None:
        self.database = database
        self.odds_for = odds_for
        self.watchers = Watchers()
        self._games = Games(database)

    def start(self, game: Game, cup: Cup | None = None) -> SavedGame:
        for seat in game.seats:
            if seat.player.bot is not None:
                level_named(seat.player.bot)
        game_id = typable(_ID_LENGTH)
        self._games.add(game_id, game, cup or Cup(secrets.token_hex(32)))
        return self.load(game_id)

    def load(self, game_id: str) -> SavedGame:
        return self._games.load(game_id)

    @contextmanager
    def changing(self, game_id: str) -> Iterator[SavedGame]:
        """The game, which nobody else can change meanwhile. Watchers hear only after the commit."""
        with self.database.writing():
            yield self.load(game_id)
        self.watchers.nudge(game_id)

    def move(
        self,
        game_id: str,
        action: Action,
        version: int,
        move_id: str | None = None,
        *,
        visitor: Visitor = OWNER,
        by_bot: bool = False,
    ) -> SavedGame:
        with self.database.writing():
            saved = self.load(game_id)
            game = saved.game
            # Before the seat is checked: by the time of a retry, it may be someone else's turn.
            if move_id is not None and self._games.has_move(game_id, move_id):
                return saved
            if isinstance(action, Scored) and action.seat is None and 0 <= version < game.version:
                # It means the seat whose turn the sender saw, which may no longer be the turn.
                action = replace(action, seat=self._games.as_of(game_id, version).turn)
            if isinstance(action, Throw) and version != game.version:
                # It was meant for an earlier turn, so it is no move for another's seat.
                visitor.check_playing(saved)
            else:
                visitor.check_move(saved, action)
            check_version(game, action, version)
            number = seat_of(game, action)
            # The rules let a bot's seat roll and score. Only the host may do it.
            if isinstance(action, Throw | Scored) and number in game.due and not by_bot:
                game.seats[number].check_person()
            fact = game.throw(saved.cup, action.hold) if isinstance(action, Throw) else action
            after = game.apply(fact)
            self._games.append(game_id, fact, after, move_id)
        moved = replace(saved, game=after)
        self.watchers.nudge(game_id, moved)
        return moved

    def rematch(self, game_id: str) -> SavedGame:
        """A new game for those who stayed, on the same devices, or the one that is under way."""
        keys = Keys(self.database)
        with self.changing(game_id) as saved:
            old = saved.game
            if not old.finished:
                raise RuleError("game_not_over", "Finish or abandon this game before a rematch.")
            if saved.rematch and not (running := self.load(saved.rematch)).game.finished:
                return running
            players = [old.seats[number].player for number in old.playing]
            new_id = self.start(Game.start(players, old.dice_kind, old.rules, old.coach)).id
            keys.admit_all(game_id, new_id)
            for new_number, number in enumerate(old.playing):
                keys.set_holder(new_id, new_number, saved.holders[number])
            self._games.link_rematch(game_id, new_id)
        return self.load(new_id)

    def rolls(self, game_id: str) -> tuple[SavedGame, list[LoggedRoll]]:
        """Every roll of a game whose seed is out, for checking."""
        saved = self.load(game_id)
        if not saved.game.virtual:
            raise RuleError("real_dice", "This game has real dice, so there is no seed to check.")
        if saved.revealed_seed is None:
            raise RuleError(
                "game_not_over", "The seed stays secret until the game ends. Check then."
            )
        return saved, list(rolls_in(self._games.as_of(game_id, 0), self._games.facts(game_id)))

    def delete(self, game_id: str) -> None:
        self._games.delete(game_id)
        self.watchers.nudge_all()  # It may have been another game's rematch.
