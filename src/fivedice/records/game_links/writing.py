"""Putting games into links. `reading.py` takes the same steps in the same order."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import NamedTuple

from fivedice.records.game_links import vocabulary as v
from fivedice.records.game_links.digits import Writer
from fivedice.records.game_links.frame import BadLinkError, code_of
from fivedice.records.game_links.reading import read_code
from fivedice.rules import Card, Entry, FivediceError, Game, RuleSet, Seat
from fivedice.rules.pad.dice import FACES, all_rolls
from fivedice.rules.pad.house_rules import changes_in
from fivedice.rules.text.messages import Message
from fivedice.store.results import Record, Result


class Outgoing(NamedTuple):
    """Without its `game`, only the cards travel. `rules_name` is a house's own for its rules."""

    record: Record
    game: Game | None
    rules_name: str | None = None


def codes_for(games: Sequence[Outgoing], room: int) -> list[str]:
    """For an evening, or a single game. Each code has as many games as fit in so many letters."""
    games = [_fitted(games, number, room) for number in range(len(games))]
    codes, start = [], 0
    while start < len(games):
        end = start + 1
        while end < len(games) and len(_code(games, start, end + 1)) <= room:
            end += 1
        codes.append(_code(games, start, end))
        start = end
    return codes


def _fitted(games: Sequence[Outgoing], number: int, room: int) -> Outgoing:
    """A game goes without its turns if they take too much room, or cannot be told in order."""
    for form in (whole := games[number], whole._replace(game=None)):
        code = _code([*games[:number], form, *games[number + 1 :]], number, number + 1)
        with suppress(BadLinkError):
            if (
                len(code) <= room
                and read_code(code).games[0].record.players == whole.record.players
            ):
                return form
    raise FivediceError(
        "too_long_for_a_link", Message("That game does not fit in a link. Export it instead.")
    )


def _code(games: Sequence[Outgoing], start: int, end: int) -> str:
    out = Writer()
    # The parts of a long evening find each other by the ids of the games next to them.
    for neighbour in (start - 1, end):
        if out.flag(0 <= neighbour < len(games)):
            _id(out, games[neighbour].record.id)
    names: list[str] = []
    for each in games[start:end]:
        _game(out, each, names)
    return code_of(out.number)


