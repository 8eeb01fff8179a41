"""The one path that every move takes."""

import secrets
from dataclasses import dataclass, replace

from fivedice.host.watchers import Watchers
from fivedice.rules import Cup, FivediceError, Game, RuleError
from fivedice.rules.facts import Abandoned, Corrected, Entered, Left, Scored, Shown, Undone
from fivedice.store.database import Database
from fivedice.store.games import Games, SavedGame

# No letters that are mistaken for digits, since people type ids into the terminal.
_ID_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"
_ID_LENGTH = 10


@dataclass(frozen=True)
class Throw:
    """A request to roll. Only the host's cup turns it into faces."""

    hold: tuple[int, ...] = ()


Action = Throw | Shown | Scored | Entered | Undone | Corrected | Left | Abandoned


class StaleMoveError(FivediceError):
    def __init__(self) -> None:
        super().__init__("stale_version", "The game has moved on. Have a look, then try again.")


class Host:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.watchers = Watchers()
        self._games = Games(database)

    def start(self, game: Game) -> SavedGame:
        game_id = "".join(secrets.choice(_ID_LETTERS) for _ in range(_ID_LENGTH))
        self._games.add(game_id, game, Cup(secrets.token_hex(32)))
        return self.load(game_id)

    def load(self, game_id: str) -> SavedGame:
        return self._games.load(game_id)

    def move(
        self, game_id: str, action: Action, version: int, move_id: str | None = None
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
            if _is_stale(saved.game, action, version):
                raise StaleMoveError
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
            rematch = self.start(Game.start(players, old.dice_kind, old.rules))
            self._games.link_rematch(game_id, rematch.id)
        self.watchers.nudge(game_id)
        return rematch

    def delete(self, game_id: str) -> None:
        self._games.delete(game_id)
        self.watchers.nudge(game_id)


def _is_stale(game: Game, action: Action, version: int) -> bool:
    """At a real table people write on their own cards at once, so only those cards count."""
    if game.virtual or isinstance(action, Throw | Abandoned) or action.seat is None:
        return version != game.version
    touched = (action.seat, action.to_seat) if isinstance(action, Corrected) else (action.seat,)
    return version > game.version or any(
        seat.version > version for number, seat in enumerate(game.seats) if number in touched
    )
