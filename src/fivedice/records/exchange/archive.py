"""The JSON format, which holds a whole record book. docs/formats.md describes it."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC
from typing import IO, Annotated, Any

from pydantic import AwareDatetime, BaseModel, Field, ValidationError
from pydantic_core import from_json

from fivedice.records.exchange.archive_games import GameId, GivenGame, explain, read_game
from fivedice.records.exchange.findings import Extras, Findings
from fivedice.records.exchange.limits import LARGEST_FILE, LARGEST_UNPACKED, FileTooLargeError
from fivedice.records.exchange.settings import Problem, Settings
from fivedice.records.exchange.spool import Spool, needing_room
from fivedice.rules import FivediceError, parse_move, rule_set
from fivedice.rules.mistakes import check_mistake
from fivedice.rules.position import Position
from fivedice.rules.text.messages import Message
from fivedice.rules.text.names import clean_name
from fivedice.steps import Steps
from fivedice.store.house_rules import Remembered
from fivedice.store.practice import Answered, PractisedSlip, Slip
from fivedice.store.renaming import Renamed
from fivedice.store.results import utc

FORMAT, VERSION = "fivedice", 3
START_OF_ARCHIVE = f'{{"format": "{FORMAT}", "version": {VERSION}, "games": ['.encode()

_OWN_FIRST_LINE = re.compile(rb'\{"format": "fivedice",.*"games": \[\r?\n')
_Small = Annotated[int, Field(ge=0, le=1000)]


class _Renamed(BaseModel):
    name: str
    former_names: list[str] = []
    at: AwareDatetime | None = None


class _Answer(BaseModel):
    id: str = Field(max_length=200, pattern=".")
    player: str
    right: bool


class _Slip(BaseModel):
    game: str
    seat: _Small
    card: str
    dice: str
    rolls_left: int
    played: str
    cost: float = Field(ge=0, le=10_000)
    kind: str
    rights: _Small
    due: AwareDatetime


class _Practice(BaseModel):
    answers: list[_Answer] = []
    decisions: list[_Slip] = []


class _Extras(BaseModel):
    house_rules: dict[str, str] = {}
    forgotten_rules: list[str] = []
    renamed_players: list[_Renamed] = []
    practice: _Practice = _Practice()
    deleted: list[GameId] = []
    link_names: dict[str, str] = {}


def end_of_archive(damaged: Sequence[str], extras: Extras) -> bytes:
    """It follows a line for each game. `damaged` names the games that had to be left out."""
    practice = {
        "answers": [answer._asdict() for answer in extras.answers],
        "decisions": [
            {"game": game, "seat": seat, **slip._asdict(), "rights": rights, "due": due.isoformat()}
            for game, seat, slip, rights, due in extras.slips
        ],
    }
    fields = {
        "damaged": damaged,
        "deleted": extras.deleted,
        "link_names": extras.link_names,
        "house_rules": {rules.id: rules.name for rules in extras.house_rules},
        "forgotten_rules": [rules.id for rules in extras.house_rules if not rules.is_offered],
        "renamed_players": [
            {"name": name, "former_names": former, "at": at} for name, former, at in extras.renamed
        ],
        "practice": any(practice.values()) and practice,
    }
    rest = json.dumps({"games": []} | {name: value for name, value in fields.items() if value})
    return f"\n{rest.partition('[')[2]}\n".encode()


def is_in_lines(first_line: bytes) -> bool:
    """Whether it is a file as we write it, with a line for each game."""
    return bool(_OWN_FIRST_LINE.fullmatch(first_line))


def parse_lines(head: bytes, file: IO[bytes], settings: Settings) -> Steps[object]:
    """The games are read one by one, and their moves wait on disk, which saves much memory."""
    _games_in(parse_json(head + b"]}"))  # A newer file is refused before all this work.
    games, spool, rest, lines_read = list[GivenGame | Problem](), Spool(), b"", 0
    while line := file.readline(LARGEST_FILE):
        if not line.isspace():
            try:
                given = from_json(line.rstrip().removesuffix(b","))
            except ValueError:
                rest = line + file.read(LARGEST_UNPACKED)
                break
            with needing_room():
                games.append(read_game(given, settings.check_dice, spool.keep))
        lines_read += 1
        yield 0
    if file.read(1):
        raise FileTooLargeError(most=LARGEST_UNPACKED)
    document: Any = parse_json(head + b"\n" * lines_read + rest)  # So a fault names its line.
    document["games"][:0] = games
    return document


def parse_json(text: str | bytes) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        message = Message("That JSON is damaged or cut off: %(cause)s.", cause=str(error))
        raise FivediceError("bad_file", message) from None


def read_archive(document: Any, settings: Settings) -> Steps[Findings]:  # noqa: ANN401
    found, games = Findings(layouts=["a fivedice export"]), _games_in(document)
    for number, given in enumerate(games, 1):
        is_read = isinstance(given, GivenGame | Problem)
        game = given if is_read else read_game(given, settings.check_dice)
        if isinstance(game, Problem):
            found.add_trouble([replace(game, where=Message("Game %(number)s", number=number))])
        elif game.record.id in settings.leave_out:
            found.left_out.append(game.record.id)
        else:
            found.add(game.record, game.record.id)
            if game.series:
                found.series.setdefault(game.series, []).append(game.record.id)
        yield number / len(games)
    try:
        found.extras = _extras(_Extras.model_validate(document), found)
    except (FivediceError, ValidationError, OverflowError) as error:
        found.problems.append(Problem("bad_file", Message("The file"), explain(error)))
    return found


def _games_in(document: object) -> list[Any]:
    match document:
        case {"format": "fivedice", "version": int(version)} if version > VERSION:
            message = Message("That file is from a newer fivedice. Upgrade to read it.")
            raise FivediceError("bad_file", message)
        case {"format": "fivedice", "version": 1 | 2 | 3, "games": list(games)}:
            return games
    message = Message("That JSON is no export from fivedice or BG Stats. Use one, or a sheet.")
    raise FivediceError("bad_file", message)


def _extras(given: _Extras, found: Findings) -> Extras:
    house_rules = []
    for rules_id, name in given.house_rules.items():
        with suppress(FivediceError):  # The games are whole without the name.
            if (rules := rule_set(rules_id)) != rules.base:
                is_offered = rules_id not in given.forgotten_rules
                house_rules.append(Remembered(rules.id, clean_name(name), is_offered))
    renamed = [
        Renamed(
            clean_name(p.name), tuple(map(clean_name, p.former_names)), utc(p.at) if p.at else None
        )
        for p in given.renamed_players
    ]
    answers = [Answered(a.id, clean_name(a.player), a.right) for a in given.practice.answers]
    rules_of = {game.id: game.rules for game in found.games}
    slips = [_slip(s, rules_of[s.game]) for s in given.practice.decisions if s.game in rules_of]
    meant = {clean_name(name): clean_name(player) for name, player in given.link_names.items()}
    return Extras(house_rules, renamed, answers, slips, given.deleted, meant)


def _slip(given: _Slip, rules: str) -> PractisedSlip:
    Position.parse(given.card, given.dice, given.rolls_left, rules)
    parse_move(given.played, rules)
    check_mistake(given.kind)
    slip = Slip(given.card, given.dice, given.rolls_left, given.played, given.cost, given.kind)
    return PractisedSlip(given.game, given.seat, slip, given.rights, given.due.astimezone(UTC))
