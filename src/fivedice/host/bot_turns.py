"""Bots' moves, one at a time, and the pace at which a server makes them."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from fivedice.bots import Bot, Position
from fivedice.host.actions import Action, StaleMoveError, Throw
from fivedice.host.host import Host
from fivedice.host.solvers import SolverNotReadyError
from fivedice.rules import Keep, RuleError
from fivedice.rules.dice import places_of
from fivedice.rules.facts import Scored
from fivedice.store.games import NoSuchGameError, SavedGame
from fivedice.store.listings import games_with_bots

PAUSE_SECONDS = 1.1
_RETRY_SECONDS = 5.0

_log = logging.getLogger(__name__)


def bot_step(host: Host, saved: SavedGame) -> SavedGame:
    """Roll or score once for the bot whose turn it is, unless the game has just moved on."""
    game = saved.game
    if game.turn is None or game.bot_to_move is None:
        return saved
    seat = game.seats[game.turn]
    odds = host.odds_for(game.rules)
    bot = Bot(game.bot_to_move, odds.solver, odds)
    action: Action = Throw()
    if seat.rolls:
        move = bot.choose(
            Position(seat.card, seat.dice, seat.rolls_left, game.rivals_of(game.turn))
        )
        if isinstance(move, Keep):
            action = Throw(places_of(move.faces, seat.dice, first=seat.rolls[-1].held))
        else:
            action = Scored(move.box, game.turn)
    try:
        return host.move(saved.id, action, game.version, by_bot=True)
    except (StaleMoveError, RuleError):
        latest = host.load(saved.id)
        if latest.game.version == game.version:
            raise
        return latest


def skip_bots(host: Host, game_id: str) -> SavedGame:
    """Play on at once until it is a person's turn or the game is over."""
    saved = host.load(game_id)
    while saved.game.bot_to_move:
        saved = bot_step(host, saved)
    return saved


class BotPacer:
    """One thread that moves for all of a server's bots: slowly if anyone is watching."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._changed = threading.Condition()
        self._due: dict[str, float] = {}
        self._stopping = False

    @contextmanager
    def running(self) -> Iterator[None]:
        """Starts with the games that a restart interrupted."""
        for game_id in games_with_bots(self._host.database):
            self.wake(game_id)
        thread = threading.Thread(target=self._run, daemon=True)
        thread.start()
        try:
            yield
        finally:
            with self._changed:
                self._stopping = True
                self._changed.notify()
            thread.join()

    def wake(self, game_id: str) -> None:
        """The first move always waits, which gives a page time to start watching."""
        with self._changed:
            self._due.setdefault(game_id, time.monotonic() + PAUSE_SECONDS)
            self._changed.notify()

    def _run(self) -> None:
        while game_id := self._next_due():
            pause = self._step(game_id)
            if pause is not None:
                with self._changed:
                    self._due[game_id] = time.monotonic() + pause

    def _next_due(self) -> str | None:
        with self._changed:
            while not self._stopping:
                game_id = min(self._due, key=self._due.__getitem__, default=None)
                wait = None if game_id is None else self._due[game_id] - time.monotonic()
                if game_id is not None and wait is not None and wait <= 0:
                    del self._due[game_id]
                    return game_id
                self._changed.wait(wait)
        return None

    def _step(self, game_id: str) -> float | None:
        """Make one move, and say how long until the next, if there is one."""
        try:
            if not bot_step(self._host, self._host.load(game_id)).game.bot_to_move:
                return None
        except NoSuchGameError:
            return None
        except SolverNotReadyError:
            return 0.0
        except Exception as error:
            # One game's trouble, such as a full disk, must not stop the rest.
            _log.warning("A bot could not move in game %s: %s", game_id, error)
            return _RETRY_SECONDS if self._host.watchers.any(game_id) else None
        return PAUSE_SECONDS if self._host.watchers.any(game_id) else 0.0
