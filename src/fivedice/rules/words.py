"""Pieces of the sentences that players read."""

from collections.abc import Iterable

from fivedice.rules.messages import Joined, Message

_LONGEST_QUOTE = 40


def one_of(items: Iterable[object]) -> Message:
    """Join items as in speech: "1, 2 or 3"."""
    *rest, last = items
    if not rest:
        return Joined([last])
    return Message("%(others)s or %(last)s", others=Joined(rest, ", "), last=last)


def all_of(items: Iterable[object]) -> Message:
    """Join items as in speech: "Ann, Bo and Cy"."""
    *rest, last = items
    if not rest:
        return Joined([last])
    return Message("%(others)s and %(last)s", others=Joined(rest, ", "), last=last)


def quoted(given: object) -> str:
    """Echo bad input on one short, printable line."""
    text = "".join(char if char.isprintable() else " " for char in str(given))
    return f'"{text[:_LONGEST_QUOTE]}…"' if len(text) > _LONGEST_QUOTE else f'"{text}"'


def counted(count: int, noun: str) -> str:
    """For the command line and the importer, which speak only English."""
    return f"{count:,} {noun}{'s' * (count != 1)}"
