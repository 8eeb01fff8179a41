"""What can be asked of the host, and when it is asked too late."""

from dataclasses import dataclass

from fivedice.rules import FivediceError, Game
from fivedice.rules.facts import Abandoned, Corrected, Entered, Hinted, Left, Scored, Shown, Undone


@dataclass(frozen=True)
class Throw:
    """A request to roll. Only the host's cup turns it into faces."""

    hold: tuple[int, ...] = ()


Action = Throw | Shown | Scored | Entered | Undone | Corrected | Hinted | Left | Abandoned


class StaleMoveError(FivediceError):
    def __init__(self) -> None:
        super().__init__("stale_version", "The game has moved on. Have a look, then try again.")


def seat_of(game: Game, action: Action) -> int | None:
    if isinstance(action, Abandoned):
        return None
    return game.turn if isinstance(action, Throw) or action.seat is None else action.seat


def check_version(game: Game, action: Action, version: int) -> None:
    """At a real table people write on their own cards at once, so only those cards count."""
    if game.virtual or isinstance(action, Throw | Abandoned) or action.seat is None:
        stale = version != game.version
    else:
        touched = (action.seat, action.to_seat if isinstance(action, Corrected) else None)
        changes = (seat.version for number, seat in enumerate(game.seats) if number in touched)
        stale = not max(changes, default=0) <= version <= game.version
    if stale:
        raise StaleMoveError
