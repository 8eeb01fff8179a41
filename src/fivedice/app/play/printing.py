"""Scorecards to print: blank ones, and a game's own."""

import re
from typing import Literal

from fivedice.app.background.solvers import Tables
from fivedice.app.page import Page
from fivedice.host.host import Host
from fivedice.rules import RuleError, RuleSet
from fivedice.rules.play.game import MOST_PLAYERS
from fivedice.rules.text.messages import Message
from fivedice.rules.text.names import LONGEST_NAME
from fivedice.rules.text.words import in_letters

Style = Literal["classic", "beginner"]
Columns = Literal["players", "games"]
MOST_NAMES = 20


class Printing:
    def __init__(self, host: Host, tables: Tables) -> None:
        self._host = host
        self._tables = tables

    def blank_cards(
        self, rules: RuleSet, style: Style, columns: Columns, count: int, names: str
    ) -> Page:
        """With a column for each game, each name gets a page of its own."""
        given = [name.strip()[:LONGEST_NAME] for name in re.split(r"[,;\n]", names) if name.strip()]
        if len(given) > MOST_NAMES:
            message = Message("Up to %(most)s names can be printed at once.", most=MOST_NAMES)
            raise RuleError("player_count", message)
        if columns == "games":
            games: list[str] = [Message("Game %(number)s", number=n + 1) for n in range(count)]
            pages = [(name, games) for name in given or [""]]
        else:
            count = max(count, min(len(given), MOST_PLAYERS))
            tables = [given[first : first + count] for first in range(0, len(given) or 1, count)]
            pages = [("", table + [""] * (count - len(table))) for table in tables]
        settings = {"columns": columns, "count": count, "names": names, "most": MOST_PLAYERS}
        settings["has_aims"] = not self._tables.why_not_unasked(rules)
        return {**self._card(style, rules), **settings, "pages": pages, "saved": None}

    def games_card(self, game_id: str) -> Page:
        saved = self._host.load(game_id)
        names = [seat.name for seat in saved.game.seats]
        settings = {"columns": "players", "count": len(names), "pages": [("", names)]}
        return {**self._card("classic", saved.game.rules), **settings, "saved": saved}

    def _card(self, style: Style, rules: RuleSet) -> Page:
        if style == "classic" or self._tables.why_not_unasked(rules):
            return {"style": "classic", "rules": rules, "aims": None, "how_aims": None}
        from fivedice.coach.aims import aims, how_aims_are_set  # It brings NumPy with it.

        box_aims = aims(rules, self._tables.best_play.get(rules))
        return {
            "style": style,
            "rules": rules,
            "all": in_letters(rules.dice),
            "aims": box_aims,
            "how_aims": how_aims_are_set(rules),
        }
