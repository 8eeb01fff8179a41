"""Taking games out of a link. The rules replay its choices, so no result is taken on trust."""

import re
import secrets
from dataclasses import replace
from datetime import timedelta
from functools import lru_cache
from typing import NamedTuple

from fivedice.records.exchange.limits import YEARS
from fivedice.records.game_links import vocabulary as v
from fivedice.records.game_links.digits import Reader
from fivedice.records.game_links.frame import NEWER, BadLinkError, number_in
from fivedice.rules import Card, Cup, Game, Player, RuleSet, rule_set
from fivedice.rules.levels import check_bot
from fivedice.rules.pad.dice import FACES, all_rolls
from fivedice.rules.play.daily_seed import check_daily_table, seed_of
from fivedice.rules.play.facts import Entered, Fact, Hinted, Left, Rolled, Scored, Shown
from fivedice.rules.text.names import clean_name
from fivedice.store.encoding import encode_fact
from fivedice.store.results import Log, Record, Result, Version, check_total, results_of, utc

_MOST_HINTS_REPLAYED = 200


class Incoming(NamedTuple):
    """`game` is None if only its cards came."""

    record: Record
    game: Game | None
    rules_name: str | None

    @property
    def is_solitaire(self) -> bool:
        return self.game is not None and self.game.is_solitaire

    @property
    def seed(self) -> str:
        return self.record.log.seed if self.record.log else ""


class Parcel(NamedTuple):
    """`neighbours` has the ids of the games before and after these, in a long evening."""

    games: tuple[Incoming, ...]
    neighbours: tuple[str, ...]

    @property
    def challenge(self) -> Incoming | None:
        """Anyone can play the dice of one person's game, and compare."""
        first, *others = self.games
        is_alone = not others and not self.neighbours
        return first if is_alone and first.is_solitaire else None


@lru_cache(maxsize=64)  # A challenge is read again for each view of the game that answers it.
def read_code(code: str) -> Parcel:
    given = Reader(number_in(code))
    try:
        neighbours = tuple(_id(given) for _ in range(2) if given.flag())
        names: list[str] = []
        games = [_game(given, names)]
        while not given.is_at_end:
            games.append(_game(given, names))
    except (ValueError, LookupError, OverflowError):
        raise BadLinkError from None
    if len({each.record.id for each in games}) < len(games):
        raise BadLinkError
    return Parcel(tuple(games), neighbours)


def _game(given: Reader, names: list[str]) -> Incoming:
    game_id, rules = _id(given), _rules(given)
    rules_name = _name(given, names) if given.flag() else None
    day = _day(given) if given.flag() else None
    started = v.FIRST_MOMENT + timedelta(milliseconds=given.digit(v.MILLISECONDS))
    players, leavers = [], []
    for _ in range(given.digit(v.MOST_SEATS) + 1):
        name = _name(given, names)
        players.append(Player(name, _bot(given) if given.flag() else None))
        leavers.append(given.flag())
    if all(leavers):
        raise ValueError("Nobody finished it.")
    if (dice := given.choice(v.KINDS_OF_DICE)) is None:
        Game.start(players, "real", rules)
        cards = tuple(_card(given, *seat, rules) for seat in zip(players, leavers, strict=True))
        earlier = tuple(_version(given, names) for _ in range(given.amount()))
        record = Record(game_id, day, rules.id, cards, origin="link", started=utc(started))
        return Incoming(replace(record, earlier=earlier), None, rules_name)

    ended = started + timedelta(seconds=given.amount())
    changed = ended + timedelta(milliseconds=given.amount())
    start = Game.start(players, dice, rules, _word(given))
    seed, daily, is_public = _seed(given) if start.virtual else (secrets.token_hex(32), None, False)
    if daily:
        check_daily_table(start)
    replay = _Replay(given, start, cup := Cup(seed))
    game = replay.to_the_end(leavers)
    times = [*[utc(ended)] * (len(replay.facts) - 1), utc(changed)]
    moves = [(at, encode_fact(fact, rules)) for at, fact in zip(times, replay.facts, strict=True)]
    log = Log(game.coach, seed, cup.seed_hash, game.round, moves, is_public, utc(ended))
    results = results_of(game)
    record = Record(
        game_id, day, rules.id, results, dice, "finished", "link", daily, log, utc(started)
    )
    return Incoming(record, game, rules_name)


def _seed(given: Reader) -> tuple[str, str | None, bool]:
    """With the day whose seed it is, and whether the player could know it."""
    kind = given.choice(v.KINDS_OF_SEED)
    if kind == "daily":
        return seed_of(day := _day(given)), day, True
    if kind == "drawn":
        return f"{given.digit(v.SEEDS):064x}", None, given.flag()
    if not re.fullmatch("[A-Za-z0-9_-]{1,200}", seed := given.text()):
        raise ValueError("No game has such a seed.")
    return seed, None, True


