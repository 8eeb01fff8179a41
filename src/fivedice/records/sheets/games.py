"""Where one game ends and the next begins, and whether everyone who is named is in a game."""

from collections.abc import Hashable, Iterator
from itertools import groupby, pairwise

from fivedice.records.exchange.settings import GameEnd
from fivedice.records.sheets.cards import WrittenCard
from fivedice.records.sheets.cells import is_absence
from fivedice.records.sheets.reading import TOTALS_ONLY, Reading
from fivedice.records.sheets.words import BOXES, SUMS_UP, TOTALS, hint_of, is_name, key_of
from fivedice.rules.text.messages import Message
from fivedice.rules.text.words import quoted
from fivedice.store.results import player_key

Game = list[WrittenCard]


def games_of(reading: Reading, groups: dict[Hashable, Game], ends: GameEnd | None) -> list[Game]:
    """A group is several games if a name comes again, or a blank row or a new time parts it."""
    games, doubt, is_totals = list[Game](), None, reading.layout == TOTALS_ONLY
    for marks, cards in groups.items():
        runs = [[*run] for _, run in groupby(cards, lambda c: (c.gaps, c.date and c.date.text))]
        # Blank rows after every row, or between the players, end no game.
        gaps_count = ends == "gap" or (not ends and any(len({*map(_who, r)}) > 1 for r in runs))
        parts = [_split(run) for run in (runs if gaps_count else [cards])]
        own = [game for part in parts for game in part]
        is_unmarked = marks is None and len(parts) == 1 and not ends
        if ends == "card" or (is_unmarked and not is_totals):
            own = [[card] for card in cards]
        elif len({len(game) == 1 for game in own}) > 1 or (is_unmarked and len(own) < len(cards)):
            doubt = doubt or min(own, key=len)[0]
        elif not doubt:
            # A last card that the next game lacks could as well be that game's first.
            pairs = (pair for part in parts for pair in pairwise(part))
            doubt = next((a[-1] for a, b in pairs if _who(a[-1]) not in map(_who, b)), None)
        games += own
    games = games if reading.is_export else [*_played(reading, games, is_totals)]
    if doubt and not ends:
        message = Message("Which game does this score of %(name)s belong to?", name=doubt.name.text)
        reading.ask(doubt.name, message, "game_ends", "", "name", "card")
    return games


def _who(card: WrittenCard) -> str:
    return player_key(card.name.text)


def _split(cards: Game) -> list[Game]:
    by_player = [[*run] for _, run in groupby(cards, _who)]
    if len({*map(len, by_player)}) == 1 and len(by_player) == len({*map(_who, cards)}):
        return [[*game] for game in zip(*by_player, strict=True)]
    games: list[dict[str, WrittenCard]] = [{}]
    for card in cards:
        if _who(card) in games[-1]:
            games.append({})
        games[-1][_who(card)] = card
    return [[*game.values()] for game in games]


def _played(reading: Reading, games: list[Game], is_totals: bool) -> Iterator[Game]:
    """Without spare cards, which have no boxes, and as their total at most a 0 or a formula."""

    def is_used(card: WrittenCard) -> bool:
        scores = ((f, cell.text) for f, cell in card.cells(reading) if not is_absence(cell.text))
        return any(f in BOXES or (f in TOTALS and (is_totals or t[0] != "=")) for f, t in scores)

    players, seen = len(reading.columns_for("player")), set[tuple[object, ...]]()
    has_own_names = players == len(reading.columns_for("scores"))
    for game in games:
        if len(used := [*filter(is_used, game)]) == 1 and has_own_names:
            # An opponent who is named and has no score stays, to be reported.
            used = [
                c for c in game if c in used or (c.name.text and not c.rows[0].at(c.columns[0]))
            ]
        # A list of players and opponents may have each game from both sides.
        sides = [
            (_who(c), c.rows[0].at(c.columns[0]), c.date and c.date.text)
            for c in used
            if players == 2
        ]
        if used and (not sides[1:] or (*sides[::-1],) not in seen):
            seen.add((*sides,))
            yield used


def ask_about_names(reading: Reading, games: list[Game]) -> None:
    names = {card.name.text: card.name for game in reversed(games) for card in game}
    for text, cell in names.items():
        if text and (not is_name(text) or (" " in text and hint_of(text) in SUMS_UP)):
            message = Message("Is %(text)s the name of a player?", text=quoted(text))
            reading.ask_about_text(cell, message, "name", "summary")
    players, are_solo = {*map(key_of, names)} - {""}, all(len(game) == 1 for game in games)
    for column, texts in reading.doubtful_names.items() if games else ():
        written = {*map(key_of, texts)}
        # A winner may be written as "A", or as "Ann and Bo".
        has_others = any(all(k not in p and p not in k for p in players) for k in written)
        if (written and are_solo) or (has_others and (reading.label(column) or players & written)):
            message = Message("Are these the names of players in the games?")
            reading.ask_about_column(column, message, "player", "ignored")
