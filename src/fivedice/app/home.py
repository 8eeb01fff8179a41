"""What is shown on the way to a game."""

from fivedice.app.views import Page
from fivedice.host.access_control import KEY_CHANGED, AccessControl, Credentials
from fivedice.host.ids import digest
from fivedice.rules.game import MOST_PLAYERS
from fivedice.rules.levels import LEVELS
from fivedice.rules.names import LONGEST_NAME
from fivedice.rules.rulesets import rule_set
from fivedice.store.database import Database
from fivedice.store.history import EVERY_STATUS
from fivedice.store.listings import list_games, recent_names

_ENDED_GAMES_SHOWN = 6
_NAMES_OFFERED = 12


class Home:
    def __init__(self, database: Database, access: AccessControl) -> None:
        self._database = database
        self._access = access

    def overview(self, shown: Credentials) -> Page:
        """Without the house key, only the games that this device has joined."""
        house = self._access.is_house(shown)
        own = None if house else digest(shown.token or "")
        return {
            "house": house,
            "shared": self._access.shared,
            "unfinished": list_games(self._database, ["playing"], holder=own),
            "ended": list_games(self._database, ["finished", "abandoned"], _ENDED_GAMES_SHOWN, own),
            "key_changed": KEY_CHANGED
            if not house and self._access.has_former_key(shown)
            else None,
        }

    def game_in_play(self) -> str | None:
        """The id of the game that was played last, if it is not over."""
        latest = list_games(self._database, EVERY_STATUS, 1)
        return latest[0].id if latest and latest[0].status == "playing" else None

    def new_game(self, guided: bool, rules: str) -> Page:
        """It offers the settings of the latest game. A guided game follows the guide instead."""
        latest = [] if guided else list_games(self._database, EVERY_STATUS, 1)
        return {
            "names": recent_names(self._database, _NAMES_OFFERED),
            "guided": guided,
            "dice": latest[0].dice if latest else "virtual" if guided else "real",
            "rules": latest[0].rules if latest else rule_set(rules).id,
            "coach": latest[0].coach if latest else "hints",
            "levels": LEVELS.values(),
            "most_players": MOST_PLAYERS,
            "longest_name": LONGEST_NAME,
        }
