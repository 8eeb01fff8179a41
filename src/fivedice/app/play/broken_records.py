"""The personal bests and house records that fell in a game, in words."""

from collections.abc import Iterator

from fivedice.rules.text.messages import Joined, Message
from fivedice.rules.text.words import all_of
from fivedice.store.bests import Figure, Mark, mark_before, marks_in
from fivedice.store.database import Transaction
from fivedice.store.games import SavedGame
from fivedice.store.results import player_key

# One Yahtzee in a game is no record, even in a house that has never seen one.
_LEAST: dict[Figure, int] = {"total": 0, "margin": 1, "yahtzees": 2}
_BESTS_TOLD_APART = 2


def records_broken_in(sql: Transaction, saved: SavedGame, with_history: bool) -> list[str]:
    """Only `with_history` do they tell the former mark and its holder, from the record book."""
    if not saved.game.winners:
        return []
    broken: list[str] = []
    named: list[str] = []
    people = {seat.name for seat in saved.game.seats if not seat.player.bot}
    for figure, names, value, former in _house_records(sql, saved.id):
        if people.isdisjoint(names):  # A bot gets no applause.
            continue
        news = _house_record(figure, all_of(names), value, saved.game.rules.game)
        was = Message("It was %(value)s, by %(name)s.", **former._asdict())
        broken.append(Joined([news, was]) if with_history else news)
        named += names if figure == "total" else []
    bests = [*_personal_bests(sql, saved.id, people.difference(named))]
    if len(bests) > _BESTS_TOLD_APART:  # As in the first games of a large table.
        names = [mark.name for mark, _ in bests]
        return [*broken, Message("Personal bests for %(names)s!", names=all_of(names))]
    for mark, former in bests:
        news = Message("%(value)s is a personal best for %(name)s!", **mark._asdict())
        # Translators: "It" is a player's best score until now.
        was = Message("It was %(value)s.", value=former.value)
        broken.append(Joined([news, was]) if with_history else news)
    return broken


def _personal_bests(
    sql: Transaction, game_id: str, people: set[str]
) -> Iterator[tuple[Mark, Mark]]:
    for mark in marks_in(sql, game_id, "total"):
        if mark.name in people:
            former = mark_before(sql, game_id, "total", player_key(mark.name))
            if former and mark.value > former.value:
                yield mark, former


def _house_records(sql: Transaction, game_id: str) -> Iterator[tuple[Figure, list[str], int, Mark]]:
    for figure, least in _LEAST.items():
        marks = marks_in(sql, game_id, figure)
        if not marks or (best := marks[0].value) < least:
            continue
        former = mark_before(sql, game_id, figure)
        if former and 0 < former.value < best:
            yield figure, [mark.name for mark in marks if mark.value == best], best, former


def _house_record(figure: Figure, names: str, value: int, yahtzee: str) -> Message:
    said = {"names": names, "value": value}
    if figure == "total":
        return Message("%(value)s is a house record for %(names)s!", **said)
    if figure == "margin":
        return Message("A win by %(value)s is a house record for %(names)s!", **said)
    return Message(
        "%(value)s %(yahtzee)ss in a game is a house record for %(names)s!", yahtzee=yahtzee, **said
    )
