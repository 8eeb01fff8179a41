"""Games that stand twice in one file."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from math import prod
from operator import attrgetter

from fivedice.records.judging.oddity import Oddity, ReadGame
from fivedice.records.judging.runs import TOTALS_APART, UNLIKELY, expected_by_chance, runs_in
from fivedice.rules.text.messages import Message, Plural
from fivedice.store.results import player_key

_FIGURES_IN_A_CARD = 6
_MOST_OF, _MOST_TABLES = 0.7, 60


def repeated_games(games: list[ReadGame]) -> Oddity | None:
    questions, odd = [], set[ReadGame]()
    for copy in _copied_tables(games):
        message = Message("These scores are also in another table.")
        questions.append(copy[0].cells[0].problem("unclear", message))
        odd.update(copy)
    for run, first in _repeated_runs([game for game in games if game not in odd]):
        message = Plural(
            "This game is also at %(place)s.",
            "%(count)s games from here on are also at %(place)s.",
            len(run),
            place=first.cells[0].address,
        )
        questions.append(run[0].cells[0].problem("unclear", message))
        odd.update(run)
    return Oddity(questions, odd, [game for game in games if game not in odd]) if odd else None


def _repeated_runs(games: list[ReadGame]) -> Iterator[tuple[list[ReadGame], ReadGame]]:
    """Two equal games may be chance, but hardly two equal runs of them."""
    keys = [*map(_key, games)]
    for start, first, length in runs_in(keys, keys):
        run = games[start : start + length]
        figures = sum(len(g.cells) * (_FIGURES_IN_A_CARD if g.has_boxes else 1) for g in run)
        tries = len(games) ** (1 if run[0].record.day else 2)
        is_telling = figures > 2 or (figures > 1 and run[0].table != games[first].table)
        is_no_chance = is_telling and expected_by_chance(figures, tries) < UNLIKELY / 2
        if is_no_chance and not any(game.is_vouched_for for game in run):
            yield run, games[first]


def _key(game: ReadGame) -> int:
    cards = frozenset((player_key(p.name), p.total, p.points) for p in game.record.players)
    return hash((game.record.day, cards))


def _copied_tables(games: list[ReadGame]) -> Iterator[list[ReadGame]]:
    """Such as one player's own tab, a list of best scores, or a copy with a correction."""
    tables = [[*table] for _, table in groupby(games, attrgetter("table"))]
    days_of, totals_seen = dict[tuple[str, int], set[str | None]](), Counter[str]()

    def known(game: ReadGame) -> list[str]:
        """Its players whose totals have come before, on no other day."""
        day = game.record.day
        days = {player: days_of.get((player, total)) for player, total in game.totals.items()}
        return [player for player, own in days.items() if own and (not day or own & {day, None})]

    # The fullest table is the original.
    for table in (
        sorted(tables, key=_fullness, reverse=True) if 1 < len(tables) <= _MOST_TABLES else ()
    ):
        copies = [g for g in table if 2 * len(known(g)) >= len(g.cells) and not g.is_vouched_for]
        figures = [player for game in copies for player in known(game)]
        by_chance = prod(min(1, 2 * totals_seen[player] / TOTALS_APART) for player in figures)
        is_most = len(figures) >= _MOST_OF * sum(len(game.cells) for game in table)
        if is_most and len(figures) > 2 and by_chance < UNLIKELY and not table[0].has_boxes:
            yield copies
            continue
        for game in table:
            for player, total in game.totals.items():
                totals_seen[player] += (player, total) not in days_of
                days_of.setdefault((player, total), set()).add(game.record.day)


def _fullness(table: list[ReadGame]) -> tuple[int, int]:
    return sum(len(game.cells) for game in table), sum(bool(game.record.day) for game in table)
