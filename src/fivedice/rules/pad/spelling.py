"""Forgiving box names: every usual way to write one comes down to the same key."""

import re
from functools import lru_cache

_LONGEST_SPELLING = 100
_NUMBERS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6"}
_SHORT_FORMS = (
    (r"^([1-6])e?s$", r"\1"),
    (r"(ofa?|o?a)?kind$", "kind"),
    (r"^(small|sml|sm|s)(?=st)", "small"),
    (r"^(large|lrg|lge|lg|l)(?=st)", "large"),
    (r"((?<=small|large)st|str(aight|ait|t|ght)?)$", "straight"),
    (r"^(sm|sml)$", "small"),
    (r"^(lg|lrg)$", "large"),
    (r"bonuses$", "bonus"),
)


def spelling_key(name: str) -> str:
    """The same for "Three of a Kind", "3ofKind" and "three_of_a_kind"."""
    # Anyone may send any text, and none that is too long for a box's name may stay in the cache.
    return _key_of(name) if len(name) <= _LONGEST_SPELLING else name


@lru_cache(maxsize=4096)
def _key_of(name: str) -> str:
    key = re.sub(r"[\W_]", "", name.casefold())
    key = re.sub("^(" + "|".join(_NUMBERS) + ")", lambda word: _NUMBERS[word[0]], key)
    for pattern, full in _SHORT_FORMS:
        key = re.sub(pattern, full, key)
    return key
