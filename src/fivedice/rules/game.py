"""A whole game as an immutable value: where it stands, and the moves that lead on."""

from collections.abc import Iterable
from dataclasses import dataclass

from fivedice.rules.card import Card
from fivedice.rules.cup import Cup
from fivedice.rules.dice import Dice, DiceLike, parse_dice, parse_faces, places_of
from fivedice.rules.errors import RuleError
from fivedice.rules.facts import (
    Abandoned,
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
from fivedice.rules.fold import advance
from fivedice.rules.messages import Message
from fivedice.rules.names import name_key
from fivedice.rules.rulesets import YAHTZEE, RuleSet, rule_set
from fivedice.rules.seat import Player, Seat
from fivedice.rules.state import GameState
from fivedice.rules.words import one_of, quoted

MOST_PLAYERS = 10
COACH_SETTINGS = ("off", "hints", "tutor")
DICE_KINDS = ("real", "virtual")


@dataclass(frozen=True)
class Game(GameState):
    """Every move returns a new game, or raises a refusal and changes nothing."""

    @classmethod
    def start(
        cls,
        players: Iterable[str | Player],
        dice: str = "virtual",
        rules: str | RuleSet = YAHTZEE,
        coach: str = "hints",
    ) -> "Game":
        if coach not in COACH_SETTINGS:
            raise RuleError(
                "unknown_coach",
                Message(
                    "The coach is %(ids)s, not %(given)s.",
                    ids=one_of(COACH_SETTINGS),
                    given=quoted(coach),
                ),
            )
        if dice not in DICE_KINDS:
            raise RuleError(
                "unknown_dice",
                Message(
                    "Dice are %(ids)s, not %(given)s.", ids=one_of(DICE_KINDS), given=quoted(dice)
                ),
            )
        given = [players] if isinstance(players, str) else players
        seated = [player if isinstance(player, Player) else Player(player) for player in given]
        _check_players(seated)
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
        faces = list(cup.throw(number, len(seat.entries) + 1, len(seat.rolls) + 1))
        for place, face in enumerate(seat.dice):
            if place in held:
                faces[place] = face
        return Rolled(tuple(faces), held)

    def roll(self, cup: Cup, keep: DiceLike = ()) -> "Game":
        """Roll virtual dice, keeping the given faces."""
        return self.apply(self.throw(cup, places_of(parse_faces(keep), self.dice)))

    def score(self, box: str) -> "Game":
        """Fill a box with the dice on the table."""
        return self.apply(Scored(box))

    def show(self, seat: int, dice: DiceLike, rolls_left: int = 0) -> "Game":
        """Say which real dice lie on the table."""
        return self.apply(Shown(seat, parse_faces(dice), rolls_left))

    def enter(
        self, seat: int, box: str, points: int | None = None, dice: DiceLike | None = None
    ) -> "Game":
        """Write down a real-dice turn by its points or by its dice."""
        return self.apply(Entered(seat, box, points, _optional(dice)))

    def undo(self, seat: int, box: str | None = None) -> "Game":
        """Take back the entry in this box, or else the one of the seat's last round."""
        return self.apply(Undone(seat) if box is None else Erased(seat, box))

    def redo(self, seat: int) -> "Game":
        """Put back the entry that was last taken back from this seat's card."""
        return self.apply(Restored(seat))

    def correct(
        self,
        seat: int,
        box: str,
        *,
        to_seat: int | None = None,
        to_box: str | None = None,
        points: int | None = None,
        dice: DiceLike | None = None,
    ) -> "Game":
        """Mend the entry in a filled box of a real-dice game."""
        return self.apply(Corrected(seat, box, to_seat, to_box, points, _optional(dice)))

    def leave(self, seat: int) -> "Game":
        return self.apply(Left(seat))

    def abandon(self) -> "Game":
        return self.apply(Abandoned())


def _optional(dice: DiceLike | None) -> Dice | None:
    return None if dice is None else parse_dice(dice)


def _check_players(players: list[Player]) -> None:
    if not 1 <= len(players) <= MOST_PLAYERS:
        raise RuleError(
            "player_count",
            Message(
                "A game takes 1 to %(most)s players, not %(number)s.",
                most=MOST_PLAYERS,
                number=len(players),
            ),
        )
    keys = [name_key(player.name) for player in players]
    for key, player in zip(keys, players, strict=True):
        if keys.count(key) > 1:
            raise RuleError(
                "duplicate_name",
                Message(
                    "Two players are called %(name)s. Add an initial to tell them apart.",
                    name=player.name,
                ),
            )
