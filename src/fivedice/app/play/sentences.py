"""What has happened in a game, in the words that both the page and the terminal use."""

from collections.abc import Sequence

from fivedice.rules import Card, Entry, Game, Seat
from fivedice.rules.pad.dice import Dice, all_alike, write_dice
from fivedice.rules.text.messages import Message, Plural
from fivedice.rules.text.words import all_of

_CLOSE = 5


def entry_sentence(name: str, entry: Entry, box: str) -> Message:
    points, bonus = entry.points, entry.yahtzee_bonus
    said = {"name": name, "box": box, "points": points, "bonus": bonus}
    if points and bonus:
        return Message("%(name)s scored %(points)s in %(box)s, plus a %(bonus)s bonus!", **said)
    if points:
        return Message("%(name)s scored %(points)s in %(box)s.", **said)
    if bonus:
        return Message("%(name)s scratched %(box)s, plus a %(bonus)s bonus!", **said)
    return Message("%(name)s scratched %(box)s.", **said)


def roll_sentence(seat: Seat, between_dice: str) -> Message:
    """Tells onlookers of the seat's latest roll."""
    roll = seat.rolls[-1]
    kept = sorted(roll.dice[place] for place in roll.held)
    thrown = sorted(face for place, face in enumerate(roll.dice) if place not in roll.held)
    said = {"name": seat.name, "thrown": write_dice(thrown, between_dice)}
    if not kept:
        return Message("%(name)s rolls %(thrown)s.", **said)
    said["kept"] = write_dice(kept, between_dice)
    return Message("%(name)s keeps %(kept)s and rolls %(thrown)s.", **said)


def result_sentence(game: Game) -> Message:
    if game.abandoned:
        return Message("Game abandoned")
    if len(game.seats) == 1:
        return Message(
            "%(name)s scored %(total)s!", name=game.seats[0].name, total=game.seats[0].card.total
        )
    return who_won([(game.seats[seat].name, game.seats[seat].card.total) for seat in game.playing])


def who_won(totals: Sequence[tuple[str, int]]) -> Message:
    best, *others = sorted((total for _, total in totals), reverse=True)
    names = [name for name, total in totals if total == best]
    if len(names) > 1:
        return Message("%(names)s share the win!", names=all_of(names))
    if others and (margin := best - others[0]) <= _CLOSE:
        return Plural(
            "%(name)s wins by one point!",
            "%(name)s wins by %(count)s points!",
            margin,
            name=names[0],
        )
    return Message("%(name)s wins!", name=names[0])


def cheer_for(card: Card, dice: Dice) -> Message | None:
    """For dice that are all alike, or that make an open straight or house."""
    if all_alike(dice):
        made = card.rules.game
    else:
        paying = (box for box in card.boxes_in_turn if box.is_a_hand and box.points_of(dice))
        if not (box := max(paying, key=lambda each: each.points_of(dice), default=None)):
            return None
        made = next(row.name for row in card.rules.rows if row.id == box.row)
    # Translators: a cheer for what the dice make, as in "Full House!"
    return Message("%(box)s!", box=made)
