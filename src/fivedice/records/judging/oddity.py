"""A game that has been read, and something about such games that looks wrong."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from fivedice.records.exchange.settings import Problem
from fivedice.records.sheets.cells import Cell
from fivedice.rules import RuleSet
from fivedice.store.results import Record, Result, player_key


@dataclass(eq=False, slots=True)
class ReadGame:
    """`cells` has each player's total, or else their first box. It can be left out by its `place`.

    Games of one `evening` stand together. One that `is_marked` has a number or a date of its own,
    and one that `is_adrift` an unreadable number. One that `is_vouched_for` is in a row or column
    that its owner has given the role of scores.
    """

    record: Record
    cells: tuple[Cell, ...]
    evening: Hashable
    is_marked: bool = False
    is_adrift: bool = False
    is_vouched_for: bool = False
    table: int = 0
    place: str = ""

    @property
    def totals(self) -> dict[str, int]:
        return {player_key(player.name): player.total for player in self.record.players}

    @property
    def has_boxes(self) -> bool:
        return any(player.points for player in self.record.players)

    @property
    def seats(self) -> list[tuple[Result, Cell]]:
        return [*zip(self.record.players, self.cells, strict=True)]

    def with_seats(self, seats: Iterable[tuple[Result, Cell]]) -> "ReadGame":
        players, cells = zip(*seats, strict=True)
        return replace(self, record=replace(self.record, players=players), cells=cells)


class Oddity(NamedTuple):
    """`mended` are all the games, as they are if the `odd` ones are wrong."""

    questions: list[Problem]
    odd: set[ReadGame]
    mended: list[ReadGame]

    @classmethod
    def to_drop(cls, games: list[ReadGame], questions: dict[ReadGame, Problem]) -> "Oddity":
        others = [game for game in games if game not in questions]
        return cls([*questions.values()], {*questions}, others)


@lru_cache(maxsize=16)
def likely_totals(rules: RuleSet) -> range:
    """Fewer than one game in a few hundred ends outside it: 50 to 575 in Yahtzee."""
    boxes = sum(box.values[-1] * rules.columns[box.column] for box in rules.boxes)
    full = boxes + rules.upper_bonus * sum(rules.columns)
    highest = full + 2 * rules.yahtzee_bonus if rules.yahtzee_bonus else full * 15 // 16
    return range(full // 12 if rules.in_order else full * 2 // 15, highest + 1)