class _Replay:
    def __init__(self, given: Reader, start: Game, cup: Cup) -> None:
        self._given, self._game, self._cup = given, start, cup
        self.facts: list[Fact] = []
        # By seat, the hints that belong to no roll on the card.
        self._other_hints: list[int] = []

    def to_the_end(self, leavers: list[bool]) -> Game:
        given, rounds = self._given, len(self._game.rules.boxes)
        turns, has_hints = [], []
        for has_left in leavers:
            turns.append(given.digit(rounds + 1) if has_left else rounds)
            self._other_hints.append(given.amount())
            has_hints.append(given.flag())
        if max(self._other_hints) > _MOST_HINTS_REPLAYED:
            raise ValueError("Nobody asks for so many hints.")
        for turn in range(rounds):
            for number, seat in enumerate(self._game.seats):
                if turn == turns[number]:
                    self._apply(Left(number))
                elif turn < turns[number] and (self._game.virtual or seat.player.bot):
                    self._rolled_turn(number, has_hints[number])
                elif turn < turns[number]:
                    self._entered_turn(number)
        return self._game

    def _apply(self, *facts: Fact) -> None:
        for fact in facts:
            self._game = self._game.apply(fact)
        self.facts += facts

    def _take_other_hints(self, number: int) -> list[Fact]:
        count, self._other_hints[number] = self._other_hints[number], 0
        return [Hinted(number)] * count

    def _rolled_turn(self, number: int, has_hints: bool) -> None:
        places, held = range(self._game.rules.dice), tuple[int, ...]()
        while len(held) < len(places):
            if self._game.virtual:
                self._apply(self._game.throw(self._cup, held))
            else:
                faces = (self._game.dice[n] if n in held else self._face() for n in places)
                self._apply(Rolled(tuple(faces), held))
            if has_hints and self._game.virtual and self._given.flag():
                self._apply(Hinted(number), *self._take_other_hints(number))
            if not self._game.rolls_left:
                break
            kept = self._given.digit(2 ** len(places))
            held = tuple(place for place in places if kept >> place & 1)
        box = self._given.choice(self._game.seats[number].card.boxes_in_turn)
        self._apply(Scored(box.id, number))

    def _face(self) -> int:
        return self._given.choice(FACES)

    def _entered_turn(self, number: int) -> None:
        given, rolls = self._given, all_rolls(self._game.rules.dice)
        if hints := self._take_other_hints(number):  # The coach speaks only about dice.
            self._apply(Shown(number, rolls[0]), *hints, Shown(number, ()))
        box = given.choice(self._game.seats[number].card.boxes_in_turn)
        if given.flag():
            self._apply(Entered(number, box.id, dice=given.choice(rolls)))
        else:
            self._apply(Entered(number, box.id, given.choice(box.values)))


def _card(given: Reader, player: Player, has_left: bool, rules: RuleSet) -> Result:
    if (hints := given.amount()) > v.MOST_HINTS:
        raise ValueError("Nobody asks for so many hints.")
    if not given.flag():
        if has_left:
            raise ValueError("A total does not say how far its player came.")
        return Result(player.name, check_total(given.amount(), rules), None, 0, player.bot, hints)
    points = [(box.id, given.choice((*box.values, *[None] * has_left))) for box in rules.boxes]
    filled = tuple((box, each) for box, each in points if each is not None)
    return Result.of(player.name, Card(rules, filled, given.amount()), player.bot, hints, has_left)


def _version(given: Reader, names: list[str]) -> Version:
    day, players = _day(given) if given.flag() else None, range(given.digit(v.MOST_SEATS) + 1)
    return Version(day, tuple((_name(given, names), given.digit(v.TOTALS)) for _ in players))


def _rules(given: Reader) -> RuleSet:
    base = _word(given)
    changes = ",".join(f"{_word(given)}={given.amount()}" for _ in range(given.amount()))
    return rule_set(f"{base}:{changes}" if changes else base)


def _bot(given: Reader) -> str:
    check_bot(level := _word(given))
    return level


def _name(given: Reader, earlier: list[str]) -> str:
    if (number := given.digit(len(earlier) + 1)) == len(earlier):
        earlier.append(clean_name(given.text()))
    return earlier[number]


def _word(given: Reader) -> str:
    number = given.digit(v.WORD_PLACES)
    if len(v.WORDS) <= number < v.WORD_PLACES - 1:
        raise BadLinkError(NEWER)
    return v.WORDS[number] if number < len(v.WORDS) else given.text()


def _id(given: Reader) -> str:
    return "".join(given.choice(v.ID_LETTERS) for _ in range(given.digit(v.LONGEST_ID) + 1))


def _day(given: Reader) -> str:
    day = v.FIRST_DAY + timedelta(given.digit(v.DAYS))
    if day.year not in YEARS:
        raise ValueError("No game has such a date.")
    return day.isoformat()
