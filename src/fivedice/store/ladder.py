"""How a player has done against each level of bot."""

import sqlite3

from fivedice.rules.text.names import name_key
from fivedice.store.players import WITH_KEY


def record_against_bots(sql: sqlite3.Connection, player: str) -> dict[str, tuple[int, int]]:
    """By level, the wins and the losses."""
    rows = sql.execute(
        "SELECT o.bot, sum(s.total > o.total), sum(s.total < o.total) FROM seats AS s "
        "JOIN seats AS o ON o.game = s.game AND o.bot IS NOT NULL AND o.rank IS NOT NULL "
        "JOIN shown_games AS g ON g.id = s.game AND g.status = 'finished' "
        f"WHERE s.player = {WITH_KEY} AND s.rank IS NOT NULL AND s.bot IS NULL GROUP BY o.bot",
        (name_key(player),),
    )
    return {level: (wins, losses) for level, wins, losses in rows}
