"""What has happened in a game, in the words that both the page and the terminal use."""

from fivedice.rules import Entry, Game, Seat
from fivedice.rules.pad.dice import write_dice
from fivedice.rules.text.messages import Message
from fivedice.rules.text.words import all_of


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
    names = [game.seats[seat].name for seat in game.winners]
    if game.abandoned:
        return Message("Game abandoned")
    if len(game.seats) == 1:
        return Message("%(name)s scored %(total)s!", name=names[0], total=game.seats[0].card.total)
    if len(names) > 1:
        return Message("%(names)s share the win!", names=all_of(names))
    return Message("%(name)s wins!", name=names[0])
