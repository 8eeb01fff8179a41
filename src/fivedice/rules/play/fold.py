"""The one step from a game and a fact to the next game. Every rule of play is checked here."""

from dataclasses import replace
from functools import cache
from typing import TypeVar

from fivedice.rules.errors import RuleError
from fivedice.rules.moves import check_something_to_roll
from fivedice.rules.pad.card import Card
from fivedice.rules.pad.dice import Dice, check_rolls_left
from fivedice.rules.play.corrections import correct, without_entry
from fivedice.rules.play.facts import (
    Abandoned,
    Added,
    Corrected,
    Entered,
    Erased,
    Fact,
    Hinted,
    Left,
    Mending,
    Restored,
    Rolled,
    Scored,
    Shown,
    Undone,
)
from fivedice.rules.play.lineup import check_players
from fivedice.rules.play.seat import Entry, Player, Roll, Seat, TakenBack, seat_at
from fivedice.rules.play.state import GameState, standing_of
from fivedice.rules.text.messages import Message
from fivedice.rules.text.words import all_of, in_letters
from fivedice.rules.values import changed

State = TypeVar("State", bound=GameState)
_WITH_REAL_DICE = (Corrected, Shown, Entered)


def advance(game: State, fact: Fact) -> State:
    _check_in_play(game, fact)
    if isinstance(fact, Rolled):  # Three facts in four, so it takes the shortest way.
        return _roll(game, fact)
    game = changed(game, version=game.version + 1)
    match fact:
        case Scored():
            return _score(game, fact)
        case Shown():
            return _show(game, fact)
        case Entered():
            return _enter(game, fact)
        case Undone():
            return _undo(game, fact.seat)
        case Erased():
            return _undo(game, fact.seat, fact.box)
        case Restored():
            return _put_back(game, fact.seat, fact.box)
        case Corrected():
            return _with_seats(game, correct(game.seats, fact))
        case Hinted():
            return _hint(game, fact.seat)
        case Added():
            return _add(game, Player(fact.name, fact.bot))
        case Left():
            return _leave(game, fact.seat)
        case Abandoned():
            return replace(game, abandoned=True)


def _check_in_play(game: GameState, fact: Fact) -> None:
    if game.virtual and isinstance(fact, _WITH_REAL_DICE):
        no_corrections = Message("A game with virtual dice has no corrections.")
        roll = Message("This game has virtual dice. Roll them, then choose a box.")
        raise RuleError("virtual_dice", no_corrections if isinstance(fact, Corrected) else roll)
    if game.standing.due:
        return
    if game.abandoned:
        raise RuleError("game_over", Message("This game was abandoned. Start a new one."))
    if game.virtual or not isinstance(fact, Mending):
        raise RuleError("game_over", Message("The game is over. Start a rematch to play on."))


def _with_seats(game: State, new: dict[int, Seat]) -> State:
    seats = [*game.seats]
    for number, seat in new.items():
        seats[number] = (
            seat if seat.version == game.version else changed(seat, version=game.version)
        )
    return changed(game, seats=(seated := (*seats,)), standing=standing_of(game, seated))


def _present(game: GameState, number: int) -> Seat:
    seat = seat_at(game.seats, number)
    if seat.left:
        raise RuleError("player_left", Message("%(name)s has left the game.", name=seat.name))
    return seat


def _due(game: GameState, number: int | None) -> tuple[int, Seat]:
    """The given seat, or the one whose turn it is, provided that it may play now."""
    if number is None and (turn := game.standing.turn) is not None:
        return turn, game.seats[turn]
    number = game.due[0] if number is None else number
    seat = _present(game, number)
    if number in game.due:
        return number, seat
    waiting = all_of(game.seats[due].name for due in game.due)
    if game.virtual:
        raise RuleError("not_your_turn", Message("It is %(name)s's turn.", name=waiting))
    raise RuleError(
        "round_ahead",
        Message(
            "%(name)s has already scored in round %(round)s. Wait for %(names)s.",
            name=seat.name,
            round=game.round,
            names=waiting,
        ),
    )


def _roll(game: State, fact: Rolled) -> State:
    number, seat = _due(game, None)
    if not game.virtual and not seat.player.bot:
        raise RuleError(
            "real_dice", Message("This game has real dice. Roll your own and enter the result.")
        )
    if not (rolls_left := seat.rolls_left):
        raise RuleError("no_rolls_left", Message("That was your third roll. Choose a box."))
    dice = seat.card.read_dice(fact.dice)
    if fact.held:
        _check_held(seat, dice, fact.held)
    rolls = (*seat.rolls, Roll(dice, rolls_left - 1, fact.held))
    seats, version = [*game.seats], game.version + 1
    seats[number] = changed(seat, rolls=rolls, taken_back=(), version=version)
    last_scorer = game.last_scorer if seat.player.bot else None
    # It stays this seat's turn, so the game's standing holds.
    return changed(game, seats=(*seats,), last_scorer=last_scorer, version=version)


def _check_held(seat: Seat, dice: Dice, held: tuple[int, ...]) -> None:
    if not (before := seat.dice):
        raise RuleError(
            "not_on_table",
            Message(
                "There are no dice to keep yet. Roll all %(all)s first.", all=in_letters(len(dice))
            ),
        )
    if len({*held}) < len(held) or not _places(len(dice)).issuperset(held):
        raise RuleError(
            "not_on_table",
            Message(
                "Name each kept die once, by its place from 0 to %(last)s.", last=len(dice) - 1
            ),
        )
    for place in held:
        if dice[place] != before[place]:
            raise RuleError("not_on_table", Message("A kept die cannot change its face."))
    check_something_to_roll(len(held), seat.card.rules)


