"""The least to aim for in each box of the beginner's card."""

from math import ceil

from fivedice.rules import Box, RuleSet
from fivedice.rules.text.messages import Message
from fivedice.solver.best_play import BestPlay

_SHARE = 0.75


def how_aims_are_set(rules: RuleSet) -> Message:
    if rules.upper_bonus:
        return Message(
            "The upper aims are just enough for the bonus. The lower aims come from perfect play: "
            "when it scores in a box, it gets at least that much three times out of four."
        )
    return Message(
        "The aims come from perfect play: when it scores in a box, it gets at least that much "
        "three times out of four."
    )


def aims(rules: RuleSet, best_play: BestPlay) -> dict[str, int]:
    def aim(box: Box) -> int:
        if box.face and rules.upper_bonus:
            return ceil(rules.dice_of_each) * box.face
        often = _SHARE * best_play.reaches(box, 1)
        return max(points for points in box.values if best_play.reaches(box, points) >= often)

    return {box.id: aim(box) for box in rules.boxes}
