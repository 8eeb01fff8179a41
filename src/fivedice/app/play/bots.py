"""Bots' moves, one at a time, and the pace at which they are made."""

import logging
from collections import deque
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from fivedice.app.abilities import NotHereError
from fivedice.app.background.loading import PATIENCE_SECONDS, NotReadyError, Table
from fivedice.app.background.runner import Runner
from fivedice.app.background.solvers import Tables
from fivedice.app.coach.luck import Luck
from fivedice.host.actions import Action, StaleMoveError, Throw
from fivedice.host.host import Host
from fivedice.rules import Game, Keep, RuleError
from fivedice.rules.levels import LEVELS, OWN_BOT
from fivedice.rules.pad.dice import places_of
from fivedice.rules.play.facts import Scored
from fivedice.rules.position import Position
from fivedice.rules.rules_of_thumb import habitual_move
from fivedice.rules.text.messages import Joined, Message
from fivedice.store.games import DamagedGameError, NoSuchGameError, SavedGame
from fivedice.store.listings import games_with_bots

if TYPE_CHECKING:
    from fivedice.bots import Strategy

# Before each of the four or so moves of a turn.
PAUSE_SECONDS, SLOW_PAUSE_SECONDS = 0.36, 1.1
_MOST_SLOW_GAMES = 1000
_MOVES_WHILE_A_PAGE_LOADS = 8
_ASK_FOR_TABLE_SECONDS = 0.1
_RETRY_SECONDS = 5.0

_log = logging.getLogger(__name__)


class Bots:
    """They pause between moves while anyone is watching, and otherwise at once.

    `own` has the strategies that this process has loaded, by the names of their seats.
    """

    def __init__(self, host: Host, tables: Tables, runner: Runner, luck: Luck) -> None:
        self._host = host
        self._tables = tables
        self._runner = runner
        self._luck = luck
        self._awake: set[str] = set()
        self._slow_games: deque[str] = deque(maxlen=_MOST_SLOW_GAMES)
        self.own: dict[str, Strategy] = {}

    def resume(self) -> None:
        """Goes on with the games in which a bot was left to move."""
        for game_id in games_with_bots(self._host.database):
            with suppress(NoSuchGameError, DamagedGameError):
                if self._host.load(game_id).game.bot_to_move:
                    self.wake(game_id)

    def wake(self, game_id: str) -> None:
        """The first move always waits, which gives a page time to start watching."""
        self._runner.later(0, partial(self._schedule, game_id, self._pause_in(game_id)))

    def set_pace(self, game_id: str, is_slow: bool) -> None:
        """It is not stored, so a page says it whenever it connects."""
        with suppress(ValueError):
            self._slow_games.remove(game_id)
        if is_slow:
            self._slow_games.append(game_id)

    def _pause_in(self, game_id: str) -> float:
        return SLOW_PAUSE_SECONDS if game_id in self._slow_games else PAUSE_SECONDS

    def table_for(self, game: Game, seat: int) -> Table[Any] | None:
        """The largest table that the seat's bot needs, if it needs any."""
        level = game.seats[seat].player.bot
        if level is None or level == OWN_BOT or self._tables.machine.can(game.rules).no_bot(level):
            return None
        if (foresight := LEVELS[level].foresight).habits:
            return None
        to_win = foresight.to_win and len(game.playing) > 1
        return self._tables.distributions if to_win else self._tables.solver

    def why_absent(self, saved: SavedGame) -> str | None:
        """If the turn is that of a bot that cannot play here. No other plays in its name."""
        game = saved.game
        if game.turn is None or game.bot_to_move is None:
            return None
        name = game.seats[game.turn].name
        if game.bot_to_move != OWN_BOT:
            why = self._tables.machine.can(game.rules).no_bot(game.bot_to_move)
            way_on = Message("To play on here, let %(name)s leave, in the game menu.", name=name)
            return why and Joined([why, way_on])
        if name in self.own:
            return None
        command = f"fivedice play --resume {saved.id} --bot module:Class"
        return Message(
            "%(name)s plays only in a terminal, with %(command)s.", name=name, command=command
        )

    def step(self, saved: SavedGame, patience: float = PATIENCE_SECONDS) -> SavedGame:
        """Roll or score once for the bot whose turn it is, unless the game has just moved on."""
        game = saved.game
        if game.turn is None or game.bot_to_move is None:
            return saved
        if why := self.why_absent(saved):
            raise NotHereError(why)
        action = self._choose(saved, game.turn, game.bot_to_move, patience)
        try:
            return self._host.move(saved.id, action, game.version, by_bot=True)
        except (StaleMoveError, RuleError):
            latest = self._host.load(saved.id)
            if latest.game.version == game.version:
                raise
            return latest

    def _choose(self, saved: SavedGame, number: int, level: str, patience: float) -> Action:
        game, seat = saved.game, saved.game.seats[number]
        odds = self._tables.odds(game.rules, patience) if self.table_for(game, number) else None
        if not seat.rolls:
            return Throw()
        dice = tuple(sorted(seat.dice))
        position = Position(seat.card, dice, seat.rolls_left, game.rivals_of(number))
        if level != OWN_BOT and (habits := LEVELS[level].foresight.habits):
            move = habitual_move(habits, seat.card, dice, seat.rolls_left)
        else:
            from fivedice.bots import Bot  # It brings NumPy with it.
            from fivedice.bots.strategy import legal_move

            strategy = Bot(level, odds.solver, odds) if odds else self.own[seat.name]
            move = legal_move(strategy, f"game {saved.id}", position)
        if isinstance(move, Keep):
            return Throw(places_of(move.faces, seat.dice, first=seat.rolls[-1].held))
        return Scored(move.box, number)

    def _schedule(self, game_id: str, pause: float) -> None:
        """Only the runner calls this and `_take_step`, one at a time, so they need no lock."""
        if game_id not in self._awake:
            self._awake.add(game_id)
            self._runner.later(pause, partial(self._take_step, game_id))

    def _take_step(self, game_id: str) -> None:
        self._awake.remove(game_id)
        watched = self._host.watchers.any(game_id)
        try:
            game = self.step(self._host.load(game_id), patience=0).game
            if game.bot_to_move:
                is_paced = watched or _may_soon_be_watched(game)
                self._schedule(game_id, self._pause_in(game_id) if is_paced else 0)
            elif game.finished:
                self._luck.catch_up()
        except NoSuchGameError:
            pass
        except NotHereError:
            if watched:
                self._schedule(game_id, _RETRY_SECONDS)
        except NotReadyError:
            self._schedule(game_id, _ASK_FOR_TABLE_SECONDS)
        except Exception as error:
            # One game's trouble, such as a full disk, must not stop the rest.
            _log.warning("A bot could not move in game %s: %s", game_id, error)
            if watched:
                self._schedule(game_id, _RETRY_SECONDS)


def _may_soon_be_watched(game: Game) -> bool:
    """With no person to wait for, the game would be over before its page had loaded."""
    return game.version < _MOVES_WHILE_A_PAGE_LOADS and all(s.player.bot for s in game.seats)