@cache
def _places(dice: int) -> frozenset[int]:
    return frozenset(range(dice))


def _person_due(game: GameState, number: int) -> Seat:
    _, seat = _due(game, number)
    seat.check_person()
    return seat


def _show(game: State, fact: Shown) -> State:
    seat = _person_due(game, fact.seat)
    check_rolls_left(fact.rolls_left)
    rolls: tuple[Roll, ...] = ()
    if fact.dice:
        # Showing the same roll again corrects a mistyped die, so it replaces what it repeats.
        earlier = (roll for roll in seat.rolls if roll.rolls_left > fact.rolls_left)
        dice = seat.card.read_dice(fact.dice)
        hinted = dice == seat.dice and seat.rolls[-1].hinted
        rolls = (*earlier, Roll(dice, fact.rolls_left, hinted=hinted))
    return _with_seats(game, {fact.seat: replace(seat, rolls=rolls)})


def _hint(game: State, number: int) -> State:
    if game.coach == "off":
        raise RuleError("coach_off", Message("This game is played without the coach."))
    seat = _person_due(game, number)
    if not seat.rolls:
        roll = Message("Roll the dice before asking for a hint.")
        show = Message("Say what the dice show before asking for a hint.")
        raise RuleError("no_dice", roll if game.virtual else show)
    rolls = (*seat.rolls[:-1], seat.rolls[-1]._replace(hinted=True))
    return _with_seats(game, {number: replace(seat, rolls=rolls, hints=seat.hints + 1)})


def _score(game: State, fact: Scored) -> State:
    number, seat = _due(game, fact.seat)
    if not seat.rolls:
        roll = Message("Roll the dice before choosing a box.")
        show = Message("Say what the dice show before choosing a box.")
        raise RuleError("no_dice", roll if game.virtual else show)
    game = _end_turn(game, number, Entry(fact.box, 0, game.version, seat.rolls))
    return game if seat.player.bot else changed(game, last_scorer=number)


def _enter(game: State, fact: Entered) -> State:
    seat = _person_due(game, fact.seat)
    entry = Entry(fact.box, 0, game.version, seat.rolls).with_points_or_dice(fact.points, fact.dice)
    return _end_turn(game, fact.seat, entry)


def _end_turn(game: State, number: int, entry: Entry) -> State:
    seat = changed(game.seats[number].write(entry), rolls=(), version=game.version)
    return _with_seats(game, {number: seat})


def _turn_to_undo(game: GameState, number: int, box: str | None) -> int:
    seat = _present(game, number)
    seat.check_person()
    if not seat.entries:
        raise RuleError(
            "nothing_to_undo", Message("%(name)s has not filled a box yet.", name=seat.name)
        )
    last = len(seat.entries) - 1
    turn = last if box is None else seat.turn_of(box)
    if turn is None:
        name = game.rules.box(box or "").name
        raise RuleError(
            "nothing_to_undo",
            Message("%(name)s's %(box)s box is open already.", name=seat.name, box=name),
        )
    if number not in game.undoable or (game.virtual and turn != last):
        raise RuleError(
            "too_late_to_undo",
            Message("The dice have been rolled since that box was filled, so it stands."),
        )
    return turn


def _undo(game: State, number: int, box: str | None = None) -> State:
    turn = _turn_to_undo(game, number, box)
    seat = game.seats[number]
    undone = seat.entries[turn]
    taken_back = (*seat.taken_back, TakenBack(undone, turn, game.version))
    seats = {number: replace(without_entry(seat, turn), rolls=undone.rolls, taken_back=taken_back)}
    if game.virtual:
        # Bots that have played since go back too. The cup will give them the same dice.
        for other, bot in enumerate(game.seats):
            if bot.player.bot and bot.version > undone.version:
                kept = (entry for entry in bot.entries if entry.version < undone.version)
                seats[other] = replace(bot.rewrite(kept), rolls=())
    return replace(_with_seats(game, seats), last_scorer=None)


def _put_back(game: State, number: int, box: str | None) -> State:
    seat = _present(game, number)
    if not seat.taken_back or (box and game.rules.box(box).id != seat.taken_back[-1].entry.box):
        raise RuleError(
            "nothing_to_redo",
            Message("%(name)s has no entry that can be put back.", name=seat.name),
        )
    *earlier, latest = seat.taken_back
    if game.virtual:
        return _score(game, Scored(latest.entry.box, number))
    entries = list(seat.entries)
    entries.insert(latest.turn, replace(latest.entry, version=game.version))
    restored = replace(seat.rewrite(entries), rolls=(), taken_back=tuple(earlier))
    return _with_seats(game, {number: restored})


def _add(game: State, player: Player) -> State:
    check_players([*(seat.player for seat in game.seats), player])
    if not game.can_add:
        raise RuleError(
            "too_late_to_add",
            Message("The second round has begun. %(name)s can join the rematch.", name=player.name),
        )
    return replace(game, seats=(*game.seats, Seat(player, Card(game.rules), version=game.version)))


def _leave(game: State, number: int) -> State:
    seat = _present(game, number)
    if len(game.playing) == 1:
        raise RuleError(
            "last_player",
            Message("%(name)s is the last player. Abandon the game instead.", name=seat.name),
        )
    if seat.card.full:
        raise RuleError(
            "card_full",
            Message("%(name)s's card is full, so it stays in the ranking.", name=seat.name),
        )
    return _with_seats(game, {number: replace(seat, left=True, rolls=(), taken_back=())})
