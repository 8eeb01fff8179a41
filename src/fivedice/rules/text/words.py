"""Lists and quotations, as parameters of messages."""

from collections.abc import Iterable

from fivedice.rules.text.messages import Joined, Message

_LONGEST_QUOTE = 40


def one_of(items: Iterable[object]) -> Message:
    """Join items as in speech: "1, 2 or 3"."""
    *rest, last = items
    if not rest:
        return Joined([last])
    # Translators: the end of a list, as in "1, 2 or 3".
    return Message("%(others)s or %(last)s", others=Joined(rest, ", "), last=last)


def all_of(items: Iterable[object]) -> Message:
    """Join items as in speech: "Ann, Bo and Cy"."""
    *rest, last = items
    if not rest:
        return Joined([last])
    # Translators: the end of a list, as in "Ann, Bo and Cy".
    return Message("%(others)s and %(last)s", others=Joined(rest, ", "), last=last)


def quoted(given: object) -> Message:
    """Echo bad input on one short, printable line."""
    text = "".join(char if char.isprintable() else " " for char in str(given))
    if len(text) > _LONGEST_QUOTE:
        text = f"{text[:_LONGEST_QUOTE]}…"
    # Translators: quotation marks around something that the player typed.
    return Message('"%(text)s"', text=text)


def counted(count: int, noun: str) -> str:
    """For the command line, which speaks only English."""
    return f"{count:,} {noun}{'s' * (count != 1)}"
