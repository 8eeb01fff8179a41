"""Noting each virtual game's luck and points lost, once, so that statistics need replay none."""

from collections.abc import Callable

from fivedice.coach import review
from fivedice.rules import RuleSet
from fivedice.solver import Solver
from fivedice.store.database import Database, StorageError
from fivedice.store.games import Games, NoSuchGameError

_WAITING = "FROM shown_games WHERE dice = 'virtual' AND NOT reviewed AND status = 'finished'"


def games_to_review(database: Database) -> list[str]:
    with database.snapshot() as sql:
        return [game_id for (game_id,) in sql.execute(f"SELECT id {_WAITING}")]


def note_luck(database: Database, game_id: str, solver_for: Callable[[RuleSet], Solver]) -> None:
    try:
        game = Games(database).load(game_id).game
        players = review(solver_for(game.rules), game)
    except (NoSuchGameError, StorageError) as error:
        if error.code not in ("no_such_game", "damaged_game"):
            raise
        players = []
    with database.writing() as sql:
        sql.executemany(
            "UPDATE seats SET luck = ?, lost = ? WHERE game = ? AND seat = ?",
            [(player.luck, player.lost, game_id, seat) for seat, player in enumerate(players)],
        )
        sql.execute("UPDATE games SET reviewed = 1 WHERE id = ?", (game_id,))
