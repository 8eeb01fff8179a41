"""Which of a file's sheets hold games, and in which layout."""

import re
from collections.abc import Callable, Iterable, Iterator

from fivedice.records.reading import Reading
from fivedice.records.settings import Settings
from fivedice.records.sheets import grid, lists, totals
from fivedice.records.sheets.cells import Sheet
from fivedice.records.sheets.checking import is_unused
from fivedice.records.sheets.written import WrittenCard, WrittenGame, games_of
from fivedice.rules.words import all_of, quoted
from fivedice.store.results import player_key

Layout = Callable[[Sheet, Reading], Iterator[WrittenCard]]

TOTALS_ONLY = "totals only"
_SUMMARY = re.compile(r"averag|record|summar|stat(s|istic)|leader|rank|high ?scor|best", re.I)
_HEADING_WITHIN = 200


def _layout_of(sheet: Sheet) -> tuple[str, Layout]:
    top = sheet.rows[:_HEADING_WITHIN]
    if any(map(lists.heads_cards, top)):
        return "a row per card", lists.row_per_card
    if any(lists.heads_boxes(row) and len(row.cells) > 2 for row in top):
        return "a row per box", lists.row_per_box
    if grid.label_columns(Sheet(sheet.name, top)):
        return "the paper grid", grid.paper_grid
    if any(map(totals.heads_games_across, top)):
        return TOTALS_ONLY, totals.totals_across
    if any(map(lists.heads_totals, top)):
        return TOTALS_ONLY, lists.row_per_total
    return TOTALS_ONLY, totals.totals_only


def games_by_sheet(
    sheets: list[Sheet], settings: Settings, reading: Reading
) -> list[tuple[str, list[WrittenGame]]]:
    """Those with cards first. Any table of numbers can look like totals, so beside other sheets
    such a one must share a player with them."""
    found = []
    for sheet in (sheet for sheet in sheets if sheet.rows):
        name, layout = _layout_of(sheet)
        own = Reading()
        games = games_of(card for card in layout(sheet, own) if not is_unused(card))
        if name == TOTALS_ONLY and len(sheets) > 1 and _SUMMARY.search(sheet.name):
            reading.note(f"The sheet {quoted(sheet.name)} is not used: it looks like a summary.")
        else:
            found.append((sheet, name, games, own.notes))
    known = {p for _, name, games, _ in found if name != TOTALS_ONLY for p in _players(games)}
    if not known:
        tables = [_players(games) for _, _, games, _ in found if games]
        known = max(tables, key=lambda own: sum(bool(own & t) for t in tables), default=set())
    kept = []
    for sheet, name, games, notes in sorted(found, key=lambda each: each[1] == TOTALS_ONLY):
        if known & _players(games):
            known |= _players(games)
            kept.append((sheet.name, name, games))
            for note in notes:
                reading.note(note)
        elif games:
            reading.note(
                f"The sheet {quoted(sheet.name)} is not used: it has none of these players. "
                "If it holds scores, import it as a file of its own."
            )
        elif sheet.name:
            reading.note(f"The sheet {quoted(sheet.name)} is not used: it has no games.")
    if len(sheets) > 1 and kept:
        reading.note(f"Games were read from {all_of(quoted(name) for name, *_ in kept)}.")
    for title, _, games in kept if len(kept) > 1 and not settings.player else ():
        if _players(games) == {""} and not re.search(r"\d", title):
            reading.note(
                "Cards without a name belong to the player that their sheet is named after."
            )
            for card in (card for game in games for card in game):
                card.name = card.name._replace(text=title)
    return [(layout, games) for _, layout, games in kept]


def _players(games: Iterable[WrittenGame]) -> set[str]:
    return {player_key(card.name.text) for game in games for card in game}
