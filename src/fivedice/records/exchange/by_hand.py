"""Adding one game by its date, names and totals, as from a paper card."""

import secrets
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from hashlib import sha256

from fivedice.records.exchange.duplicates import Book
from fivedice.records.exchange.limits import YEARS
from fivedice.records.exchange.spellings import Spellings
from fivedice.rules import FivediceError, Game
from fivedice.rules.text.messages import Message
from fivedice.store.database import Database
from fivedice.store.history import Selection, read_games
from fivedice.store.results import Record, Result, check_total
from fivedice.store.rows import NewRows


def add_game(
    database: Database,
    day: date | None,
    totals: Sequence[tuple[str, int]],
    rules_id: str,
    duplicate: bool = False,
    request_id: str | None = None,
) -> Record:
    """Without a day it is today's. A repeated request gives the game that it added."""
    today = datetime.now().astimezone().date()
    if day and not date(YEARS[0], 1, 1) <= day <= today + timedelta(1):
        raise FivediceError("bad_date", Message("That date is in the future, or too long ago."))
    table = Game.start([name for name, _ in totals], "real", rules_id)
    rules = table.rules
    seats = zip(table.seats, totals, strict=True)
    results = tuple(Result(seat.name, check_total(total, rules)) for seat, (_, total) in seats)
    request = ascii((request_id or secrets.token_hex(16), day, results, rules.id))
    game_id = sha256(request.encode()).hexdigest()[:14]
    with database.writing() as sql:
        if added := next(read_games(sql, Selection(game=game_id)), None):
            return added
        game = Record(game_id, (day or today).isoformat(), rules.id, results, origin="hand")
        typed = [result.name for result in results]
        game = Spellings(sql, typed, not_former=typed).of(game)
        that_day = Book(read_games(sql, Selection(since=game.day, until=game.day)))
        if that_day.claim(game) and not duplicate:
            message = Message("The record book already has a game with this date and these totals.")
            raise FivediceError("duplicate_game", message)
        rows = NewRows()
        rows.add(game)
        rows.insert(sql)
    return game
