"""What the routes share: the running games and the templates."""

from collections import deque
from functools import partial
from typing import Annotated

from fastapi import Depends, Request

from fivedice.app.views import GameView, view_of
from fivedice.bots import LEVELS
from fivedice.coach.reviews import check_reviewable
from fivedice.host.bot_turns import BotPacer
from fivedice.host.door import Door
from fivedice.host.host import Host
from fivedice.host.reviewer import Reviewer
from fivedice.host.seating import Seating
from fivedice.host.solvers import Solvers
from fivedice.rules import Game
from fivedice.rules.words import counted
from fivedice.solver import Odds
from fivedice.store.database import Database
from fivedice.store.games import SavedGame
from fivedice.web.events import Streams
from fivedice.web.site import Site
from fivedice.web.templating import templates as templates

_ENCODINGS_KEPT = 8

templates.env.filters["counted"] = counted


class Club:
    """A server's host, with all that works beside it."""

    def __init__(self, database: Database, site: Site) -> None:
        self.site = site
        self.solvers = Solvers()
        self.host = Host(database, self.solvers.odds)
        self.bots = BotPacer(self.host)
        self.reviewer = Reviewer(database, partial(self.solvers.solver.get, patience=None))
        self.door = Door(self.host, locked=site.shared)
        self.seating = Seating(self.host, self.door)
        self.streams = Streams(self.host, self.attend_as_json)
        self._just_encoded: deque[tuple[SavedGame, bytes]] = deque(maxlen=_ENCODINGS_KEPT)

    def attend(self, saved: SavedGame) -> GameView:
        """The game's view. Since someone is at this table, get ready what it will need."""
        game = saved.game
        has_bots = any(seat.player.bot for seat in game.seats)
        if not game.finished and (has_bots or game.coach == "tutor"):
            self.solvers.solver.prepare(game.rules)
        if not game.finished and any(_plays_to_win(game, seat) for seat in game.playing):
            self.solvers.distributions.prepare(game.rules)
        if game.finished and game.virtual:
            self.reviewer.catch_up()
        view = view_of(saved)
        if game.turn is not None and game.bot_to_move:
            self.bots.wake(saved.id)
            view.waiting = self.solvers.solver.waiting_for(game.rules)
            if _plays_to_win(game, game.turn):
                view.waiting = self.solvers.distributions.waiting_for(game.rules)
        return view

    def attend_as_json(self, saved: SavedGame) -> bytes:
        """For the event loop alone. A move's answer and its streams share one encoding."""
        for recent, encoded in self._just_encoded:
            if recent is saved:
                return encoded
        encoded = self.attend(saved).model_dump_json().encode()
        self._just_encoded.append((saved, encoded))
        return encoded

    def odds_for_review(self, game: Game) -> Odds:
        check_reviewable(game)  # Before any solver is built for it.
        return self.solvers.odds(game.rules)


def _plays_to_win(game: Game, seat: int) -> bool:
    level = game.seats[seat].player.bot
    return level is not None and LEVELS[level].foresight.to_win and len(game.playing) > 1


async def _club(request: Request) -> Club:
    club: Club = request.app.state.club
    return club


TheClub = Annotated[Club, Depends(_club)]
