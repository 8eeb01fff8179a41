"""The upgrade from release 1.1, which counted only the Yahtzees that paid."""

import json
import sqlite3
from contextlib import suppress
from itertools import groupby

from fivedice.rules import Player, rule_set
from fivedice.rules.pad.dice import FACES
from fivedice.rules.play.replay import replay
from fivedice.rules.play.yahtzees import yahtzees_of, yahtzees_on_card
from fivedice.store.encoding import decode_fact

_HAS_FIVE_ALIKE = " OR ".join(f"instr(fact, '[{','.join(str(face) * 5)}]')" for face in FACES)


def count_yahtzees_again(sql: sqlite3.Connection) -> None:
    """Replaying is slow, so it is done only where the dice may say more than the cards."""
    query = f"SELECT game, count(*) FROM facts WHERE {_HAS_FIVE_ALIKE} GROUP BY game"
    rolled = dict(map(tuple, sql.execute(query)))
    rows = sql.execute(
        "SELECT id, rules, dice, coach, name, bot, boxes, yahtzee_bonus, yahtzees "
        "FROM games JOIN seats ON game = id ORDER BY id, seat"
    )
    changes = []
    for (game_id, rules, dice, coach), group in groupby(rows, lambda row: row[:4]):
        seats = [*group]
        with suppress(AttributeError, LookupError, TypeError, ValueError):  # It is damaged.
            counts = [_on_the_card(rules, seat) for seat in seats]
            paid = sum(seat["yahtzees"] or 0 for seat in seats)
            if rolled.get(game_id, 0) > (paid if dice == "virtual" else 0):
                query = "SELECT fact FROM facts WHERE game = ? ORDER BY version"
                facts = [decode_fact(fact) for (fact,) in sql.execute(query, (game_id,))]
                players = [Player(seat["name"], seat["bot"]) for seat in seats]
                counts = [*map(yahtzees_of, replay(players, dice, rules, coach, facts).seats)]
            changes += [
                (count, game_id, number)
                for number, (count, seat) in enumerate(zip(counts, seats, strict=True))
                if count != seat["yahtzees"]
            ]
    sql.executemany("UPDATE seats SET yahtzees = ? WHERE game = ? AND seat = ?", changes)


def _on_the_card(rules: str, seat: sqlite3.Row) -> int | None:
    if seat["boxes"] is None:
        return None
    return yahtzees_on_card(rule_set(rules), json.loads(seat["boxes"]), seat["yahtzee_bonus"])
