"""Positions, and the coach's advice on them, as clients see them."""

from datetime import date
from typing import TYPE_CHECKING

from pydantic import BaseModel, Field

from fivedice.app.play.game_view import GameView
from fivedice.app.wording import Text
from fivedice.rules import Keep, Score
from fivedice.rules.pad.dice import Dice, places_of

if TYPE_CHECKING:
    from fivedice.coach import Hint


class PositionView(BaseModel):
    rules: str
    card: str = Field(description="In the notation.")
    boxes: dict[str, int]
    upper_subtotal: int
    dice: list[int]
    rolls_left: int
    choices: dict[str, int]
    pays: dict[str, int] = Field(description="In each box on an empty card, whatever their order.")
    yahtzee_bonus: int = Field(description="What these dice earn on top of their box.")
    joker: Text | None = Field(description="The ruling, when the dice are a Joker.")
    joker_steps: list[Text] = Field(description="For five alike, the Joker rule on this card.")


class PuzzleView(PositionView):
    """A costly decision from a reviewed game."""

    played: Text
    cost: float


class AimsView(BaseModel):
    aims: dict[str, int]
    how: Text


class OptionView(BaseModel):
    move: str
    words: Text
    expected: float = Field(description="The expected final total.")
    cost: float = Field(description="The expected points lost against the best move.")
    hold: list[int] | None = Field(description="For a keep, the places of its dice.")
    box: str | None
    chance: float | None = Field(description="Of the target, or of winning, where there is one.")


class HintView(BaseModel):
    reason: Text
    why: Text = Field(description="The reason, without the best move at its start.")
    plain: Text = Field(description="The best move in one sentence, for a beginner.")
    options: list[OptionView] = Field(description="Every legal move, best first.")
    to_win: Text | None = Field(description="In a game: that another move wins more often.")
    exact: bool | None = Field(description="Whether the options' chances are exact.")
    why_not: Text | None = Field(default=None, description="What the `played` move gives up.")


class OutlookView(BaseModel):
    expected: float
    stdev: float
    median: int
    win: float
    at_least: float | None = Field(description="The chance of the target, if there is one.")
    chances: list[float] = Field(description="By final total, from 0 up.")


class OutlooksView(BaseModel):
    players: list[OutlookView]


class WinChancesView(BaseModel):
    version: int
    chances: list[float | None] = Field(description="By seat, and null for those who have left.")
    decided: bool = Field(description="Whether no dice and no choices can change who wins.")


class CoachedView(BaseModel):
    view: GameView
    hint: HintView | None = Field(
        default=None, description="Null when the tutor has nothing to say."
    )
    cost: float | None = Field(default=None, description="What the `about_to` move would cost.")


def hint_view(hint: "Hint", dice: Dice, held: tuple[int, ...] = ()) -> HintView:
    options = [
        OptionView(
            move=str(option.move),
            words=option.words,
            expected=option.expected,
            cost=option.cost,
            chance=option.chance,
            hold=[*places_of(option.move.faces, dice, held)]
            if isinstance(option.move, Keep)
            else None,
            box=option.move.box if isinstance(option.move, Score) else None,
        )
        for option in hint.options
    ]
    return HintView(
        reason=hint.reason,
        why=hint.why,
        plain=hint.plain or hint.options[0].words,
        options=options,
        to_win=hint.to_win,
        exact=hint.exact,
    )


class TakeawayView(BaseModel):
    words: Text
    round: int | None = Field(description="That of the one thing to change.")


class TakeawaysView(BaseModel):
    players: list[TakeawayView | None]


class TallyView(BaseModel):
    right: int
    tried: int


class ExerciseView(BaseModel):
    position: PositionView
    own: int | None = Field(
        default=None, description="The id of the player's own decision, if it is one."
    )
    played: Text | None = Field(default=None, description="The move that they made in the game.")
    cost: float | None = None
    spoils: date | None = Field(
        default=None, description="The day whose dice these are, if others here may yet play it."
    )
    due: int = Field(default=0, description="How many of the player's own are due, with this one.")
    tally: TallyView
