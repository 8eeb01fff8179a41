"""What a player may type."""

import re
from dataclasses import dataclass
from difflib import get_close_matches

from fivedice.rules import Game, Keep, NotationError, Score, parse_dice
from fivedice.rules.moves import Move
from fivedice.rules.pad.dice import Dice, parse_faces
from fivedice.rules.play.facts import Added
from fivedice.rules.text.words import all_of, quoted

_WORDS = {
    "hint": "hint",
    "h": "hint",
    "undo": "undo",
    "u": "undo",
    "redo": "redo",
    "card": "cards",
    "cards": "cards",
    "help": "help",
    "?": "help",
    "quit": "quit",
    "exit": "quit",
    "q": "quit",
}
_ALWAYS = [
    ("hint", "ask the coach"),
    ("undo", "take back the latest box"),
    ("redo", "put back what undo took"),
    ("add NAME", "seat someone who was forgotten, in the first round"),
    ("cards", "show every card"),
    ("quit", "stop for now; the game is saved"),
]


def help_for(game: Game) -> list[tuple[str, str]]:
    column, dice = "@2" * (len(game.rules.columns) > 1), "2" * (game.rules.dice - 2) + "45"
    score = f"score twos{column}, or twos{column}"
    usual = ("3k", "4k", "fh", "ss", "ls", "y", "c")
    short_forms = (form for form in usual if game.rules.find_box(form + column))
    hints = f"; {all_of(short_forms)} are short forms" + "; @2 is the second column" * bool(column)
    others = [line for line in _ALWAYS if line[0] != "hint" or game.rules.can_be_solved]
    if game.virtual:
        return [
            ("Enter", "make the turn's first roll"),
            ("keep 225, or 225", "keep those faces and roll the others"),
            ("roll", "roll them all again"),
            (score, f"fill a box{hints}"),
            *others,
        ]
    return [
        (f"fours{column} 12", "fill a box with its points, or 0 to scratch it"),
        (dice, "say what all the dice show, and see what each box would pay"),
        (score, f"fill a box with those dice{hints}"),
        *others,
    ]


@dataclass(frozen=True)
class Show:
    """Real dice, perhaps with the box that they are to fill."""

    dice: Dice
    box: str | None = None


@dataclass(frozen=True)
class Enter:
    box: str
    points: int


Command = Move | Show | Enter | Added | str


def read_command(line: str, game: Game) -> Command:
    """A move, or one of the words "hint", "undo", "redo", "cards", "help" and "quit"."""
    dice = game.rules.dice
    text = " ".join(line.casefold().split())
    if text in _WORDS:
        return _WORDS[text]
    if text.partition(" ")[0] == "add":
        return Added(line.strip()[len("add") :])
    if game.virtual and (text in ("r", "roll") or not (text or game.dice)):
        return Keep()
    if keep := re.fullmatch(r"(?:(keep|k) ?)?(\d[\d, ]*|-)", text):
        if game.virtual:
            return Keep(parse_faces(keep[2]))
        if keep[1]:
            raise NotationError("real_dice", "Reroll your own dice, then type them all.")
        return Show(parse_dice(keep[2], dice))
    text = text.removeprefix("score ")
    points_or_dice = rf"(.+?)[ =:]+(\d{{1,{max(dice, 3)}}}|\d([ ,]+\d){{{dice - 1}}})"
    claim = None if game.virtual else re.fullmatch(points_or_dice, text)
    try:
        box = game.rules.box(claim[1] if claim else text).id
    except NotationError:
        if game.rules.find_box(f"{(name := claim[1] if claim else text)}@1"):
            raise NotationError("bad_move", f"Add the column, as in {name}@1.") from None
        what = f"I do not know {quoted(line.strip())}." if text else "Type a move."
        known = [*(box.id for box in game.rules.boxes), *_WORDS]
        close = get_close_matches(claim[1] if claim else text, known, 1, 0.7)
        remedy = f"Did you mean {close[0]}?" if close else "Type help for the choices."
        raise NotationError("bad_move", f"{what} {remedy}") from None
    if not claim and not game.virtual and not game.dice:
        raise NotationError("no_dice", f"Add the points, as in {text} 0, or type the dice first.")
    if not claim:
        return Score(box)
    if len(claim[2]) >= dice:
        return Show(parse_dice(claim[2], dice), box)
    return Enter(box, points=int(claim[2]))
