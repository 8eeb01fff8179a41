"""What is shown on the way to a game."""

from functools import partial

from fivedice.app.abilities import Machine
from fivedice.app.page import Page
from fivedice.app.wording import usual_rules
from fivedice.host.access import LOSSES
from fivedice.host.access_control import AccessControl, Credentials
from fivedice.records.game_links.reading import read_code
from fivedice.rules import Player
from fivedice.rules.levels import LEVELS, OWN_BOT
from fivedice.rules.pad.catalogue import rule_set
from fivedice.rules.play.game import MOST_PLAYERS
from fivedice.rules.text.names import LONGEST_NAME, name_key
from fivedice.store.database import Database
from fivedice.store.history import EVERY_STATUS
from fivedice.store.listings import Listing, list_games, recent_names
from fivedice.store.results import Result

_ENDED_GAMES_SHOWN = 3
_NAMES_OFFERED = 12
_TABLES_OFFERED = 2
_GAMES_SEARCHED_FOR_TABLES = 30


class Home:
    def __init__(self, database: Database, access: AccessControl, machine: Machine) -> None:
        self._machine = machine
        self._database = database
        self._access = access

    def overview(self, shown: Credentials) -> Page:
        """The owner sees all games, and anyone else those that they have joined or started."""
        is_owner, member = self._access.is_house(shown), self._access.member(shown)
        belongs = is_owner or member is not None
        own_games = partial(
            list_games,
            self._database,
            holder=shown.holder,
            member=member.id if member else None,
            of_everyone=is_owner,
        )
        unfinished = own_games(["playing"])
        waiting = {game.id for game in unfinished if game.is_turn_of(shown.holder)}
        lately = own_games(EVERY_STATUS, _GAMES_SEARCHED_FOR_TABLES) if belongs else []
        if not is_owner:  # Someone who has only watched a game cannot ask for its rematch.
            lately = [game for game in lately if game.is_own or game.has_seated(shown.holder)]
        loss = self._access.loss_of_key(shown)
        return {
            "belongs": belongs,
            "member": member and member.name,
            "shared": self._access.shared,
            "unfinished": sorted(unfinished, key=lambda game: game.id not in waiting),
            "own_turn": waiting,
            "challengers": {game.id: _challenger(game) for game in unfinished if game.challenges},
            "ended": own_games(["finished", "abandoned"], _ENDED_GAMES_SHOWN),
            "names": self.recent_names() if belongs else [],
            "usual_rules": usual_rules(),
            "again": _to_play_again(lately, self._machine),
            "why_locked_out": loss and LOSSES[loss],
        }

    def recent_names(self) -> list[str]:
        return recent_names(self._database, _NAMES_OFFERED)

    def game_in_play(self) -> str | None:
        """The id of the game that was played last, if it is not over."""
        latest = list_games(self._database, EVERY_STATUS, 1)
        return latest[0].id if latest and latest[0].status == "playing" else None

    def new_game(self, guided: bool, rules: str) -> Page:
        """It offers the settings of the latest game. A guided game follows the guide instead."""
        games = list_games(self._database, EVERY_STATUS, _GAMES_SEARCHED_FOR_TABLES)
        latest = [game for game in games if not (game.public_seed or guided)]
        return {
            "names": self.recent_names(),
            "guided": guided,
            "dice": latest[0].dice if latest else "virtual" if guided else "real",
            "rules": latest[0].rules if latest else rule_set(rules).id,
            "coach": latest[0].coach if latest else "hints",
            "levels": LEVELS.values(),
            "most_players": MOST_PLAYERS,
            "longest_name": LONGEST_NAME,
        }


def _challenger(game: Listing) -> Result:
    return read_code(game.challenges[0]).games[0].record.players[0]


def _to_play_again(lately: list[Listing], machine: Machine) -> list[tuple[Listing, Page]]:
    """The latest game of each of the latest groups of people, and the start of one like it."""
    latest: dict[frozenset[str], Listing] = {}
    for game in lately:
        # A series is offered once, as it was last played.
        has_own_bot = any(player.bot == OWN_BOT for player in game.players)
        if not (game.rematch or game.public_seed or has_own_bot or game.origin == "link"):
            latest.setdefault(frozenset(name_key(each.name) for each in game.staying), game)
    # A game in which nobody has scored yet is as good as a new one.
    games = [game for game in latest.values() if game.status != "playing" or _is_begun(game)]
    offers = ((game, _one_like(game, machine)) for game in games[:_TABLES_OFFERED])
    return [(game, settings) for game, settings in offers if settings["players"]]


def _is_begun(game: Listing) -> bool:
    return any(player.turns_played for player in game.players if not player.bot)


def _one_like(game: Listing, machine: Machine) -> Page:
    lineup = machine.can(rule_set(game.rules)).lineup(Player(p.name, p.bot) for p in game.staying)
    players = [{"name": player.name, "bot": player.bot} for player in lineup]
    return {"players": players, "dice": game.dice, "rules": game.rules, "coach": game.coach}
