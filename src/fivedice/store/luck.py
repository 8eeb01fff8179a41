"""Each finished virtual game's luck and points lost, kept so that statistics replay no game."""

from collections.abc import Sequence

from fivedice.store.database import Database

_WAITING = "FROM shown_games WHERE dice = 'virtual' AND NOT reviewed AND status = 'finished'"


def games_to_review(database: Database, limit: int = -1) -> list[str]:
    with database.reading() as sql:
        return [game_id for (game_id,) in sql.execute(f"SELECT id {_WAITING} LIMIT ?", (limit,))]


def note_luck(
    database: Database, game_id: str, seats: Sequence[tuple[float | None, float | None]]
) -> None:
    """`seats` has each player's luck and points lost."""
    with database.writing() as sql:
        sql.executemany(
            "UPDATE seats SET luck = ?, lost = ? WHERE game = ? AND seat = ?",
            [(luck, lost, game_id, seat) for seat, (luck, lost) in enumerate(seats)],
        )
        sql.execute("UPDATE games SET reviewed = 1 WHERE id = ?", (game_id,))
