"""Pieces of the sentences that players read."""

from collections.abc import Iterable

_LONGEST_QUOTE = 40


def listed(items: Iterable[object], last: str = "or") -> str:
    """Join items as in speech: "1, 2 or 3"."""
    *rest, final = (str(item) for item in items)
    return f"{', '.join(rest)} {last} {final}" if rest else final


def quoted(given: object) -> str:
    """Echo bad input on one short, printable line."""
    text = "".join(char if char.isprintable() else " " for char in str(given))
    return f'"{text[:_LONGEST_QUOTE]}…"' if len(text) > _LONGEST_QUOTE else f'"{text}"'


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
