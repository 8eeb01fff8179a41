"""Correcting an entry: its points, its box or its player.

An entry that moves to a filled box trades with the entry there. One that moves to another player's
open box trades with that player's entry of the same round. No other entry's points ever change.
"""

from dataclasses import replace

from fivedice.rules.errors import RuleError
from fivedice.rules.play.facts import Corrected
from fivedice.rules.play.seat import Entry, FormerEntry, Seat, Seats, seat_at
from fivedice.rules.text.integers import whole_number
from fivedice.rules.text.messages import Joined, Message


def correct(seats: Seats, fact: Corrected) -> dict[int, Seat]:
    """The seats that the correction changes, by number."""
    owner = seat_at(seats, fact.seat)
    owner.check_person()
    turn = _turn_to_correct(owner, fact.box)
    old = owner.entries[turn]
    new = _moved_to(
        owner, old, owner.card.rules.box(old.box if fact.to_box is None else fact.to_box).id
    )
    if fact.points is not None or fact.dice is not None:
        new = new.with_points_or_dice(fact.points, fact.dice)

    if fact.to_seat is not None and fact.to_seat != fact.seat:
        other = seat_at(seats, fact.to_seat)
        other.check_person()
        mine, theirs = _change_player(owner, other, turn, new)
        return {fact.seat: _replay(owner, mine, new), fact.to_seat: _replay(other, theirs, new)}

    if (new.box, new.rolls, whole_number(new.points)) == (old.box, old.rolls, old.points):
        raise RuleError(
            "no_change", Message("That is what the card already says. Change something first.")
        )
    entries = [_moved_to(owner, e, old.box) if e.box == new.box else e for e in owner.entries]
    entries[turn] = new
    return {fact.seat: _replay(owner, entries, new)}


def without_entry(seat: Seat, turn: int) -> Seat:
    """The seat with one entry taken out, provided that the later ones can stand without it."""
    return _replay(seat, [*seat.entries[:turn], *seat.entries[turn + 1 :]], corrected=None)


def _turn_to_correct(seat: Seat, name: str) -> int:
    if (turn := seat.turn_of(name)) is not None:
        return turn
    box = seat.card.rules.box(name)
    raise RuleError(
        "box_open",
        Message(
            "%(name)s's %(box)s box is open: nothing to correct.", name=seat.name, box=box.name
        ),
    )


def _moved_to(seat: Seat, entry: Entry, box: str) -> Entry:
    """The entry in this box, with a note of what it said on this seat's card."""
    return replace(
        entry, box=box, was=(*entry.was, FormerEntry(seat.name, entry.box, entry.points))
    )


def _change_player(
    owner: Seat, other: Seat, turn: int, new: Entry
) -> tuple[list[Entry], list[Entry]]:
    mine, theirs = list(owner.entries), list(other.entries)
    if new.box in other.card.boxes:
        their_turn = _turn_to_correct(other, new.box)
        mine[turn] = _moved_to(other, theirs[their_turn], mine[turn].box)
        theirs[their_turn] = new
    elif turn < len(theirs):
        mine[turn] = _moved_to(other, theirs[turn], theirs[turn].box)
        theirs[turn] = new
    elif other.left:
        raise RuleError(
            "player_left", Message("%(name)s had left the game by that round.", name=other.name)
        )
    else:
        del mine[turn]
        theirs.append(new)
    return mine, theirs


def _replay(before: Seat, entries: list[Entry], corrected: Entry | None) -> Seat:
    _check_no_box_twice(before, entries)
    seat = before.rewrite(())
    for entry in entries:
        seat = (
            _write_corrected(seat, entry)
            if entry is corrected
            else _write_with_same_points(seat, entry, before)
        )
    # Dice on the table belong to a turn that has now been entered or taken away.
    return seat if len(entries) == len(before.entries) else replace(seat, rolls=())


def _write_corrected(seat: Seat, entry: Entry) -> Seat:
    try:
        return seat.write(entry)
    except RuleError as error:
        if not error.code.startswith("joker"):
            raise
        then = Message("Think back to round %(round)s.", round=len(seat.entries) + 1)
        raise RuleError(error.code, Joined([then, error.message])) from None


def _check_no_box_twice(seat: Seat, entries: list[Entry]) -> None:
    boxes = [entry.box for entry in entries]
    for entry in entries:
        if boxes.count(entry.box) > 1 and entry in seat.entries:
            raise _correct_first(
                seat, entry, Message("After this change, that box would be filled twice.")
            )


def _write_with_same_points(seat: Seat, entry: Entry, before: Seat) -> Seat:
    """Write an entry that the correction is not about, so its points must stand."""
    box = seat.card.rules.box(entry.box)
    moved = entry not in before.entries
    try:
        written = seat.write(entry)
    except RuleError as error:
        problem = (
            Message("%(box)s cannot hold %(points)s.", box=box.name, points=entry.points)
            if error.code == "impossible_points"
            else error.message
            if error.code == "out_of_order"
            else Message("After this change, that Joker would no longer be allowed there.")
        )
    else:
        points = written.entries[-1].points
        if points == entry.points:
            return written
        problem = Message(
            "After this change, that entry's dice would be worth %(points)s in %(box)s.",
            points=points,
            box=box.name,
        )
    if moved:
        was = entry.was[-1]
        trade = Message(
            "%(name)s's %(points)s in %(box)s would have to trade places with this entry.",
            name=was.player,
            points=was.points,
            box=seat.card.rules.box(was.box).name,
        )
        raise RuleError(
            "mend_first", Joined([trade, problem, Message("Correct that entry first.")])
        )
    raise _correct_first(before, entry, problem)


def _correct_first(seat: Seat, entry: Entry, problem: str) -> RuleError:
    first = Message(
        "Correct %(name)s's %(points)s in %(box)s (round %(round)s) first.",
        name=seat.name,
        points=entry.points,
        box=seat.card.rules.box(entry.box).name,
        round=seat.entries.index(entry) + 1,
    )
    return RuleError("mend_first", Joined([first, problem]))
