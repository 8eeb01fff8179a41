"""The one step from a game and a fact to the next game. Every rule of play is checked here."""

from dataclasses import replace
from typing import TypeVar

from fivedice.rules.errors import RuleError
from fivedice.rules.moves import check_something_to_roll
from fivedice.rules.pad.card import Card
from fivedice.rules.pad.dice import check_rolls_left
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
from fivedice.rules.play.state import GameState
from fivedice.rules.text.messages import Message
from fivedice.rules.text.words import all_of, in_letters

State = TypeVar("State", bound=GameState)


def advance(game: State, fact: Fact) -> State:
    _check_in_play(game, fact)
    game = replace(game, version=game.version + 1)
    match fact:
        case Rolled():
            return _roll(game, fact)
        case Shown():
            return _show(game, fact)
        case Scored():
            return _score(game, fact)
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
    if game.virtual and isinstance(fact, Corrected):
        raise RuleError("virtual_dice", Message("A game with virtual dice has no corrections."))
    if game.virtual and isinstance(fact, Shown | Entered):
        raise RuleError(
            "virtual_dice", Message("This game has virtual dice. Roll them, then choose a box.")
        )
    if game.abandoned:
        raise RuleError("game_over", Message("This game was abandoned. Start a new one."))
    corrects_a_card = not game.virtual and isinstance(fact, Mending)
    if game.finished and not corrects_a_card:
        raise RuleError("game_over", Message("The game is over. Start a rematch to play on."))


def _with_seats(game: State, changed: dict[int, Seat]) -> State:
    seats = list(game.seats)
    for number, seat in changed.items():
        seats[number] = replace(seat, version=game.version)
    return replace(game, seats=tuple(seats))


def _present(game: GameState, number: int) -> Seat:
    seat = seat_at(game.seats, number)
    if seat.left:
        raise RuleError("player_left", Message("%(name)s has left the game.", name=seat.name))
    return seat


def _due(game: GameState, number: int | None) -> tuple[int, Seat]:
    """The given seat, or the one whose turn it is, provided that it may play now."""
    if number is None:
        number = game.due[0] if game.turn is None else game.turn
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
    if not seat.rolls_left:
        raise RuleError("no_rolls_left", Message("That was your third roll. Choose a box."))
    dice = seat.card.read_dice(fact.dice)
    if fact.held and not seat.rolls:
        raise RuleError(
            "not_on_table",
            Message(
                "There are no dice to keep yet. Roll all %(all)s first.", all=in_letters(len(dice))
            ),
        )
    if len(set(fact.held) & set(range(len(dice)))) < len(fact.held):
        raise RuleError(
            "not_on_table",
            Message(
                "Name each kept die once, by its place from 0 to %(last)s.", last=len(dice) - 1
            ),
        )
    if any(dice[place] != seat.dice[place] for place in fact.held):
        raise RuleError("not_on_table", Message("A kept die cannot change its face."))
    check_something_to_roll(len(fact.held), game.rules)
    roll = Roll(dice, seat.rolls_left - 1, fact.held)
    game = _with_seats(game, {number: replace(seat, rolls=(*seat.rolls, roll), taken_back=())})
    return game if seat.player.bot else replace(game, last_scorer=None)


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
    rolls = (*seat.rolls[:-1], replace(seat.rolls[-1], hinted=True))
    return _with_seats(game, {number: replace(seat, rolls=rolls, hints=seat.hints + 1)})


def _score(game: State, fact: Scored) -> State:
    number, seat = _due(game, fact.seat)
    if not seat.rolls:
        roll = Message("Roll the dice before choosing a box.")
        show = Message("Say what the dice show before choosing a box.")
        raise RuleError("no_dice", roll if game.virtual else show)
    game = _end_turn(game, number, Entry(fact.box, 0, game.version, seat.rolls))
    return game if seat.player.bot else replace(game, last_scorer=number)


def _enter(game: State, fact: Entered) -> State:
    seat = _person_due(game, fact.seat)
    entry = Entry(fact.box, 0, game.version, seat.rolls).with_points_or_dice(fact.points, fact.dice)
    return _end_turn(game, fact.seat, entry)


def _end_turn(game: State, number: int, entry: Entry) -> State:
    return _with_seats(game, {number: replace(game.seats[number].write(entry), rolls=())})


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
    changed = {
        number: replace(without_entry(seat, turn), rolls=undone.rolls, taken_back=taken_back)
    }
    if game.virtual:
        # Bots that have played since go back too. The cup will give them the same dice.
        for other, bot in enumerate(game.seats):
            if bot.player.bot and bot.version > undone.version:
                kept = (entry for entry in bot.entries if entry.version < undone.version)
                changed[other] = replace(bot.rewrite(kept), rolls=())
    return replace(_with_seats(game, changed), last_scorer=None)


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
