"""What each of a card's cells is for. Thousands of cards share one answer."""

from dataclasses import dataclass
from functools import cache

from fivedice.records.sheets.labels import BONUSES, SUMS, is_box
from fivedice.rules import RULE_SETS, Box


@dataclass(frozen=True)
class Roles:
    """Places in a card's cells. `strangers` are boxes that the rules do not have."""

    boxes: list[tuple[Box, int]]
    repeats: list[tuple[Box, int, int]]
    strangers: list[int]
    missing: list[str]
    sums: list[tuple[str, int]]


@cache
def roles_of(labels: tuple[str, ...], rules_id: str) -> Roles:
    rules = RULE_SETS[rules_id]
    first: dict[Box, int] = {}
    repeats, strangers = [], []
    for at, label in enumerate(labels):
        if not is_box(label):
            continue
        box = rules.find_box(label.removeprefix("box:"))
        if box is None or (label != f"box:{box.id}" and f"box:{box.id}" in labels):
            strangers.append(at)
        elif first.setdefault(box, at) != at:
            repeats.append((box, first[box], at))
    missing = [box.name for box in rules.boxes if box not in first]
    return Roles([*first.items()], repeats, strangers, missing, _sums(labels))


def _sums(labels: tuple[str, ...]) -> list[tuple[str, int]]:
    """A plain "Bonus" or "Total" is told by where it stands."""
    last_sum = max((at for at, label in enumerate(labels) if label in SUMS), default=None)
    bonus_taken, in_upper, sums = "upper_bonus" in labels, False, []
    for at, label in enumerate(labels):
        if is_box(label):
            in_upper = label == "box:sixes" and any(map(is_box, labels[at + 1 :]))
        elif label == "bonus":
            label, bonus_taken = "yahtzee_bonus" if bonus_taken else "upper_bonus", True
        elif label == "sum" and at == last_sum and "grand" not in labels and not in_upper:
            label = "grand"
        if label in (*SUMS, *BONUSES):
            sums.append((label, at))
    return sums
