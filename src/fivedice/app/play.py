"""Starting games and making moves. A change sets off what follows from it. Reading does not."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from fivedice.app.bots import Bots
from fivedice.app.luck import Luck
from fivedice.app.runner import Runner
from fivedice.app.tables import Tables
from fivedice.app.views import GameView, RollsView, view_of
from fivedice.host.access import OWNER, Visitor
from fivedice.host.access_control import AccessControl
from fivedice.host.actions import Action
from fivedice.host.host import Host
from fivedice.host.watchers import Watcher
from fivedice.rules import Cup, Game
from fivedice.store.games import SavedGame as SavedGame


class Play:
    def __init__(self, host: Host, access: AccessControl, tables: Tables, runner: Runner) -> None:
        self._host = host
        self._access = access
        self._tables = tables
        self._runner = runner
        self.luck = Luck(host.database, tables, runner)
        self.bots = Bots(host, tables, runner, self.luck)
        self._outside_changes: int | None = None

    def start(
        self,
        game: Game,
        cup: Cup | None = None,
        request_id: str | None = None,
        creator: str | None = None,
    ) -> SavedGame:
        """`creator` is the token of the device that is to run the game."""
        with self._host.database.writing():
            saved = self._host.start(game, cup, request_id)
            if creator:
                self._access.admit(saved.id, creator, "creator")
        return self._follow(saved)

    def load(self, game_id: str) -> SavedGame:
        return self._host.load(game_id)

    def latest(self, game_id: str) -> SavedGame:
        return self._host.latest(game_id)

    def view(self, saved: SavedGame) -> GameView:
        view, game = view_of(saved), saved.game
        if game.turn is not None and (table := self.bots.table_for(game, game.turn)):
            view.waiting = None if saved.tried else table.waiting_for(game.rules)
        return view

    def move(
        self,
        game_id: str,
        action: Action,
        version: int,
        move_id: str | None = None,
        *,
        after: Sequence[str] = (),
        visitor: Visitor = OWNER,
        dry_run: bool = False,
    ) -> SavedGame:
        saved = self._host.move(
            game_id, action, version, move_id, after=after, visitor=visitor, dry_run=dry_run
        )
        return saved if dry_run else self._follow(saved)

    def skip_bots(self, game_id: str, visitor: Visitor = OWNER) -> SavedGame:
        """Play on at once until it is a person's turn or the game is over."""
        visitor.check_playing(saved := self.load(game_id))
        while saved.game.bot_to_move:
            saved = self.bots.step(saved)
        return self._follow(saved)

    def rematch(self, game_id: str) -> SavedGame:
        return self._follow(self._host.rematch(game_id))

    def rolls(self, game_id: str) -> RollsView:
        saved, rolls = self._host.rolls(game_id)
        return RollsView(seed=saved.revealed_seed, seed_hash=saved.seed_hash, rolls=rolls)

    def delete(self, game_id: str) -> None:
        self._host.delete(game_id)

    @contextmanager
    def watching(self, game_id: str, watcher: Watcher) -> Iterator[None]:
        """A bot that was left in mid-turn, as in a terminal, plays on for its audience."""
        with self._host.watchers.watching(game_id, watcher):
            self.bots.wake(game_id)
            yield

    def look_for_outside_changes(self) -> None:
        """Another process that shares the database cannot tell this one of its moves."""
        before, self._outside_changes = self._outside_changes, self._host.database.outside_changes()
        if self._outside_changes != before:
            self.luck.catch_up()
            for game_id in self._host.watchers.watched():
                self._host.watchers.nudge(game_id)
                self.bots.wake(game_id)

    def _follow(self, saved: SavedGame) -> SavedGame:
        """Gets ready what this game will need next."""
        game = saved.game
        if game.finished:
            if game.virtual:
                self.luck.catch_up()
            return saved
        tutors_table = self._tables.solver if game.coach == "tutor" else None
        for table in {tutors_table, *(self.bots.table_for(game, seat) for seat in game.playing)}:
            if table and table.waiting_for(game.rules):
                self._runner.later(0, partial(table.prepare, game.rules))
        if game.bot_to_move:
            self.bots.wake(saved.id)
        return saved
