"""Two games with the same dice: where the one got ahead of the other, and why."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from fivedice.rules import Seat
from fivedice.rules.text.messages import Joined, Message


class Course(NamedTuple):
    """`standing` has the expected final total after each turn, or with no coach the total."""

    seat: Seat
    standing: Sequence[float]
    lost: Sequence[float] | None

    @classmethod
    def by_totals(cls, seat: Seat) -> "Course":
        replay = accumulate(seat.entries, Seat.write, initial=seat.rewrite(()))
        return cls(seat, [each.card.total for each in replay][1:], None)


def deciding_turn(one: Course, other: Course) -> tuple[int | None, Message]:
    """The turn, from 0, in which the winner gained most."""
    winner, loser = sorted((one, other), key=lambda course: -course.seat.card.total)
    if winner.seat.card.total == loser.seat.card.total:
        names = {"one": one.seat.name, "other": other.seat.name}
        return None, Message("%(one)s and %(other)s ended level.", **names)
    leads = [0.0, *(a - b for a, b in zip(winner.standing, loser.standing, strict=True))]
    gains = [after - before for before, after in pairwise(leads)]
    turn = gains.index(max(gains))
    where = Message(
        "It was decided in round %(round)s, where %(winner)s wrote %(won)s and %(loser)s %(lost)s.",
        round=turn + 1,
        winner=winner.seat.name,
        won=_entry(winner.seat, turn),
        loser=loser.seat.name,
        lost=_entry(loser.seat, turn),
    )
    if winner.lost is None or loser.lost is None:
        return turn, where
    if 2 * (loser.lost[turn] - winner.lost[turn]) < gains[turn]:
        return turn, Joined([where, Message("That was more luck than skill.")])
    why = Message(
        "%(name)s’s choices there gave away %(cost).1f points.",
        name=loser.seat.name,
        cost=loser.lost[turn],
    )
    return turn, Joined([where, why])


def _entry(seat: Seat, turn: int) -> Message:
    entry = seat.entries[turn]
    box = seat.card.rules.box(entry.box).name
    return Message("%(points)s in %(box)s", points=entry.points + entry.yahtzee_bonus, box=box)
