"""Whole numbers as callers give them."""

import operator


def whole_number(given: object) -> int | None:
    """As a plain int, which JSON can store, also if it is NumPy's. True and 1.0 give None."""
    try:
        return None if isinstance(given, bool) else operator.index(given)  # type: ignore[arg-type]
    except TypeError:
        return None
