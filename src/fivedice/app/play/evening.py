"""What goes with a result: the series' pad, the records that fell, and who plays next."""

from pydantic import BaseModel, Field

from fivedice.app.abilities import Abilities, Machine
from fivedice.app.page import Page
from fivedice.app.play.broken_records import records_broken_in
from fivedice.app.play.ladder import BotView, next_bot_after
from fivedice.app.play.series import PadRowView, pad_of
from fivedice.app.wording import Text
from fivedice.host.access import Visitor
from fivedice.host.host import Host
from fivedice.host.rematches import lineup_after, staying_in
from fivedice.rules.levels import LEVELS
from fivedice.store.games import SavedGame
from fivedice.store.results import player_key


class NextPlayerView(BaseModel):
    name: str
    bot: str | None
    plays: bool = Field(description="False for someone who has left, or sat this game out.")


class EveningView(BaseModel):
    pad: list[PadRowView]
    column: int | None = Field(description="This game's place in the pad, from 0, if it counts.")
    feats: list[Text] = Field(description="The personal bests and house records that fell.")
    next: list[NextPlayerView] = Field(description="In the order of a rematch that rotates.")
    next_bot: BotView | None = Field(description="The stronger one, after a win against a bot.")


class Evening:
    def __init__(self, host: Host, machine: Machine) -> None:
        self._machine = machine
        self._host = host

    def view(self, game_id: str, visitor: Visitor) -> EveningView:
        saved = self._host.load(game_id)
        with self._host.database.snapshot() as sql:  # A long record book must not hold up a move.
            broken_records = records_broken_in(sql, saved, with_history=visitor.belongs)
        can = self._machine.can(saved.game.rules)
        return EveningView(
            pad=pad_of(saved.series),
            column=len(saved.neighbours.earlier) if saved.game.winners else None,
            feats=broken_records,
            next=_next_players(saved, can),
            next_bot=next_bot_after(saved.game, can),
        )

    def printed(self, game_id: str) -> Page:
        saved = self._host.load(game_id)
        games = saved.series
        return {
            "game_id": saved.id,
            "rules": saved.game.rules.id,
            "started": self._host.load(games[0].id).started if games else saved.started,
            "games": len(games),
            "pad": pad_of(games),
        }


def _next_players(saved: SavedGame, can: Abilities) -> list[NextPlayerView]:
    lineup = lineup_after(saved.game, True, can.lineup(staying_in(saved.game)))
    staying = [(each.name, each.bot, True) for each in lineup]
    others = [(seat.name, seat.player.bot, False) for seat in saved.game.seats]
    others += ((each.name, each.bot, False) for game in saved.series for each in game.scores)
    players: dict[str, NextPlayerView] = {}
    for name, bot, plays in staying + others:
        if bot not in LEVELS or bot in can.bots:
            players.setdefault(player_key(name), NextPlayerView(name=name, bot=bot, plays=plays))
    return [*players.values()]
