"""The bodies that clients send. The rules judge their values; this only checks their shape."""

from datetime import date
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, Strict, model_validator

from fivedice.host.actions import Action, Throw
from fivedice.rules import Game, Player
from fivedice.rules.pad.dice import Dice, parse_faces
from fivedice.rules.play.facts import (
    Abandoned,
    Added,
    Corrected,
    Entered,
    Erased,
    Left,
    Restored,
    Scored,
    Shown,
    Undone,
)

DiceField = list[int] | str
ClientId = Annotated[str, Field(min_length=1, max_length=200)]


# JSON has no dates, so one comes as text.
Day = Annotated[date, Strict(False)]


class Body(BaseModel):
    # A field that is ignored, such as dice sent with a roll, would mislead the sender.
    model_config = ConfigDict(extra="forbid", strict=True)


class NewPlayer(Body):
    name: str
    bot: str | None = None


class WhoIsWho(Body):
    same: dict[str, str] = Field(
        default={}, description="For a name in a link, the player here who is meant."
    )


class NewGame(WhoIsWho):
    id: ClientId | None = Field(None, description="Made by the client, once per game to start.")
    players: list[NewPlayer]
    dice: Literal["virtual", "real"] = "virtual"
    rules: str = "yahtzee"
    coach: str = Field(default="hints", description="off, hints (on request) or tutor.")
    daily: Day | None = Field(None, description="Starts that day's game for the one player.")
    today: Day | None = Field(None, description="With `daily`, the date where the player is.")
    challenge: str | None = Field(None, description="A link, whose dice the one player gets.")

    @model_validator(mode="after")
    def _check_challenge(self) -> Self:
        coach = self.coach if "coach" in self.model_fields_set else "off"
        table = (self.dice, coach, self.daily, [player.bot for player in self.players])
        if self.challenge is not None and table != ("virtual", "off", None, [None]):
            raise ValueError("A challenge has one person, virtual dice and no coach.")
        return self

    @model_validator(mode="after")
    def _check_daily(self) -> Self:
        coach = self.coach if "coach" in self.model_fields_set else "off"
        table = (self.dice, self.rules, coach, [player.bot for player in self.players])
        if self.daily and table != ("virtual", "yahtzee", "off", [None]):
            raise ValueError(
                "A daily game has one person, virtual dice, the official rules and no coach."
            )
        return self

    def game(self) -> Game:
        players = [Player(player.name, player.bot) for player in self.players]
        return Game.start(players, self.dice, self.rules, self.coach)


class Rematch(Body):
    rotate: bool = Field(default=False, description="Move the first player to the end.")
    players: list[NewPlayer] | None = Field(None, description="Without it, those who stayed.")

    def lineup(self) -> list[Player] | None:
        return None if self.players is None else [Player(p.name, p.bot) for p in self.players]


class HintRequest(Body):
    id: ClientId | None = Field(None, description="Made by the client, once per question.")
    seat: int
    version: int
    about_to: str | None = Field(
        default=None,
        description="A move, such as `keep 222`. Only a tutor answers, if it is costly.",
    )


class MoveBody(Body):
    id: ClientId = Field(description="Made by the client, once per move.")
    version: int = Field(description="The version of the view that the move was chosen on.")
    after: list[ClientId] = Field(
        default=[],
        max_length=100,
        description="The client's own earlier moves that this view did not show yet.",
    )


class RollMove(MoveBody):
    type: Literal["roll"]
    hold: list[int] | None = Field(None, description="The places, 0 to 4, of the dice to keep.")

    def action(self) -> Action:
        return Throw(tuple(self.hold or ()))


class ScoreMove(MoveBody):
    type: Literal["score"]
    box: str
    seat: int | None = None

    def action(self) -> Action:
        return Scored(self.box, self.seat)


class ShowMove(MoveBody):
    type: Literal["show"]
    seat: int
    dice: DiceField
    rolls_left: int = 0

    def action(self) -> Action:
        return Shown(self.seat, parse_faces(self.dice), self.rolls_left)


class EntryBody(MoveBody):
    seat: int
    box: str
    points: int | None = None
    dice: DiceField | None = None

    @property
    def faces(self) -> Dice | None:
        return None if self.dice is None else parse_faces(self.dice)


class EnterMove(EntryBody):
    type: Literal["enter"]

    def action(self) -> Action:
        return Entered(self.seat, self.box, self.points, self.faces)


class CorrectMove(EntryBody):
    type: Literal["correct"]
    to_seat: int | None = None
    to_box: str | None = None

    def action(self) -> Action:
        return Corrected(self.seat, self.box, self.to_seat, self.to_box, self.points, self.faces)


class UndoMove(MoveBody):
    type: Literal["undo"]
    seat: int
    box: str | None = Field(None, description="Without it, the entry of the seat's last round.")

    def action(self) -> Action:
        return Undone(self.seat) if self.box is None else Erased(self.seat, self.box)


class RedoMove(MoveBody):
    type: Literal["redo"]
    seat: int
    box: str | None = Field(None, description="With it, no other box's entry is put back.")

    def action(self) -> Action:
        return Restored(self.seat, self.box)


class AddMove(MoveBody):
    type: Literal["add"]
    name: str
    bot: str | None = None

    def action(self) -> Action:
        return Added(self.name, self.bot)


class LeaveMove(MoveBody):
    type: Literal["leave"]
    seat: int

    def action(self) -> Action:
        return Left(self.seat)


class AbandonMove(MoveBody):
    type: Literal["abandon"]

    def action(self) -> Action:
        return Abandoned()


AnyMove = Annotated[
    RollMove
    | ScoreMove
    | ShowMove
    | EnterMove
    | CorrectMove
    | UndoMove
    | RedoMove
    | AddMove
    | LeaveMove
    | AbandonMove,
    Field(discriminator="type"),
]
