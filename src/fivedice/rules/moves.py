"""The two decisions of a turn, and how they are written."""

from dataclasses import dataclass

from fivedice.rules.errors import NotationError, RuleError
from fivedice.rules.pad.boxes import as_text
from fivedice.rules.pad.catalogue import YAHTZEE, rule_set
from fivedice.rules.pad.dice import Dice, parse_faces, write_dice
from fivedice.rules.pad.rule_set import RuleSet
from fivedice.rules.text.messages import Message
from fivedice.rules.text.words import in_letters, one_of, quoted


@dataclass(frozen=True)
class Keep:
    """Keep these faces and roll the other dice."""

    faces: Dice = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "faces", tuple(sorted(parse_faces(self.faces))))

    def __str__(self) -> str:
        return f"keep {write_dice(self.faces) or '-'}"


@dataclass(frozen=True)
class Score:
    """End the turn in this box."""

    box: str

    def __post_init__(self) -> None:
        object.__setattr__(self, "box", as_text(self.box))

    def __str__(self) -> str:
        return f"score {self.box}"


Move = Keep | Score


def parse_move(text: str, rules: str | RuleSet = YAHTZEE) -> Move:
    """Read "keep 222", "keep -" or "score twos"."""
    match str(text).casefold().split(maxsplit=1):
        case ["keep", faces]:
            keep = Keep(parse_faces(faces))
            check_something_to_roll(len(keep.faces), rule_set(rules))
            return keep
        case ["score", box]:
            return Score(rule_set(rules).box(box).id)
    raise NotationError(
        "bad_move",
        Message(
            "Cannot read %(given)s as a move. Write %(notation)s.",
            given=quoted(text),
            notation=one_of(["keep 222", "keep -", "score twos"]),
        ),
    )


def check_something_to_roll(kept: int, rules: RuleSet) -> None:
    if kept >= rules.dice:
        raise RuleError(
            "nothing_to_roll",
            Message(
                "Keeping all %(all)s leaves nothing to roll. Choose a box instead.",
                all=in_letters(rules.dice),
            ),
        )
