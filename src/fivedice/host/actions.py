"""What can be asked of the host, and when it is asked too late."""

from collections.abc import Collection
from dataclasses import dataclass

from fivedice.rules import FivediceError, Game
from fivedice.rules.play.facts import (
    Abandoned,
    Added,
    Corrected,
    Entered,
    Erased,
    Hinted,
    Left,
    Mending,
    Restored,
    Scored,
    Shown,
)
from fivedice.rules.text.messages import Message


@dataclass(frozen=True)
class Throw:
    """A request to roll. Only the host's cup turns it into faces."""

    hold: tuple[int, ...] = ()


Action = Throw | Shown | Scored | Entered | Mending | Hinted | Added | Left | Abandoned


class StaleMoveError(FivediceError):
    def __init__(self) -> None:
        super().__init__(
            "stale_version", Message("The game has moved on. Have a look, then try again.")
        )


def seat_of(game: Game, action: Action) -> int | None:
    if isinstance(action, Added | Abandoned):
        return None
    return game.turn if isinstance(action, Throw) or action.seat is None else action.seat


def check_version(game: Game, action: Action, version: int, own: Collection[int] = ()) -> None:
    """Refuses a move if what it touches has changed since `version`.

    `own` has the versions that the sender's earlier moves made, which are no news to the sender.
    """
    changes = _changes_that_matter(game, action, version)
    if not 0 <= version <= game.version or any(n > version and n not in own for n in changes):
        raise StaleMoveError


def _changes_that_matter(game: Game, action: Action, version: int) -> Collection[int]:
    """At a real table people write on their own cards at once, so only those cards count.

    The same goes for an undo that names its entry, since it cannot hit another one. A new
    seat touches no card at all.
    """
    if isinstance(action, Added):
        return ()
    if not isinstance(action, Throw | Abandoned) and action.seat is not None:
        touched = (action.seat, action.to_seat if isinstance(action, Corrected) else None)
        if not game.virtual or isinstance(action, Erased | Restored):
            return [seat.version for number, seat in enumerate(game.seats) if number in touched]
    return range(version + 1, game.version + 1)
