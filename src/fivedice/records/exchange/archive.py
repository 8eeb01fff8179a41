"""The JSON format, which keeps every roll. docs/formats.md describes it."""

import json
import secrets
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, date, datetime
from typing import Annotated, Any, Literal

from pydantic import AwareDatetime, BaseModel, Field, TypeAdapter, ValidationError

from fivedice.records.exchange.findings import Findings
from fivedice.records.exchange.limits import YEARS
from fivedice.records.exchange.settings import Problem, Settings
from fivedice.rules import Card, Cup, FivediceError, Game, Player
from fivedice.rules.levels import check_bot
from fivedice.rules.pad.catalogue import YAHTZEE, rule_set
from fivedice.rules.play.daily_seed import day_in
from fivedice.rules.play.replay import replay_to_the_end
from fivedice.rules.text.messages import Message
from fivedice.rules.text.names import clean_name
from fivedice.store.encoding import FACT_KINDS, encode_fact
from fivedice.store.results import (
    NO_DICE,
    Log,
    Origin,
    Record,
    Result,
    describe,
    results_of,
    status_of,
)

FORMAT, VERSION = "fivedice", 3
_SECRET_SEED_LENGTH = 64

_Count = Annotated[int, Field(ge=0, le=10_000, strict=True)]
_FACT_READERS = {name: TypeAdapter(kind) for name, kind in FACT_KINDS.items()}


class _Player(BaseModel):
    name: str
    bot: str | None = None
    total: _Count
    boxes: dict[str, _Count] | None = None
    yahtzee_bonus: _Count = 0
    hints: _Count = 0
    left: bool = False


class _Game(BaseModel):
    id: str = Field(pattern=r"^[a-z0-9]{1,40}$")
    date: Annotated[date, Field(ge=date(YEARS[0], 1, 1), le=date(YEARS[-1], 12, 31))] | None
    status: Literal["finished", "abandoned", "playing"] = "finished"
    rules: str
    origin: Origin | None = None
    dice: Literal["real", "virtual", "sheet"]
    players: list[_Player]
    coach: str = "hints"
    started: AwareDatetime | None = None
    seed: str | None = Field(default=None, pattern=r"^([A-Za-z0-9_-]{1,200}|daily:[0-9-]{10})$")
    seed_hash: str | None = Field(default=None, pattern=r"^[A-Za-z0-9_]{1,200}$")
    public_seed: bool = False
    moves: list[dict[str, Any]] = []


def write_archive(
    records: Iterable[Record], damaged: Sequence[str], names: Mapping[str, str]
) -> Iterator[str]:
    """In pieces, with a line for each game. `damaged` names the games that had to be left out.

    `names` has those of house rules, by id.
    """
    lines, used = [], dict[str, str]()
    for record in records:
        game = describe(record)
        if record.rules in names:
            used[record.rules] = names[record.rules]
        if log := record.log:
            moves = [{**json.loads(fact), "at": at} for at, fact in log.moves]
            game |= {"coach": log.coach, "started": log.started, "moves": moves}
            # A real game's seed rolls for its bots, and an undo could reopen that game.
            if record.dice == "virtual":
                game |= {"seed": log.seed, "seed_hash": log.seed_hash}
                game["public_seed"] = log.public_seed
        lines.append(json.dumps(game, ensure_ascii=False, separators=(",", ":")))
    left_out = f'"damaged": {json.dumps(damaged)}, ' if damaged else ""
    named = f'"house_rules": {json.dumps(used)}, ' if used else ""
    yield f'{{"format": "{FORMAT}", "version": {VERSION}, {left_out}{named}"games": ['
    yield from (f"{',' * (number > 0)}\n{line}" for number, line in enumerate(lines))
    yield "\n]}\n"


def parse_json(text: str) -> object:
    """Each of our games is read as soon as it is parsed, which takes far less memory."""
    try:
        return json.loads(text, object_hook=lambda each: _game(each) if "moves" in each else each)
    except (ValueError, RecursionError) as error:
        message = Message("That JSON is damaged or cut off: %(cause)s.", cause=str(error))
        raise FivediceError("bad_file", message) from None


def _game(given: object) -> Record | Problem:
    if isinstance(given, Record | Problem):
        return given
    try:
        return _record(_Game.model_validate(given))
    except (FivediceError, ValueError, OverflowError) as error:
        code = "bad_file" if isinstance(error, ValidationError) else "damaged_game"
        return Problem(code, "", _explain(error))


