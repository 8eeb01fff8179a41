"""One person against one bot after another, each stronger than the last."""

from pydantic import BaseModel, Field

from fivedice.app.abilities import Abilities, Machine
from fivedice.app.wording import Text
from fivedice.host.access import Visitor
from fivedice.host.host import Host
from fivedice.rules import Game, Player, RuleError, RuleSet
from fivedice.rules.levels import LEVELS
from fivedice.rules.play.lineup import check_players
from fivedice.rules.text.messages import Message
from fivedice.store.games import SavedGame
from fivedice.store.ladder import record_against_bots
from fivedice.store.players import find_player
from fivedice.store.renaming import give_seat_to


class BotView(BaseModel):
    level: str
    name: Text


class RungView(BotView):
    summary: Text
    wins: int
    losses: int


class LadderView(BaseModel):
    rungs: list[RungView] = Field(description="The weakest first.")
    next: int = Field(description="The rung above the highest that has been beaten, or the top.")


class Ladder:
    def __init__(self, host: Host, machine: Machine) -> None:
        self._host = host
        self._machine = machine

    def view(self, player: str, rules: RuleSet) -> LadderView:
        with self._host.database.snapshot() as sql:
            record = record_against_bots(sql, player)
        rungs = [
            RungView(
                level=level.id, name=level.name, summary=level.summary, wins=wins, losses=losses
            )
            for level in map(LEVELS.__getitem__, self._machine.can(rules).bots)
            for wins, losses in [record.get(level.id, (0, 0))]
        ]
        above = max((number + 1 for number, rung in enumerate(rungs) if rung.wins), default=0)
        return LadderView(rungs=rungs, next=min(above, len(rungs) - 1))

    def name_player(self, game_id: str, name: str, was: str | None, visitor: Visitor) -> SavedGame:
        """For the one person in a game against bots, who began it without giving a name."""
        visitor.check_in_charge()
        with self._host.changing(game_id) as saved, self._host.database.writing() as sql:
            players = [seat.player for seat in saved.game.seats]
            people = [seat for seat, player in enumerate(players) if not player.bot]
            if len(people) != 1 or len(players) == 1:
                message = Message("Only the one person in a game against bots can be named.")
                raise RuleError("player_count", message)
            if was is not None and players[people[0]].name not in (was, name):
                raise RuleError("name_taken", Message("This game is already under another name."))
            players[people[0]] = named = Player(find_player(sql, name) or name)
            check_players(players)
            give_seat_to(sql, game_id, people[0], named.name)
        self._host.watchers.nudge_all()
        return self._host.load(game_id)


def next_bot_after(game: Game, can: Abilities) -> BotView | None:
    """If one person has just beaten one bot, and there is a stronger one here."""
    if len(game.playing) != 2 or len(game.seats) != 2 or len(game.winners) != 1:
        return None
    winner, loser = (game.seats[seat].player for seat in (game.winners[0], 1 - game.winners[0]))
    if winner.bot or loser.bot not in can.bots[:-1]:
        return None
    level = LEVELS[can.bots[can.bots.index(loser.bot) + 1]]
    return BotView(level=level.id, name=level.name)
