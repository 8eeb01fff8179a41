"""Players' names, in any script."""

import unicodedata
from collections.abc import Iterable
from difflib import SequenceMatcher

from fivedice.rules.errors import RuleError
from fivedice.rules.text.messages import Message

LONGEST_NAME = 40
_LONG_NAME = 9
_NEAR, _SHORTEST_NICKNAME = 0.75, 2

# These reorder the text around a name, so they could garble any sentence that holds it.
_DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
# Letters and symbols by category, yet drawn as nothing.
_BLANKS = "\u115f\u1160\u3164\uffa0\u2800"


def clean_name(name: str) -> str:
    """The name as it is stored and shown."""
    if not isinstance(name, str):
        raise RuleError(
            "bad_name", Message("A name must be text, not %(given)s.", given=repr(name))
        )
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if any(map(_is_control, name)):
        raise RuleError(
            "bad_name", Message("A name cannot hold control characters. Please retype it.")
        )
    if not any(unicodedata.category(char)[0] not in "MZ" for char in name_key(name)):
        raise RuleError("empty_name", Message("Every player needs a name."))
    if len(name) > LONGEST_NAME:
        raise RuleError(
            "long_name",
            Message(
                "A name can have up to %(most)s characters, not %(number)s.",
                most=LONGEST_NAME,
                number=len(name),
            ),
        )
    return name


def name_key(name: str) -> str:
    """Equal for names that are one player's, such as "ann" and "Ann "."""
    visible = (char for char in name if unicodedata.category(char) != "Cf" and char not in _BLANKS)
    return " ".join(unicodedata.normalize("NFKC", "".join(visible)).casefold().split())


def near_names(name: str, others: Iterable[str]) -> list[str]:
    """Those that may be the same person's: misspelt, shortened, or with a surname or an accent."""

    def plain(text: str) -> str:
        letters = unicodedata.normalize("NFKD", name_key(text))
        return "".join(char for char in letters if char.isalnum() or char == " ").strip()

    def likeness(other: str) -> float:
        shorter, longer = sorted((own, plain(other)), key=len)
        is_start = len(shorter) >= _SHORTEST_NICKNAME and longer.startswith(shorter)
        is_word = shorter in longer.split()
        ratio = SequenceMatcher(None, shorter, longer).ratio() if shorter else 0
        return max(ratio, _NEAR * (is_start or is_word))

    own = plain(name)
    scored = {other: likeness(other) for other in others if name_key(other) != name_key(name)}
    return sorted((other for other in scored if scored[other] >= _NEAR), key=lambda o: -scored[o])


def is_one_slip_apart(one: str, other: str) -> bool:
    """A letter or an accent is missing or wrong, or two have changed places."""
    shorter, longer = sorted((one, other), key=len)
    same = sum(block.size for block in SequenceMatcher(None, one, other).get_matching_blocks())
    slips = 1 + (len(shorter) >= _LONG_NAME)
    return len(longer) >= _SHORTEST_NICKNAME and len(longer) - same <= slips


def _is_control(char: str) -> bool:
    return (
        unicodedata.category(char) in ("Cc", "Cs")
        or char in "\ufffe\uffff"  # No workbook can hold these.
        or unicodedata.bidirectional(char) in _DIRECTION_CONTROLS
    )
