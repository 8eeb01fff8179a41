"""The coach's advice as clients see it."""

from pydantic import BaseModel, Field

from fivedice.coach import Hint
from fivedice.rules import Keep, Score
from fivedice.rules.dice import Dice, places_of
from fivedice.web.views import GameView


class OptionView(BaseModel):
    move: str
    words: str
    expected: float = Field(description="The expected final total.")
    cost: float = Field(description="The expected points lost against the best move.")
    hold: list[int] | None = Field(description="For a keep, the places of its dice.")
    box: str | None


class HintView(BaseModel):
    reason: str
    options: list[OptionView] = Field(description="Every legal move, best first.")


class CoachedView(BaseModel):
    view: GameView
    hint: HintView | None = Field(
        default=None, description="Null when the tutor has nothing to say."
    )
    cost: float | None = Field(default=None, description="What the `about_to` move would cost.")


def hint_view(hint: Hint, dice: Dice, held: tuple[int, ...] = ()) -> HintView:
    options = [
        OptionView(
            move=str(option.move),
            words=option.words,
            expected=option.expected,
            cost=option.cost,
            hold=[*places_of(option.move.faces, dice, held)]
            if isinstance(option.move, Keep)
            else None,
            box=option.move.box if isinstance(option.move, Score) else None,
        )
        for option in hint.options
    ]
    return HintView(reason=hint.reason, options=options)
