"""A limit on a game's moves, since every one is kept, and replayed when the game is opened.

It is no rule of the game, so a stored game of any length still opens.
"""

from fivedice.host.access import Visitor
from fivedice.host.actions import Action
from fivedice.rules import FivediceError, Game
from fivedice.rules.play.facts import Corrected, Erased, Hinted, Shown, Undone
from fivedice.rules.play.seat import seat_at
from fivedice.rules.text.messages import Message

# Ten players who show every roll of Yatzy, and ask for a hint on each, make 1,050 moves.
MOST_MOVES = 4000
# Lower, so that whoever runs the game can still mend what a guest has done.
MOST_MOVES_FOR_GUESTS = 3000


def check_move_limit(game: Game, action: Action, visitor: Visitor) -> None:
    """Past the limit, only moves that bring the end nearer are made."""
    most = MOST_MOVES if visitor.in_charge else MOST_MOVES_FOR_GUESTS
    if game.version >= most and _can_be_repeated(game, action):
        message = Message(
            "This game has had %(most)s moves, so nothing more can be taken back or corrected. "
            "It can still be played to its end.",
            most=most,
        )
        raise FivediceError("too_many_moves", message)


def _can_be_repeated(game: Game, action: Action) -> bool:
    if isinstance(action, Shown):
        return not action.dice or action.rolls_left >= seat_at(game.seats, action.seat).rolls_left
    if isinstance(action, Hinted):
        return any(roll.hinted for roll in seat_at(game.seats, action.seat).rolls[-1:])
    return isinstance(action, Undone | Erased | Corrected)
