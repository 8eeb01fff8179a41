"""The one path that every move takes."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache

from fivedice.bots.levels import level_named
from fivedice.host.watchers import Watchers
from fivedice.rules import Cup, FivediceError, Game, RuleError, RuleSet
from fivedice.rules.facts import Abandoned, Corrected, Entered, Hinted, Left, Scored, Shown, Undone
from fivedice.solver import Solver
from fivedice.store.database import Database
from fivedice.store.games import Games, SavedGame

# No letters that are mistaken for digits, since people type ids into the terminal.
_ID_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"
_ID_LENGTH = 10
_load_once = cache(Solver.load)


@dataclass(frozen=True)
class Throw:
    """A request to roll. Only the host's cup turns it into faces."""

    hold: tuple[int, ...] = ()


Action = Throw | Shown | Scored | Entered | Undone | Corrected | Hinted | Left | Abandoned


class StaleMoveError(FivediceError):
    def __init__(self) -> None:
        super().__init__("stale_version", "The game has moved on. Have a look, then try again.")


class Host:
    def __init__(
        self, database: Database, solver_for: Callable[[RuleSet], Solver] = _load_once
    ) -> None:
        self.database = database
        self.solver_for = solver_for
        self.watchers = Watchers()
        self._games = Games(database)

    def start(self, game: Game, cup: Cup | None = None) -> SavedGame:
        for seat in game.seats:
            if seat.player.bot is not None:
                level_named(seat.player.bot)
        game_id = "".join(secrets.choice(_ID_LETTERS) for _ in range(_ID_LENGTH))
        self._games.add(game_id, game, cup or Cup(secrets.token_hex(32)))
        return self.load(game_id)

    def load(self, game_id: str) -> SavedGame:
        return self._games.load(game_id)

    def move(
        self,
        game_id: str,
        action: Action,
        version: int,
        move_id: str | None = None,
        by_bot: bool = False,
    ) -> SavedGame:
        """Answer a repeated id, check the version, apply, commit, and only then publish."""
        with self.database.writing():
            saved = self.load(game_id)
            if move_id is not None and self._games.has_move(game_id, move_id):
                return saved
            if (
                isinstance(action, Scored)
                and action.seat is None
                and 0 <= version < saved.game.version
            ):
                # It means the seat whose turn the sender saw, which may no longer be the turn.
                action = replace(action, seat=self._games.as_of(game_id, version).turn)
            if is_stale(saved.game, action, version):
                raise StaleMoveError
            if not by_bot:
                _check_not_for_a_bot(saved.game, action)
            fact = saved.game.throw(saved.cup, action.hold) if isinstance(action, Throw) else action
            after = saved.game.apply(fact)
            self._games.append(game_id, fact, after, move_id)
        self.watchers.nudge(game_id)
        return replace(saved, game=after)

    def rematch(self, game_id: str) -> SavedGame:
        """A new game for those who stayed. Asking again while it runs gives the same one."""
        with self.database.writing():
            saved = self.load(game_id)
            old = saved.game
            if not old.finished:
                raise RuleError("game_not_over", "Finish or abandon this game before a rematch.")
            if saved.rematch and not (running := self.load(saved.rematch)).game.finished:
                return running
            players = [old.seats[number].player for number in old.playing]
            rematch = self.start(Game.start(players, old.dice_kind, old.rules, old.coach))
            self._games.link_rematch(game_id, rematch.id)
        self.watchers.nudge(game_id)
        return rematch

    def delete(self, game_id: str) -> None:
        self._games.delete(game_id)
        self.watchers.nudge(game_id)


def is_stale(game: Game, action: Action, version: int) -> bool:
    """At a real table people write on their own cards at once, so only those cards count."""
    if game.virtual or isinstance(action, Throw | Abandoned) or action.seat is None:
        return version != game.version
    touched = (action.seat, action.to_seat) if isinstance(action, Corrected) else (action.seat,)
    return version > game.version or any(
        seat.version > version for number, seat in enumerate(game.seats) if number in touched
    )


def _check_not_for_a_bot(game: Game, action: Action) -> None:
    """The rules let a bot's seat roll and score. Only the host may do it."""
    if isinstance(action, Throw | Scored):
        named = action.seat if isinstance(action, Scored) else None
        seat = game.turn if named is None else named
        if seat in game.due and seat is not None:
            game.seats[seat].check_person()