def _game(out: Writer, outgoing: Outgoing, names: list[str]) -> None:
    record, game, rules_name = outgoing
    _id(out, record.id)
    _rules(out, record.rule_set)
    if out.flag(rules_name):
        _name(out, rules_name or "", names)
    if out.flag(record.day):
        _day(out, record.day or "")
    started = datetime.fromisoformat(record.started or "")
    out.digit(_milliseconds(v.FIRST_MOMENT, started) % v.MILLISECONDS, v.MILLISECONDS)
    out.digit(len(record.players) - 1, v.MOST_SEATS)
    for player in record.players:
        _name(out, player.name, names)
        if out.flag(player.bot):
            _word(out, player.bot or "")
        out.flag(player.left)
    out.choice(game.dice_kind if game else None, v.KINDS_OF_DICE)
    if game is None or (log := record.log) is None:
        for player in record.players:
            _card(out, player, record.rule_set)
        out.amount(len(record.earlier))  # They tell a correction from an older link.
        for day, totals in record.earlier:
            if out.flag(day):
                _day(out, day or "")
            out.digit(len(totals[: v.MOST_SEATS]) - 1, v.MOST_SEATS)
            for name, total in totals[: v.MOST_SEATS]:
                _name(out, name, names)
                out.digit(total, v.TOTALS)
        return
    ended = datetime.fromisoformat(log.ended or log.moves[-1][0])
    out.amount(_milliseconds(started, ended) // 1000)
    out.amount(_milliseconds(ended, datetime.fromisoformat(log.moves[-1][0])))
    _word(out, game.coach)
    if game.virtual:  # A real game's seed still rolls for its bots, if an undo reopens it.
        _seed(out, log.seed, record.daily, log.public_seed)
    _turns(out, game, record.players)


def _seed(out: Writer, seed: str, daily: str | None, is_public: bool) -> None:
    kind = "daily" if daily else "drawn" if re.fullmatch("[0-9a-f]{64}", seed) else "text"
    out.choice(kind, v.KINDS_OF_SEED)
    if daily:
        _day(out, daily)
    elif kind == "drawn":
        out.digit(int(seed, 16), v.SEEDS)
        out.flag(is_public)
    else:
        out.text(seed)


def _turns(out: Writer, game: Game, results: Sequence[Result]) -> None:
    """Round by round, as they stand on the cards. What was undone or corrected is left out."""
    seats = [seat.rewrite(()) for seat in game.seats]
    marks = [sum(roll.hinted for e in seat.entries for roll in e.rolls) for seat in game.seats]
    for seat, result, marked in zip(game.seats, results, marks, strict=True):
        if seat.left:
            out.digit(len(seat.entries), len(game.rules.boxes) + 1)
        out.amount(result.hints - marked * game.virtual)
        out.flag(marked and game.virtual)
    for turn in range(len(game.rules.boxes)):
        for number, seat in enumerate(game.seats):
            for entry in seat.entries[turn : turn + 1]:
                if game.virtual or seat.player.bot:
                    _rolled_turn(out, seats[number], entry, game.virtual, marks[number] > 0)
                else:
                    _entered_turn(out, seats[number].card, entry)
                seats[number] = seats[number].write(entry)


def _rolled_turn(out: Writer, seat: Seat, entry: Entry, has_seed: bool, has_hints: bool) -> None:
    all_kept = 2**seat.card.rules.dice - 1
    for roll, following in zip(entry.rolls, [*entry.rolls[1:], None], strict=True):
        for place, face in enumerate(() if has_seed else roll.dice):
            if place not in roll.held:
                out.choice(face, FACES)
        if has_hints and has_seed:
            out.flag(roll.hinted)
        if roll.rolls_left:
            kept = sum(2**place for place in following.held) if following else all_kept
            out.digit(kept, all_kept + 1)
    out.choice(entry.box, [box.id for box in seat.card.boxes_in_turn])


def _entered_turn(out: Writer, card: Card, entry: Entry) -> None:
    out.choice(box := card.rules.box(entry.box), card.boxes_in_turn)
    if out.flag(entry.dice):
        out.choice(tuple(sorted(entry.dice or ())), all_rolls(card.rules.dice))
    else:
        out.choice(entry.points, box.values)


def _card(out: Writer, player: Result, rules: RuleSet) -> None:
    out.amount(player.hints)
    if not out.flag(player.points):
        out.amount(player.total)
        return
    for box, points in zip(rules.boxes, player.points or (), strict=True):
        out.choice(points, (*box.values, *[None] * player.left))
    out.amount(player.yahtzee_bonus)


def _rules(out: Writer, rules: RuleSet) -> None:
    _word(out, rules.base.id)
    out.amount(len(changes := changes_in(rules)))
    for key, points in changes.items():
        _word(out, key)
        out.amount(points)


def _name(out: Writer, name: str, earlier: list[str]) -> None:
    is_new = name not in earlier
    out.digit(len(earlier) if is_new else earlier.index(name), len(earlier) + 1)
    if is_new:
        out.text(name)
        earlier.append(name)


def _word(out: Writer, word: str) -> None:
    out.digit(v.WORDS.index(word) if word in v.WORDS else v.WORD_PLACES - 1, v.WORD_PLACES)
    if word not in v.WORDS:
        out.text(word)


def _id(out: Writer, game_id: str) -> None:
    out.digit(len(game_id) - 1, v.LONGEST_ID)
    for letter in game_id:
        out.choice(letter, v.ID_LETTERS)


def _day(out: Writer, day: str) -> None:
    out.digit((date.fromisoformat(day) - v.FIRST_DAY).days, v.DAYS)


def _milliseconds(earlier: datetime, later: datetime) -> int:
    """A clock may have been set back in between."""
    return max(0, (later - earlier) // timedelta(milliseconds=1))
