"""Names that are rare, and nearly another's. They are asked about before games are split."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable

from fivedice.records.exchange.settings import Answer
from fivedice.records.sheets.cards import WrittenCard
from fivedice.records.sheets.cells import Cell
from fivedice.records.sheets.reading import Reading
from fivedice.rules.text.messages import Message
from fivedice.rules.text.names import is_one_slip_apart
from fivedice.rules.text.words import quoted
from fivedice.store.results import player_key

_MOST_NAMES = 300


def ask_about_spellings(
    tables: Iterable[tuple[Reading, dict[Hashable, list[WrittenCard]]]],
) -> None:
    counts, first = Counter[str](), dict[str, tuple[Reading, Cell]]()
    for reading, groups in tables:
        for card in (card for cards in groups.values() for card in cards if card.name.text):
            counts[key := player_key(card.name.text)] += not reading.is_export
            first.setdefault(key, (reading, card.name))
    usual = counts.most_common(_MOST_NAMES)
    for place, (rare, count) in enumerate(usual):
        reading, cell = first[rare]
        if not 0 < 2 * count <= usual[0][1] or cell.text in reading.sheet.spellings:
            continue
        # Players who are told apart by a number are no slips.
        others = (other for other, _ in usual[:place] if _letters(other) != _letters(rare))
        others = (other for other in others if counts[other] >= 2 * count or counts[other] == 1)
        if other := next((other for other in others if is_one_slip_apart(rare, other)), None):
            name = first[other][1].text
            message = Message("Is %(rare)s %(usual)s?", rare=quoted(cell.text), usual=quoted(name))
            answers = Answer.each("spelling", cell.text, name, cell.text)
            reading.questions.append(cell.problem("unclear", message, *answers))
            reading.in_doubt = True


def _letters(name: str) -> str:
    return re.sub(r"\d", "", name)
