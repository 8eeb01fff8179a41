"""Starting games and making moves. A change sets off what follows from it. Reading does not."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from fivedice.app.background.runner import Runner
from fivedice.app.background.solvers import Tables
from fivedice.app.coach.luck import Luck
from fivedice.app.play.bots import Bots
from fivedice.app.play.game_view import GameView, RollsView, view_of
from fivedice.app.wording import for_reader, readers_catalogue
from fivedice.host.access import OWNER, Visitor
from fivedice.host.access_control import AccessControl, Device
from fivedice.host.actions import Action
from fivedice.host.host import Host
from fivedice.host.rematches import staying_in
from fivedice.host.watchers import Watcher
from fivedice.records.game_links.adding import add_answered_challenges
from fivedice.rules import Cup, Game, Player, RuleSet
from fivedice.rules.levels import OWN_BOT
from fivedice.rules.play.facts import Added
from fivedice.store.games import Occasion
from fivedice.store.games import SavedGame as SavedGame
from fivedice.store.members import set_starter

_ENCODINGS_KEPT = 8


class Play:
    def __init__(
        self,
        host: Host,
        access: AccessControl,
        tables: Tables,
        runner: Runner,
        bots: Bots,
        luck: Luck,
    ) -> None:
        self._host = host
        self._access = access
        self._tables = tables
        self._runner = runner
        self._luck = luck
        self._bots = bots
        self._just_encoded: deque[tuple[SavedGame, object, bytes]] = deque(maxlen=_ENCODINGS_KEPT)

    def start(
        self,
        game: Game,
        cup: Cup | None = None,
        request_id: str | None = None,
        starter: Device | None = None,
        occasion: Occasion = Occasion(),  # noqa: B008
    ) -> SavedGame:
        self._check_bots([seat.player for seat in game.seats], game.rules)
        member = starter.member if starter else None
        if request_id and member:
            request_id = f"{member} {request_id}"  # Or it could name someone else's game.
        with self._host.database.writing() as sql:
            saved = self._host.start(game, cup, request_id, occasion)
            if member:
                set_starter(sql, saved.id, member)
            if starter:  # A member's rights go with their key, and end with it.
                self._access.admit(saved.id, starter, "guest" if member else "creator")
        return self._schedule_what_follows(saved)

    def load(self, game_id: str) -> SavedGame:
        return self._host.load(game_id)

    def latest(self, game_id: str) -> SavedGame:
        return self._host.latest(game_id)

    def view(self, saved: SavedGame) -> GameView:
        view, game = view_of(saved, self._tables.machine), saved.game
        if game.turn is not None and (table := self._bots.table_for(game, game.turn)):
            why = None if saved.tried else table.waiting_for(game.rules)
        else:
            why = self._bots.why_absent(saved)
        view.waiting = why and str(for_reader(why))
        return view

    def view_as_json(self, saved: SavedGame) -> bytes:
        """A move's answer and the pages that watch it share one encoding for each language."""
        catalogue = readers_catalogue.get()
        for recent, worded_from, encoded in tuple(self._just_encoded):
            if recent is saved and worded_from is catalogue:
                return encoded
        encoded = self.view(saved).model_dump_json().encode()
        self._just_encoded.append((saved, catalogue, encoded))
        return encoded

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
        if isinstance(action, Added) and action.bot:
            visitor.check_in_charge()
            self._check_bots([Player(action.name, action.bot)], self.load(game_id).game.rules)
        saved = self._host.move(
            game_id, action, version, move_id, after=after, visitor=visitor, dry_run=dry_run
        )
        return saved if dry_run else self._schedule_what_follows(saved)

    def skip_bots(self, game_id: str, visitor: Visitor = OWNER) -> SavedGame:
        """Play on at once until it is a person's turn or the game is over."""
        visitor.check_playing(saved := self.load(game_id))
        while saved.game.bot_to_move:
            saved = self._bots.step(saved)
        return self._schedule_what_follows(saved)

    def rematch(
        self,
        game_id: str,
        rotate: bool = False,
        players: Sequence[Player] | None = None,
        visitor: Visitor = OWNER,
    ) -> SavedGame:
        saved, latest = self.load(game_id), self.latest(game_id)
        if not visitor.may_ask_for_rematch(latest if latest.game.finished else saved):
            visitor.check_in_charge()
        own_bots = {seat.player for seat in latest.game.seats if seat.player.bot == OWN_BOT}
        self._check_bots([each for each in players or () if each not in own_bots], saved.game.rules)
        if players is None:
            last = self.load(self._host.from_here_on(game_id)[-1]).game
            players = self._tables.machine.can(last.rules).lineup(staying_in(last))
        return self._schedule_what_follows(self._host.rematch(game_id, rotate, players))

    def rolls(self, game_id: str) -> RollsView:
        saved, rolls = self._host.rolls(game_id)
        return RollsView(seed=saved.revealed_seed, seed_hash=saved.seed_hash, rolls=rolls)

    def delete(self, game_id: str) -> None:
        self._host.delete(game_id)

    @contextmanager
    def watching(self, game_id: str, watcher: Watcher) -> Iterator[None]:
        """A bot that was left in mid-turn, as in a terminal, plays on for its audience."""
        with self._host.watchers.watching(game_id, watcher):
            self._bots.wake(game_id)
            yield

    def _check_bots(self, players: Sequence[Player], rules: RuleSet) -> None:
        for player in players:
            if player.bot and player.name not in self._bots.own:
                self._tables.machine.can(rules).check_bot(player.bot)

    def _schedule_what_follows(self, saved: SavedGame) -> SavedGame:
        game = saved.game
        if game.finished:
            if saved.challenges:
                add_answered_challenges(self._host.database)
            if game.virtual:
                self._luck.catch_up()
            return saved
        has_tutor = game.coach == "tutor" and self._tables.machine.can(game.rules).coach
        tutors_table = self._tables.solver if has_tutor else None
        for table in {tutors_table, *(self._bots.table_for(game, seat) for seat in game.playing)}:
            if table and table.waiting_for(game.rules):
                self._runner.later(0, partial(table.prepare, game.rules))
        if game.bot_to_move:
            self._bots.wake(saved.id)
        return saved
