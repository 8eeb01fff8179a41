"""Cards and games as a layout finds them, before anything is checked."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from itertools import groupby

from fivedice.records.sheets.cells import Cell
from fivedice.store.results import player_key


@dataclass(slots=True)
class WrittenCard:
    """`cells` are in the order written, each with its label. `name` is empty where none is given.

    Cards with equal `game` are of one game or, where a name repeats, of several. None is a card
    that names no opponent.
    """

    name: Cell
    date: Cell | None
    game: Hashable | None
    labels: tuple[str, ...] = ()
    cells: list[Cell] = field(default_factory=list)

    def text(self, label: str) -> str:
        return self.cells[self.labels.index(label)].text if label in self.labels else ""


WrittenGame = list[WrittenCard]


def games_of(cards: Iterable[WrittenCard]) -> list[WrittenGame]:
    groups: dict[Hashable, list[WrittenCard]] = defaultdict(list)
    for card in cards:
        groups[object() if card.game is None else card.game].append(card)
    return [game for group in groups.values() for game in _split(group)]


def _split(cards: list[WrittenCard]) -> list[WrittenGame]:
    names = [player_key(card.name.text) for card in cards]
    counts = Counter(names)
    if len(counts) == len(cards):
        return [cards]
    each = max(counts.values())
    sorted_by_player = len([*groupby(names)]) == len(counts) and min(counts.values()) == each
    if sorted_by_player:
        return [cards[first::each] for first in range(each)]
    games: list[WrittenGame] = [[]]
    seated: set[str] = set()
    for name, card in zip(names, cards, strict=True):
        if name in seated:
            games.append([])
            seated.clear()
        games[-1].append(card)
        seated.add(name)
    return games
