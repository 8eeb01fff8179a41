"""The least to aim for in each box of the beginner's card."""

from fivedice.rules import Box, RuleSet
from fivedice.rules.card import PAR_DICE
from fivedice.solver.best_play import BestPlay

_SHARE = 0.75
HOW = (
    "Three of each face earns the upper bonus. In a lower box, best play gets at least the aim in "
    "three out of four games in which it scores there."
)


def aims(rules: RuleSet, best_play: BestPlay) -> dict[str, int]:
    def aim(box: Box) -> int:
        if box.face:
            return PAR_DICE * box.face
        often = _SHARE * best_play.reaches(box, 1)
        return max(points for points in box.values if best_play.reaches(box, points) >= often)

    return {box.id: aim(box) for box in rules.boxes}
