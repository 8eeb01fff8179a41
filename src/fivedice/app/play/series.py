"""An evening's games added up, as on a score pad."""

from collections.abc import Sequence
from functools import lru_cache

from pydantic import BaseModel, Field

from fivedice.store.results import player_key
from fivedice.store.series import Played


class SeriesPlayerView(BaseModel):
    name: str
    wins: int
    total: int


class SeriesView(BaseModel):
    games: int = Field(description="The games in the chain of rematches that were played out.")
    players: list[SeriesPlayerView] = Field(description="In the order in which they first played.")


class PadScoreView(BaseModel):
    points: int | None = Field(description="Null if they left that game.")
    won: bool
    running: int = Field(description="Their total up to and with that game.")


class PadRowView(SeriesPlayerView):
    scores: list[PadScoreView | None] = Field(description="By game. Null where they sat out.")


def pad_of(games: Sequence[Played]) -> list[PadRowView]:
    """The leader first: by wins, and then by points."""
    return sorted(_rows(games), key=lambda row: (-row.wins, -row.total))


@lru_cache(maxsize=256)  # Every move's view has it, and hardly any move changes it.
def series_of(games: tuple[Played, ...]) -> SeriesView:
    players = [SeriesPlayerView(name=r.name, wins=r.wins, total=r.total) for r in _rows(games)]
    return SeriesView(games=len(games), players=players)


def _rows(games: Sequence[Played]) -> list[PadRowView]:
    rows: dict[str, PadRowView] = {}
    for column, game in enumerate(games):
        for name, _, total, rank in game.scores:
            if (key := player_key(name)) not in rows:
                rows[key] = PadRowView(name=name, wins=0, total=0, scores=[None] * len(games))
            row, points = rows[key], total if rank else None
            row.wins += rank == 1
            row.total += points or 0
            row.scores[column] = PadScoreView(points=points, won=rank == 1, running=row.total)
    return [*rows.values()]
