"""One game in the JSON format. Reading it replays its moves, so no result is taken on trust."""

import re
import secrets
from collections.abc import Callable
from dataclasses import replace
from datetime import date, datetime
from json.encoder import encode_basestring as _quoted
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import AwareDatetime, BaseModel, Field, InstanceOf, TypeAdapter, ValidationError
from pydantic_core import to_json

from fivedice.records.exchange.limits import YEARS
from fivedice.records.exchange.settings import Problem
from fivedice.records.exchange.spool import Moves
from fivedice.records.game_links.frame import MOST_LINKS
from fivedice.records.game_links.reading import read_code
from fivedice.rules import Card, Cup, FivediceError, Game, Player
from fivedice.rules.levels import check_bot
from fivedice.rules.pad.catalogue import rule_set
from fivedice.rules.play.daily_seed import check_daily_table, day_in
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
    Version,
    describe,
    results_of,
    status_of,
    utc,
)

_SECRET_SEED_LENGTH = 64
_AS_STORED = re.compile(r"\d{4}-\d\d-\d\dT[\d:]{8}\.\d{6}\+00:00")
_Count = Annotated[int, Field(ge=0, le=10_000, strict=True)]
GameId = Annotated[str, Field(pattern=r"^[a-z0-9]{1,40}$")]
_FACT_READERS = {name: TypeAdapter(kind).validator for name, kind in FACT_KINDS.items()}


class _Player(BaseModel):
    name: str
    bot: str | None = None
    total: _Count
    boxes: dict[str, _Count] | None = None
    yahtzee_bonus: _Count = 0
    hints: _Count = 0
    left: bool = False
    written_name: str | None = None


class _Version(BaseModel):
    date: date | None
    totals: dict[str, _Count] = Field(min_length=1)


class _Game(BaseModel):
    id: GameId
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
    challenges: list[str] = Field(default=[], max_length=MOST_LINKS)
    moves: list[InstanceOf[dict[str, Any]]] = []  # Each is checked as it is replayed.
    series: str | None = None
    earlier: list[_Version] = []


class GivenGame(NamedTuple):
    """`series` is the same for the games of one evening."""

    record: Record
    series: str | None


def write_game(record: Record, series: str | None, is_whole_book: bool, has_secrets: bool) -> bytes:
    game = describe(record)
    game["started"] = record.started
    for player, result in zip(game["players"], record.players, strict=True):
        if is_whole_book and result.written_name:
            player["written_name"] = result.written_name
    if series:
        game["series"] = series
    if record.earlier:
        game["earlier"] = [{"date": day, "totals": dict(totals)} for day, totals in record.earlier]
    if log := record.log:
        game["coach"] = log.coach
        # A real game's seed rolls for its bots, and an undo could reopen that game.
        if record.dice == "virtual" or has_secrets:
            game |= {"seed": log.seed, "seed_hash": log.seed_hash, "public_seed": log.public_seed}
        if log.challenges:
            game["challenges"] = log.challenges
        # Each fact is JSON already, and the replay has shown it to be sound.
        moves = ",".join([f'{fact[:-1]},"at":{_quoted(at)}}}' for at, fact in log.moves])
        return b'%s,"moves":[%s]}' % (to_json(game)[:-1], moves.encode())
    return to_json(game)


def read_game(
    given: object, check_dice: bool, keep: Callable[[Moves], Moves] = tuple
) -> GivenGame | Problem:
    try:
        game = _Game.model_validate(given)
        return GivenGame(_with_its_past(_record(game, check_dice, keep), game), game.series)
    except (FivediceError, ValueError, OverflowError) as error:
        code = "bad_file" if isinstance(error, ValidationError) else "damaged_game"
        return Problem(code, "", explain(error))


def _with_its_past(record: Record, given: _Game) -> Record:
    players = tuple(
        replace(result, written_name=clean_name(name)) if (name := player.written_name) else result
        for result, player in zip(record.players, given.players, strict=True)
    )
    earlier = tuple(
        Version(each.date.isoformat() if each.date else None, tuple(each.totals.items()))
        for each in given.earlier
    )
    started = utc(given.started) if given.started else None
    return replace(record, players=players, started=started, earlier=earlier)


def explain(error: Exception) -> str:
    if isinstance(error, ValidationError):
        first = error.errors()[0]
        if isinstance(cause := first.get("ctx", {}).get("error"), FivediceError):
            return cause.message
        place = ".".join(map(str, first["loc"])) or "JSON"
        # Translators: the place is the name of a field in a file. The cause stays in English.
        return Message("%(place)s is wrong: %(cause)s.", place=place, cause=first["msg"])
    return error.message if isinstance(error, FivediceError) else str(error)


def _record(given: _Game, check_dice: bool, keep: Callable[[Moves], Moves]) -> Record:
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
        moves.append((_in_utc(str(move["at"])), encode_fact(fact, game.rules)))
    if given.started is None or (game.virtual and not (given.seed and given.seed_hash)):
        raise ValueError("Its start or its seed is missing.")
    cup = Cup(given.seed or secrets.token_hex(32))
    checked = cup if check_dice and game.virtual else None
    if checked and checked.seed_hash != given.seed_hash:
        raise ValueError("Its seed does not have the hash that was shown at the start.")
    game, end = replay_to_the_end(players, dice, given.rules, given.coach, facts, checked)
    results = results_of(game)
    if game.finished == (given.status == "playing") or results != claimed:
        raise ValueError("Its moves do not lead to its results.")
    if daily := day_in(given.seed or ""):
        daily = date.fromisoformat(daily).isoformat()
        check_daily_table(game)
    seed_and_hash = (str(cup.seed), given.seed_hash or cup.seed_hash)
    # Older files do not say, but a seed that fivedice drew is told by its length.
    is_public = given.public_seed or len(str(cup.seed)) != _SECRET_SEED_LENGTH
    ended = None if end is None else moves[end][0]
    held = (*given.challenges,)
    log = Log(game.coach, *seed_and_hash, game.round, keep(moves), is_public, ended, held)
    for code in log.challenges:
        sent = read_code(code).challenge
        if not sent or (sent.record.rules, sent.seed) != (game.rules.id, log.seed):
            raise ValueError("It answers a challenge with other dice.")
    origin = given.origin or "played"
    return Record(given.id, day, game.rules.id, results, dice, status_of(game), origin, daily, log)


def _in_utc(text: str) -> str:
    moment = datetime.fromisoformat(text)
    return text if _AS_STORED.fullmatch(text) else utc(moment)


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
