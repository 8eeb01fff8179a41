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


def quoted_in_full(words: str) -> Message:
    """For a message inside another."""
    return Message("“%(words)s”", words=words)


def counted(count: int, noun: str) -> str:
    """For the command line, which speaks only English."""
    return f"{count:,} {noun}{'s' * (count != 1)}"


def in_letters(count: int) -> str:
    """For a number of dice. It reaches sentences as %(all)s, as in "Roll all five"."""
    # Translators: a number of dice, as in "Roll all five" and "five 4s". Sentences get it as "all".
    words = (Message("four"), Message("five"), Message("six"))
    return dict(enumerate(words, 4)).get(count, str(count))
