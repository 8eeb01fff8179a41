"""Names that are rare, and nearly another's. They are asked about before games are split."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable
from difflib import SequenceMatcher
from itertools import groupby
from operator import attrgetter

from fivedice.records.exchange.settings import Answer
from fivedice.records.sheets.cards import WrittenCard
from fivedice.records.sheets.cells import Cell
from fivedice.records.sheets.reading import Reading
from fivedice.rules.text.messages import Message
from fivedice.rules.text.names import is_one_slip_apart
from fivedice.rules.text.words import one_of, quoted
from fivedice.store.results import player_key

_MOST_NAMES, _ALIKE = 300, 0.7


def ask_about_spellings(
    tables: Iterable[tuple[Reading, dict[Hashable, list[WrittenCard]]]],
) -> None:
    counts, first = Counter[str](), dict[str, tuple[Reading, Cell]]()
    lineups, in_long_lists = set[frozenset[str]](), set[str]()
    for reading, groups in (table for table in tables if not table[0].is_export):
        for _, cards in (run for g in groups.values() for run in groupby(g, attrgetter("gaps"))):
            names = [(player_key(card.name.text), card.name) for card in cards if card.name.text]
            for key, cell in names:
                counts[key] += 1
                first.setdefault(key, (reading, cell))
            lineup = frozenset(key for key, _ in names)
            if len(lineup) < len(names):
                in_long_lists |= lineup
            elif reading.layout != "a row per box":  # There a slip makes a card of its own.
                lineups.add(lineup)
    usual = counts.most_common(_MOST_NAMES)
    for place, (rare, count) in enumerate(usual):
        reading, cell = first[rare]
        if 2 * count > usual[0][1] or cell.text in reading.sheet.spellings:
            continue
        met = {other for lineup in lineups if rare in lineup for other in lineup}
        # Players who are told apart by a number are no slips.
        others = [o for o, _ in usual[:place] if _letters(o) != _letters(rare) and o not in met]
        others = [other for other in others if counts[other] >= 2 * count or counts[other] == 1]
        # Where only names tell where a game ends, any name that fills a gap may be a nickname.
        fills_a_gap = [other for other in others if counts[other] + count == usual[0][1] > 2]
        likely = [
            other for other in fills_a_gap if rare in in_long_lists or _sounds_like(rare, other)
        ]
        likely += [other for other in others if is_one_slip_apart(rare, other)]
        if names_meant := [first[other][1].text for other in dict.fromkeys(likely)][:3]:
            said = {"rare": quoted(cell.text), "usual": one_of(map(quoted, names_meant))}
            answers = Answer.each("spelling", cell.text, *names_meant, cell.text)
            message = Message("Is %(rare)s the same person as %(usual)s?", **said)
            reading.questions.append(cell.problem("unclear", message, *answers))
            reading.in_doubt = True


def _sounds_like(one: str, other: str) -> bool:
    """As Sofie and Sophie. Ann and Annabel, who begin alike, are often two people."""
    is_the_start = one.startswith(other) or other.startswith(one)
    return SequenceMatcher(None, one, other).ratio() >= _ALIKE and not is_the_start


def _letters(name: str) -> str:
    return re.sub(r"\d", "", name)
