"""The JSON export of the app BG Stats, as a sheet with a row for each player's total."""

import re
from collections import Counter
from typing import Any

from pydantic import BaseModel, ValidationError

from fivedice.records.exchange.findings import Findings
from fivedice.records.sheets.cells import Sheet
from fivedice.records.sheets.files import rows_of
from fivedice.records.sheets.words import names_our_game
from fivedice.rules import FivediceError
from fivedice.rules.text.messages import Message, Plural
from fivedice.steps import finish

_YAHTZEE_ON_BOARDGAMEGEEK = 2243
_HEADINGS = ("Game", "Date", "Player", "Total", "Rules")


class _Named(BaseModel):
    id: int
    name: str = ""
    bggId: int | None = None  # noqa: N815


class _Score(BaseModel):
    playerRefId: int  # noqa: N815
    score: str | float | None = None


class _Play(BaseModel):
    gameRefId: int  # noqa: N815
    playDate: str = ""  # noqa: N815
    ignored: bool | None = False
    usesTeams: bool | None = False  # noqa: N815
    playerScores: list[_Score] = []  # noqa: N815


class _Export(BaseModel):
    games: list[_Named]
    players: list[_Named]
    plays: list[_Play]


def is_from_bg_stats(document: Any) -> bool:  # noqa: ANN401
    return isinstance(document, dict) and {"games", "players", "plays"} <= document.keys()


def sheet_of_plays(document: object, found: Findings) -> Sheet:
    try:
        export = _Export.model_validate(document)
    except ValidationError as error:
        field = ".".join(map(str, error.errors()[0]["loc"]))
        message = Message("That BG Stats export cannot be read, at %(field)s.", field=field)
        raise FivediceError("bad_file", message) from None
    names = {player.id: player.name.strip() for player in export.players}
    games = {
        game.id: game.name if names_our_game(game.name) else "Yahtzee"
        for game in export.games
        if names_our_game(game.name) or game.bggId == _YAHTZEE_ON_BOARDGAMEGEEK
    }
    lines, unused = [_HEADINGS], Counter[str]()
    for number, play in enumerate(export.plays, 1):
        totals = [_total(each.score) for each in play.playerScores]
        if play.gameRefId not in games:
            unused["other"] += 1
        elif play.ignored or play.usesTeams or not any(totals):
            unused["unscored"] += 1
        else:
            about = (str(number), play.playDate[:10])
            players = [names.get(each.playerRefId, "") for each in play.playerScores]
            lines += [
                (*about, name, total, games[play.gameRefId])
                for name, total in zip(_told_apart(players), totals, strict=True)
            ]
    _note_unused(found, unused["other"], unused["unscored"])
    return Sheet("", finish(rows_of(lines)), is_from_a_program=True)


def _told_apart(names: list[str]) -> list[str]:
    """The app has one anonymous player, who can take several seats."""
    repeats = (names[:seat].count(name) for seat, name in enumerate(names))
    return [
        f"{name} {n + 1}" if n and name else name for name, n in zip(names, repeats, strict=True)
    ]


def _total(score: str | float | None) -> str:
    """The app keeps a score as it was typed, which may be a sum such as "63+35+120"."""
    text = "" if score is None else str(score).strip()
    if re.fullmatch(r"\+?\d{1,4}( ?[-+] ?\d{1,4}){0,30}[-+ ]*", text):
        return str(sum(map(int, re.findall(r"-?\d+", text.replace(" ", "")))))
    return text.removesuffix(".0")


def _note_unused(found: Findings, other: int, unscored: int) -> None:
    if other:
        found.note(
            Plural(
                "%(count)s play of another game is left out.",
                "%(count)s plays of other games are left out.",
                other,
            )
        )
    if unscored:
        found.note(
            Plural(
                "%(count)s play is left out: it is ignored, or has teams or no scores.",
                "%(count)s plays are left out: they are ignored, or have teams or no scores.",
                unscored,
            )
        )
