"""The one path that every move takes."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from fivedice.host.access import OWNER, Visitor
from fivedice.host.actions import Action, Throw, check_version, seat_of
from fivedice.host.ids import digest, typable
from fivedice.host.move_limit import check_move_limit
from fivedice.host.rematches import lineup_after, seat_phones
from fivedice.host.watchers import Watchers
from fivedice.rules import Cup, Game, Player, RuleError
from fivedice.rules.levels import check_bot, level_named
from fivedice.rules.play.audit import LoggedRoll, rolls_in
from fivedice.rules.play.facts import Added, Erased, Fact, Scored, Undone
from fivedice.rules.text.messages import Message
from fivedice.store.database import Database
from fivedice.store.games import Games, Occasion, SavedGame
from fivedice.store.keys import Keys
from fivedice.store.members import set_starter, starter_of

_ID_LENGTH = 10


class Host:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.watchers = Watchers()
        self._games = Games(database)

    def start(
        self,
        game: Game,
        cup: Cup | None = None,
        request_id: str | None = None,
        occasion: Occasion = Occasion(),  # noqa: B008
    ) -> SavedGame:
        """A repeated `request_id` gives the game that it started."""
        is_public, cup = game.virtual and cup is not None, cup or Cup(secrets.token_hex(32))
        for seat in game.seats:
            check_bot(seat.player.bot)
        request = None if request_id is None else digest(request_id)
        with self.database.writing():
            game_id = self._games.started_by(request)
            if game_id is None:
                game_id = typable(_ID_LENGTH)
                self._games.add(game_id, game, cup, request, occasion, is_public)
        return self.load(game_id)

    def load(self, game_id: str) -> SavedGame:
        return self._games.load(game_id)

    @contextmanager
    def changing(self, game_id: str) -> Iterator[SavedGame]:
        """The game, which nobody else can change meanwhile. Watchers hear only after the commit."""
        with self.database.writing():
            yield self.load(game_id)
        self.watchers.nudge(game_id)

    def move(
        self,
        game_id: str,
        action: Action,
        version: int,
        move_id: str | None = None,
        *,
        after: Sequence[str] = (),
        visitor: Visitor = OWNER,
        by_bot: bool = False,
        dry_run: bool = False,
    ) -> SavedGame:
        """`after` has the ids of the sender's own moves that `version` does not count yet."""
        if dry_run and isinstance(action, Throw):
            raise RuleError("cannot_try", "A roll cannot be tried, since that would show the dice.")
        if isinstance(action, Scored) and action.seat is None:
            seen_turn = self._turn_seen(game_id, version, move_id, visitor)
        with self.database.reading() if dry_run else self.database.writing():
            saved = self.load(game_id)
            game = saved.game
            # Before the seat is checked: by the time of a retry, it may be someone else's turn.
            if self._is_made(game_id, move_id):
                return saved
            if isinstance(action, Scored) and action.seat is None and version < game.version:
                action = replace(action, seat=seen_turn)
            own = self._games.versions_of(game_id, after)
            _check_move(saved, action, version, own, visitor, by_bot)
            fact = _fact_of(saved, action)
            holders = (*saved.holders, None) if isinstance(fact, Added) else saved.holders
            moved = replace(saved, game=game.apply(fact), holders=holders, tried=dry_run)
            if dry_run:
                return moved
            self._games.append(game_id, fact, moved.game, move_id)
            series = self.chain(game_id) if game.winners or moved.game.winners else [game_id]
        for each in series:
            self.watchers.nudge(each, moved if each == game_id else None)
        return moved

    def _is_made(self, game_id: str, move_id: str | None) -> bool:
        return move_id is not None and bool(self._games.versions_of(game_id, [move_id]))

    def _turn_seen(
        self, game_id: str, version: int, move_id: str | None, visitor: Visitor
    ) -> int | None:
        """The seat that a move without one means. It may no longer have the turn.

        Finding it can take a replay, which is done for players only, and holds no lock.
        """
        saved = self.load(game_id)
        if not 0 <= version < saved.game.version or self._is_made(game_id, move_id):
            return saved.game.turn
        visitor.check_playing(saved)
        return self._games.as_of(game_id, version).turn

    def versions_of(self, game_id: str, move_ids: Sequence[str]) -> list[int]:
        return self._games.versions_of(game_id, move_ids)

    def from_here_on(self, game_id: str) -> list[str]:
        return self._games.from_here_on(game_id)

    def chain(self, game_id: str) -> list[str]:
        return self._games.chain(game_id)

    def latest(self, game_id: str) -> SavedGame:
        """The last of this game and its rematches, unless an undo has reopened an earlier one."""
        with self.database.reading():
            return self.load(self._games.latest(game_id))

    def rematch(
        self, game_id: str, rotate: bool = False, players: Sequence[Player] | None = None
    ) -> SavedGame:
        """The rematch that is under way, or else a new one of the chain's latest game.

        It is for these `players`, or else for those who stayed, on the same devices.
        """
        keys = Keys(self.database)
        with self.database.writing() as sql:
            if not self.load(game_id).game.finished:
                raise RuleError(
                    "game_not_over", Message("Finish or abandon this game before a rematch.")
                )
            latest = self.load(self._games.from_here_on(game_id)[-1])
            old = latest.game
            if not old.finished:
                return latest
            lineup = lineup_after(old, rotate, players)
            new = self.start(Game.start(lineup, old.dice_kind, old.rules, old.coach))
            keys.admit_all(latest.id, new.id)
            set_starter(sql, new.id, starter_of(sql, latest.id))
            seat_phones(keys, new, self.chain(latest.id))
            self._games.link_rematch(latest.id, new.id)
        self.watchers.nudge(latest.id)
        return self.load(new.id)

    def rolls(self, game_id: str) -> tuple[SavedGame, list[LoggedRoll]]:
        """Every roll of a game whose seed is out, for checking."""
        saved = self.load(game_id)
        if not saved.game.virtual:
            raise RuleError(
                "real_dice", Message("This game has real dice, so there is no seed to check.")
            )
        if saved.revealed_seed is None:
            raise RuleError(
                "game_not_over", Message("The seed stays secret until the game ends. Check then.")
            )
        return saved, list(rolls_in(self._games.as_of(game_id, 0), self._games.facts(game_id)))

    def delete(self, game_id: str) -> None:
        self._games.delete(game_id)
        self.watchers.nudge_all()  # It may have been another game's rematch.


def _check_move(
    saved: SavedGame, action: Action, version: int, own: list[int], visitor: Visitor, by_bot: bool
) -> None:
    game = saved.game
    if isinstance(action, Throw) and version + sum(n > version for n in own) != game.version:
        # It was meant for an earlier turn, so it is no move for another's seat.
        visitor.check_playing(saved)
    else:
        visitor.check_move(saved, action)
    check_version(game, action, version, own)
    check_move_limit(game, action, visitor)
    number = seat_of(game, action)
    # The rules let a bot's seat roll and score. Only the host may do it.
    if isinstance(action, Throw | Scored) and number in game.due and not by_bot:
        game.seats[number].check_person()


def _fact_of(saved: SavedGame, action: Action) -> Fact:
    if isinstance(action, Throw):
        return saved.game.throw(saved.cup, action.hold)
    if isinstance(action, Added) and saved.stays_alone:
        raise RuleError("player_count", Message("A daily game or a challenge is played alone."))
    if isinstance(action, Undone | Erased) and saved.challenges:
        message = Message("That box stands, since you have now seen your friend's dice.")
        raise RuleError("too_late_to_undo", message)
    if isinstance(action, Added) and action.bot is not None:
        level_named(action.bot)
    return action
