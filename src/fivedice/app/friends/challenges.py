"""Answering a challenge, and keeping the other games with its dice out of sight meanwhile."""

from collections.abc import Mapping
from datetime import UTC, date, datetime, timedelta

from fivedice.app.page import Page
from fivedice.app.play.daily import Daily
from fivedice.app.play.games import Play
from fivedice.host.access_control import Device
from fivedice.host.host import Host
from fivedice.records.game_links.adding import (
    add_answered_challenges,
    arrivals_of,
)
from fivedice.records.game_links.frame import MOST_LINKS, BadLinkError, codes_in
from fivedice.records.game_links.reading import read_code
from fivedice.records.game_links.who_is_who import remember_answers
from fivedice.rules import Cup, Game
from fivedice.rules.text.messages import Message
from fivedice.rules.text.names import name_key
from fivedice.store.daily import has_housemates
from fivedice.store.games import SavedGame
from fivedice.store.players import find_player, former_names
from fivedice.store.results import utc
from fivedice.store.same_dice import attempts_with, hold_challenges, latest_solitaires

_LATELY, _GAMES_WATCHED = timedelta(30), 30


class Challenges:
    def __init__(self, host: Host, play: Play, daily: Daily) -> None:
        self._host = host
        self._play = play
        self._daily = daily

    def answer(
        self,
        text: str,
        name: str,
        today: date | None = None,
        starter: Device | None = None,
        same: Mapping[str, str] | None = None,
    ) -> SavedGame:
        """Starts the player's one try at a link's dice, or gives the one that they have."""
        codes = codes_in(text)
        parcels = [*map(read_code, codes)]
        if not (sent := parcels[0].challenge):
            message = Message(
                "That link is no challenge. Only a solo game with virtual dice is one."
            )
            raise BadLinkError(message)
        dice = (sent.record.rules, sent.seed)
        codes = [
            code
            for code, parcel in zip(codes, parcels, strict=True)
            if parcel.challenge and (parcel.challenge.record.rules, parcel.challenge.seed) == dice
        ]
        parcels = [*map(read_code, codes)]
        with self._host.database.writing() as sql:
            name = name if find_player(sql, name) else former_names(sql).get(name_key(name), name)
            game = Game.start([name], "virtual", sent.record.rules, "off")
            remember_answers(sql, [parcel.games[0] for parcel in parcels], same or {})
            tries = {name_key(each.name): each for each in reversed(attempts_with(sql, *dice))}
            if own := tries.get(name_key(name)):
                saved = self._play.load(own.game)
            elif day := sent.record.daily:
                saved = self._daily.start(name, date.fromisoformat(day), today, starter)
            else:
                saved = self._play.start(game, Cup(sent.seed), starter=starter)
            held = [*dict.fromkeys([*saved.challenges, *codes])][:MOST_LINKS]
            is_own_link = [each.as_here.id for each in arrivals_of(sql, parcels)] == [saved.id]
            if held != [*saved.challenges] and not is_own_link:
                hold_challenges(sql, saved.id, held)
        if saved.game.finished:
            add_answered_challenges(self._host.database)
        self._host.watchers.nudge(saved.id)
        return self._play.load(saved.id)

    def cover(self, saved: SavedGame) -> Page | None:
        """What to show in place of a game whose dice someone here may yet want to play.

        `safe_for` names those who have nothing to lose by seeing it.
        """
        game = saved.game
        if not (game.is_solitaire and game.version):
            return None
        name = game.seats[0].name
        with self._host.database.reading() as sql:
            attempts = attempts_with(sql, game.rules.id, str(saved.cup.seed))
            is_shared = saved.daily and (saved.origin == "link" or has_housemates(sql, name))
        is_awaited = any(each.status == "playing" and each.game != saved.id for each in attempts)
        if not (is_shared or is_awaited or (not game.finished and attempts[1:])):
            return None
        done = (each for each in attempts if each.status != "playing" or each.game == saved.id)
        return {
            "day": saved.daily and saved.daily.isoformat(),
            "name": name,
            "safe_for": [each.name for each in done if not each.was_sent],
        }

    def on_home(self) -> Page:
        """The latest game that could be sent, and the latest that others have played too."""
        since, replies, latest = utc(datetime.now(UTC) - _LATELY), [], dict[str, Page]()
        with self._host.database.reading() as sql:
            for game_id, rules, seed in latest_solitaires(sql, since, _GAMES_WATCHED):
                attempts = attempts_with(sql, rules, seed)
                (own,) = (each for each in attempts if each.game == game_id)
                others = [e for e in attempts if e.status == "finished" and e.game != game_id]
                latest.setdefault(own.name, {"game": game_id, "total": own.total})
                if others:
                    replies.append({"own": own, "others": others})
        return {"replies": replies, "to_send": latest}
