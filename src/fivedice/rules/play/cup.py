"""Virtual dice as a pure function of a seed."""

import hashlib
from dataclasses import dataclass, field

from fivedice.rules.pad.dice import FACES, USUAL_DICE, Dice

# The largest multiple of 6 that fits in a byte. Taking higher bytes would favour low faces.
_FAIR_BYTES = 252


@dataclass(frozen=True)
class Cup:
    """Each die follows from the seed, the seat, the round, the roll and the die's place.

    So no choice changes any later die, and a replayed turn gets the same dice.
    """

    seed: str | int = field(repr=False)

    @property
    def seed_hash(self) -> str:
        """Shown before the first roll, so that the seed cannot be changed unnoticed."""
        return hashlib.sha256(str(self.seed).encode()).hexdigest()

    def throw(self, seat: int, round: int, roll: int, dice: int = USUAL_DICE) -> Dice:
        """The faces by place. Seats and places count from 0, rounds and rolls from 1."""
        label = self._label(seat, round, roll)
        return (*[_fair_face(f"{label}:{place}") for place in range(dice)],)

    def gave(self, seat: int, round: int, roll: int, dice: Dice, held: tuple[int, ...]) -> bool:
        """Kept dice were not thrown."""
        label = self._label(seat, round, roll)
        for place, face in enumerate(dice):
            if place not in held and face != _fair_face(f"{label}:{place}"):
                return False
        return True

    def _label(self, seat: int, round: int, roll: int) -> str:
        return f"{self.seed}:{seat}:{round}:{roll}"


def _fair_face(label: str, block: int = 0) -> int:
    for byte in hashlib.sha256(f"{label}:{block}".encode()).digest():
        if byte < _FAIR_BYTES:
            return FACES[byte % 6]
    return _fair_face(label, block + 1)
