"""Virtual dice as a pure function of a seed."""

import hashlib
from dataclasses import dataclass, field
from itertools import count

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
        return tuple(
            _fair_face(f"{self.seed}:{seat}:{round}:{roll}:{place}") for place in range(dice)
        )


def _fair_face(label: str) -> int:
    digests = (hashlib.sha256(f"{label}:{block}".encode()).digest() for block in count())
    byte = next(byte for digest in digests for byte in digest if byte < _FAIR_BYTES)
    return FACES[byte % len(FACES)]