def read_archive(document: object, settings: Settings) -> Findings:
    found = Findings(layouts=["a fivedice export"])
    for number, game in enumerate(map(_game, _games_in(document)), 1):
        if isinstance(game, Problem):
            found.add_trouble([replace(game, where=Message("Game %(number)s", number=number))])
        elif game.id in settings.leave_out:
            found.left_out.append(game.id)
        else:
            found.add(game, game.id)
    match document:
        case {"house_rules": dict(names)}:
            for rules, name in names.items():
                with suppress(FivediceError):  # The games are whole without the name.
                    found.rule_names[rules] = clean_name(name)
    return found


def _games_in(document: object) -> list[object]:
    match document:
        case {"format": "fivedice", "version": int(version)} if version > VERSION:
            message = Message("That file is from a newer fivedice. Upgrade to read it.")
            raise FivediceError("bad_file", message)
        case {"format": "fivedice", "version": 1 | 2 | 3, "games": list(games)}:
            return games
    message = Message("That JSON is no export from fivedice or BG Stats. Use one, or a sheet.")
    raise FivediceError("bad_file", message)


def _explain(error: Exception) -> str:
    if isinstance(error, ValidationError):
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"])) or "JSON"
        # Translators: the place is the name of a field in a file. The cause stays in English.
        return Message("%(place)s is wrong: %(cause)s.", place=place, cause=first["msg"])
    return error.message if isinstance(error, FivediceError) else str(error)


def _record(given: _Game) -> Record:
    players = [Player(player.name, player.bot) for player in given.players]
    dice = "real" if given.dice == NO_DICE else given.dice
    game = Game.start(players, dice, given.rules, given.coach)
    claimed = tuple(_result(player, given.rules) for player in given.players)
    day = given.date.isoformat() if given.date else None
    if given.dice == NO_DICE:
        if all(result.left for result in claimed) or given.status != "finished":
            raise ValueError("Nobody finished it.")
        if any(None in (result.points or ()) and not result.left for result in claimed):
            raise ValueError("A card has an empty box.")
        if given.origin == "played":
            raise ValueError("It was played, but it has no moves.")
        return Record(given.id, day, game.rules.id, claimed, origin=given.origin or "sheet")

    facts, moves = [], list[tuple[str, str]]()
    for move in given.moves:
        reader = _FACT_READERS.get(str(move.get("type")))
        if reader is None or "at" not in move:
            raise ValueError(f"Move {len(moves) + 1} has no time, or no known type.")
        facts.append(fact := reader.validate_python(move))
        moves.append(
            (_utc(datetime.fromisoformat(str(move.get("at")))), encode_fact(fact, game.rules))
        )
    game, end = replay_to_the_end(players, dice, given.rules, given.coach, facts)
    results = results_of(game)
    if game.finished == (given.status == "playing") or results != claimed:
        raise ValueError("Its moves do not lead to its results.")
    if given.started is None or (game.virtual and not (given.seed and given.seed_hash)):
        raise ValueError("Its start or its seed is missing.")
    if daily := day_in(given.seed or ""):
        daily = date.fromisoformat(daily).isoformat()
    if daily and (len(game.seats), game.rules.id) != (1, YAHTZEE.id):
        raise ValueError("It has a daily game's seed, but not its rules.")
    cup = Cup(given.seed or secrets.token_hex(32))
    seed_and_hash = (str(cup.seed), given.seed_hash or cup.seed_hash)
    # Older files do not say, but a seed that fivedice drew is told by its length.
    is_public = given.public_seed or len(str(cup.seed)) != _SECRET_SEED_LENGTH
    ended = None if end is None else moves[end][0]
    log = Log(game.coach, *seed_and_hash, _utc(given.started), game.round, moves, is_public, ended)
    origin = given.origin or "played"
    return Record(given.id, day, game.rules.id, results, dice, status_of(game), origin, daily, log)


def _utc(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="microseconds")


def _result(given: _Player, rules: str) -> Result:
    name, rest = Player(given.name).name, (given.bot, given.hints, given.left)
    check_bot(given.bot)
    if given.boxes is None:
        if given.left or given.total > rule_set(rules).highest_total:
            raise ValueError(f"{name}'s total of {given.total} cannot stand without boxes.")
        return Result(name, given.total, None, 0, *rest)
    card = Card(rule_set(rules), tuple(given.boxes.items()), given.yahtzee_bonus)
    if card.total != given.total:
        raise ValueError(f"{name}'s boxes add up to {card.total}, not {given.total}.")
    return Result.of(name, card, *rest)
