"""The things that happen in a game. A game is a fold over a log of them.

Their names and fields are also the stored format: see docs/storage.md before changing one.
"""

from dataclasses import dataclass

from fivedice.rules.pad.dice import Dice
from fivedice.rules.text.names import clean_name


@dataclass(frozen=True)
class Rolled:
    """Virtual dice came up. `dice` has them all, and `held` the places that were not thrown."""

    dice: Dice
    held: tuple[int, ...] = ()


@dataclass(frozen=True)
class Shown:
    """Real dice lie on the table. No dice takes them away again."""

    seat: int
    dice: Dice
    rolls_left: int = 0


@dataclass(frozen=True)
class Scored:
    """The dice on the table filled a box. No seat means the one whose turn it is."""

    box: str
    seat: int | None = None


@dataclass(frozen=True)
class Entered:
    """A real-dice turn was written down, by its points or by its dice."""

    seat: int
    box: str
    points: int | None = None
    dice: Dice | None = None


@dataclass(frozen=True)
class Undone:
    """The entry of a seat's last round was taken back."""

    seat: int


@dataclass(frozen=True)
class Erased:
    """The entry in this box was taken back, whichever round it belongs to."""

    seat: int
    box: str


@dataclass(frozen=True)
class Restored:
    """The entry that was last taken back from a seat's card was put back.

    `box` is where the player expects it, so that no other entry comes back instead.
    """

    seat: int
    box: str | None = None


@dataclass(frozen=True)
class Corrected:
    """The entry in `seat`'s `box` was corrected. What is not given stays as it was."""

    seat: int
    box: str
    to_seat: int | None = None
    to_box: str | None = None
    points: int | None = None
    dice: Dice | None = None


@dataclass(frozen=True)
class Hinted:
    """The coach spoke to a player about the dice on the table."""

    seat: int


@dataclass(frozen=True)
class Added:
    """Someone who was forgotten took a new seat, after the others."""

    name: str
    bot: str | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", clean_name(self.name))


@dataclass(frozen=True)
class Left:
    """A player left, and the rest go on."""

    seat: int


@dataclass(frozen=True)
class Abandoned:
    """The game ended early, without a winner."""


Mending = Undone | Erased | Restored | Corrected
Fact = Rolled | Shown | Scored | Entered | Mending | Hinted | Added | Left | Abandoned
