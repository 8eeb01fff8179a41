"""Positions, and the coach's advice on them, as clients see them."""

from pydantic import BaseModel, Field

from fivedice.app.views import GameView
from fivedice.coach import Hint
from fivedice.coach.jokers import joker_steps
from fivedice.coach.outlook import Outlook
from fivedice.rules import Keep, Score
from fivedice.rules.dice import Dice, places_of
from fivedice.rules.position import Position


class PositionView(BaseModel):
    rules: str
    card: str = Field(description="In the notation.")
    boxes: dict[str, int]
    upper_subtotal: int
    dice: list[int]
    rolls_left: int
    choices: dict[str, int]
    yahtzee_bonus: int = Field(description="What these dice earn on top of their box.")
    joker: str | None = Field(description="The ruling, when the dice are a Joker.")
    joker_steps: list[str] = Field(description="For five alike, the Joker rule on this card.")


class AimsView(BaseModel):
    aims: dict[str, int]
    how: str


class OptionView(BaseModel):
    move: str
    words: str
    expected: float = Field(description="The expected final total.")
    cost: float = Field(description="The expected points lost against the best move.")
    hold: list[int] | None = Field(description="For a keep, the places of its dice.")
    box: str | None
    chance: float | None = Field(description="Of the target, or of winning, where there is one.")


class HintView(BaseModel):
    reason: str
    options: list[OptionView] = Field(description="Every legal move, best first.")
    to_win: str | None = Field(description="In a game: that another move wins more often.")
    exact: bool | None = Field(description="Whether the options' chances are exact.")


class OutlooksView(BaseModel):
    players: list[Outlook]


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


def position_view(position: Position) -> PositionView:
    card, dice = position.card, position.dice
    ruling = card.joker(dice)
    return PositionView(
        rules=card.rules.id,
        card=str(card),
        boxes=card.boxes,
        upper_subtotal=card.upper_subtotal,
        dice=list(dice),
        rolls_left=position.rolls_left,
        choices=card.choices(dice),
        yahtzee_bonus=card.bonus_for(dice),
        joker=ruling.reason if ruling else None,
        joker_steps=joker_steps(card, dice),
    )


def hint_view(hint: Hint, dice: Dice, held: tuple[int, ...] = ()) -> HintView:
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
    return HintView(reason=hint.reason, options=options, to_win=hint.to_win, exact=hint.exact)
