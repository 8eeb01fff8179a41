"""A whole game as an immutable value: where it stands, and the moves that lead on."""

from collections.abc import Iterable
from dataclasses import dataclass

from fivedice.rules.errors import RuleError
from fivedice.rules.pad.boxes import BoxLike, as_text
from fivedice.rules.pad.card import Card
from fivedice.rules.pad.catalogue import YAHTZEE, rule_set
from fivedice.rules.pad.dice import (
    Dice,
    DiceLike,
    check_rolls_left,
    parse_faces,
    places_of,
)
from fivedice.rules.pad.rule_set import RuleSet
from fivedice.rules.play.cup import Cup
from fivedice.rules.play.facts import (
    Abandoned,
    Added,
    Corrected,
    Entered,
    Erased,
    Fact,
    Left,
    Restored,
    Rolled,
    Scored,
    Shown,
    Undone,
)
from fivedice.rules.play.fold import advance
from fivedice.rules.play.lineup import MOST_PLAYERS as MOST_PLAYERS
from fivedice.rules.play.lineup import check_players
from fivedice.rules.play.seat import Player, Seat, seat_number
from fivedice.rules.play.state import GameState
from fivedice.rules.text.messages import Message
from fivedice.rules.text.words import one_of, quoted

COACH_SETTINGS = ("off", "hints", "tutor")
DICE_KINDS = ("real", "virtual")


@dataclass(frozen=True)
class Game(GameState):
    """Every move returns a new game, or raises a refusal and changes nothing."""

    @classmethod
    def start(
        cls,
        players: str | Player | Iterable[str | Player],
        dice: str = "virtual",
        rules: str | RuleSet = YAHTZEE,
        coach: str = "hints",
    ) -> "Game":
        if str(coach) not in COACH_SETTINGS:
            raise RuleError(
                "unknown_coach",
                Message(
                    "The coach is %(ids)s, not %(given)s.",
                    ids=one_of(COACH_SETTINGS),
                    given=quoted(coach),
                ),
            )
        if str(dice) not in DICE_KINDS:
            raise RuleError(
                "unknown_dice",
                Message(
                    "Dice are %(ids)s, not %(given)s.", ids=one_of(DICE_KINDS), given=quoted(dice)
                ),
            )
        seated = _as_players(players)
        check_players(seated)
        card = Card(rule_set(rules))
        seats = tuple(Seat(player, card) for player in seated)
        return cls(card.rules, dice == "virtual", seats, coach)

    def apply(self, fact: Fact) -> "Game":
        return advance(self, fact)

    def throw(self, cup: Cup, hold: Iterable[int] = ()) -> Rolled:
        """What comes up when the cup rolls all but the held places."""
        held = tuple(sorted(hold))
        number = self.turn or 0  # After the end any faces will do: the fold refuses them.
        seat = self.seats[number]
        faces = list(cup.throw(number, len(seat.entries) + 1, len(seat.rolls) + 1, self.rules.dice))
        for place, face in enumerate(seat.dice):
            if place in held:
                faces[place] = face
        return Rolled(tuple(faces), held)

    def roll(self, cup: Cup, keep: DiceLike = ()) -> "Game":
        """Roll virtual dice, keeping the given faces."""
        if not isinstance(cup, Cup):
            raise RuleError(
                "unknown_dice",
                Message("Virtual dice are rolled with a Cup, not %(given)s.", given=quoted(cup)),
            )
        return self.apply(self.throw(cup, places_of(parse_faces(keep), self.dice)))

    def score(self, box: BoxLike) -> "Game":
        """Fill a box with the dice on the table."""
        return self.apply(Scored(as_text(box)))

    def show(self, seat: int, dice: DiceLike, rolls_left: int = 0) -> "Game":
        """Say which real dice lie on the table."""
        return self.apply(
            Shown(self._number(seat), parse_faces(dice), check_rolls_left(rolls_left))
        )

    def enter(
        self, seat: int, box: BoxLike, points: int | None = None, dice: DiceLike | None = None
    ) -> "Game":
        """Write down a real-dice turn by its points or by its dice."""
        return self.apply(Entered(self._number(seat), as_text(box), points, _optional(dice)))

    def undo(self, seat: int, box: BoxLike | None = None) -> "Game":
        """Take back the entry in this box, or else the one of the seat's last round."""
        seat = self._number(seat)
        return self.apply(Undone(seat) if box is None else Erased(seat, as_text(box)))

    def redo(self, seat: int) -> "Game":
        """Put back the entry that was last taken back from this seat's card."""
        return self.apply(Restored(self._number(seat)))

    def correct(
        self,
        seat: int,
        box: BoxLike,
        *,
        to_seat: int | None = None,
        to_box: BoxLike | None = None,
        points: int | None = None,
        dice: DiceLike | None = None,
    ) -> "Game":
        """Change the entry in a filled box of a real-dice game."""
        to_seat = None if to_seat is None else self._number(to_seat)
        to_box = None if to_box is None else as_text(to_box)
        return self.apply(
            Corrected(self._number(seat), as_text(box), to_seat, to_box, points, _optional(dice))
        )

    def add(self, player: str | Player) -> "Game":
        """Seat someone who was forgotten, after the others."""
        (seated,) = _as_players([player])
        return self.apply(Added(seated.name, seated.bot))

    def leave(self, seat: int) -> "Game":
        return self.apply(Left(self._number(seat)))

    def abandon(self) -> "Game":
        return self.apply(Abandoned())

    def _number(self, seat: int) -> int:
        return seat_number(self.seats, seat)


def _optional(dice: DiceLike | None) -> Dice | None:
    return None if dice is None else parse_faces(dice)


def _as_players(given: str | Player | Iterable[str | Player]) -> list[Player]:
    try:
        each = iter([given] if isinstance(given, str | Player) else given)
    except TypeError:
        raise RuleError(
            "bad_name",
            Message("Give the players as a list of names, not %(given)s.", given=quoted(given)),
        ) from None
    return [player if isinstance(player, Player) else Player(player) for player in each]
