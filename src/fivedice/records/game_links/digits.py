"""A run of choices as one large number, in which each takes just the room that it needs."""

from collections.abc import Sequence
from typing import TypeVar

Option = TypeVar("Option")

_MOST_BITS = 48
_LONGEST_TEXT = 256


class Writer:
    def __init__(self) -> None:
        self._digits, self._place = 0, 1

    @property
    def number(self) -> int:
        """A leading 1 marks the end."""
        return self._digits + self._place

    def digit(self, value: int, base: int) -> None:
        if not 0 <= value < base:
            raise ValueError(f"{value} is no digit in base {base}.")
        self._digits += value * self._place
        self._place *= base

    def flag(self, value: object) -> bool:
        self.digit(bool(value), 2)
        return bool(value)

    def choice(self, value: Option, options: Sequence[Option]) -> None:
        self.digit(options.index(value), len(options))

    def amount(self, value: int) -> None:
        """For a number that is most often small."""
        if self.flag(value):
            self.digit(top := value.bit_length() - 1, _MOST_BITS)
            self.digit(value - 2**top, 2**top)

    def text(self, text: str) -> None:
        """The letters of one script lie close together, which makes each a small digit."""
        letters = [*map(ord, text)]
        lowest, span = min(letters), max(letters) - min(letters)
        self.digit(len(letters), _LONGEST_TEXT)
        self.amount(lowest)
        self.amount(span)
        for letter in letters:
            self.digit(letter - lowest, span + 1)


class Reader:
    """Each method undoes the `Writer`'s of the same name."""

    def __init__(self, number: int) -> None:
        self._rest = number

    @property
    def is_at_end(self) -> bool:
        return self._rest == 1

    def digit(self, base: int) -> int:
        self._rest, value = divmod(self._rest, base)
        if not self._rest:
            raise ValueError("It ends too soon.")
        return value

    def flag(self) -> bool:
        return bool(self.digit(2))

    def choice(self, options: Sequence[Option]) -> Option:
        return options[self.digit(len(options))]

    def amount(self) -> int:
        if not self.flag():
            return 0
        top = 1 << self.digit(_MOST_BITS)
        return top + self.digit(top)

    def text(self) -> str:
        length, lowest, span = self.digit(_LONGEST_TEXT), self.amount(), self.amount()
        return "".join(chr(lowest + self.digit(span + 1)) for _ in range(length))
