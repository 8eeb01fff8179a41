"""Histograms in the terminal."""

from collections.abc import Sequence

_LONGEST_BAR = 40


def print_histogram(bins: Sequence[tuple[int, float]], width: int, whole: float) -> None:
    """A bin is its lowest score and its share of `whole`."""
    most = max(weight for _, weight in bins)
    for low, weight in bins:
        span = f"{low}-{low + width - 1}" if width > 1 else str(low)
        bar = "#" * round(_LONGEST_BAR * weight / most)
        print(f"{span:>9} {100 * weight / whole:5.1f} % {bar}".rstrip())
