"""What the routes share: the running games and the templates."""

from functools import partial
from pathlib import Path
from typing import Annotated

from fastapi import Depends, Request
from fastapi.templating import Jinja2Templates
from jinja2 import Environment, PackageLoader, StrictUndefined

from fivedice.host.bot_turns import BotPacer
from fivedice.host.door import Door
from fivedice.host.host import Host
from fivedice.host.reviewer import Reviewer
from fivedice.host.solvers import Solvers
from fivedice.rules.words import counted
from fivedice.store.database import Database
from fivedice.store.games import SavedGame
from fivedice.web.events import Streams
from fivedice.web.site import Site
from fivedice.web.views import GameView, view_of

STATIC = Path(__file__).parent / "static"

templates = Jinja2Templates(
    env=Environment(
        loader=PackageLoader("fivedice.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
)

templates.env.filters["counted"] = counted


class Club:
    """A server's host, with all that works beside it."""

    def __init__(self, database: Database, site: Site) -> None:
        self.site = site
        self.solvers = Solvers()
        self.host = Host(database, self.solvers.solver.get)
        self.bots = BotPacer(self.host)
        self.reviewer = Reviewer(database, partial(self.solvers.solver.get, patience=None))
        self.door = Door(self.host, locked=site.shared)
        self.streams = Streams(self.host, self.attend)

    def attend(self, saved: SavedGame) -> GameView:
        """The game's view. Since someone is at this table, get ready what it will need."""
        game = saved.game
        has_bots = any(seat.player.bot for seat in game.seats)
        if not game.finished and (has_bots or game.coach == "tutor"):
            self.solvers.solver.prepare(game.rules)
        if game.finished and game.virtual:
            self.reviewer.catch_up()
        if game.bot_to_move:
            self.bots.wake(saved.id)
        return view_of(saved)


async def _club(request: Request) -> Club:
    club: Club = request.app.state.club
    return club


TheClub = Annotated[Club, Depends(_club)]
