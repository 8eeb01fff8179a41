"""Whatever a program passes to the library works, or is refused with a FivediceError."""

import json
from contextlib import suppress
from dataclasses import asdict

import numpy as np
import pytest

from fivedice import Card, Cup, FivediceError, Game, Player
from fivedice.rules import RULE_SETS, Keep, Score, parse_dice, parse_move
from tests.support.cases import refused

RULES = RULE_SETS["yahtzee"]
FOURS, TWOS = RULES.box("fours"), RULES.box("twos")
REAL = Game.start(["Ann", "Bo"], "real")
ENTERED = REAL.enter(0, "fours", 8)
ROLLED = Game.start(["Ann", "Bo"]).roll(Cup(1))

# Each public call, with arguments that it accepts.
CALLS = [
    (Card, {"rules": RULES}),
    (Card.parse, {"text": "ones=3", "rules": "yatzy"}),
    (Card().choices, {"dice": "22245"}),
    (Card().bonus_for, {"dice": "22245"}),
    (Card().score, {"box": "twos", "dice": "22245"}),
    (Card().enter, {"box": "fours", "points": 12}),
    (Player, {"name": "Ann"}),
    (Game.start, {"players": ["Ann"], "dice": "real", "rules": "yacht", "coach": "off"}),
    (ROLLED.roll, {"cup": Cup(1), "keep": ()}),
    (ROLLED.score, {"box": "twos"}),
    (REAL.show, {"seat": 1, "dice": "22245", "rolls_left": 1}),
    (REAL.enter, {"seat": 1, "box": "fours", "points": 12}),
    (REAL.enter, {"seat": 1, "box": "twos", "dice": "22245"}),
    (ENTERED.undo, {"seat": 0, "box": "fours"}),
    (ENTERED.undo(0).redo, {"seat": 0}),
    (ENTERED.correct, {"seat": 0, "box": "fours", "points": 12}),
    (ENTERED.correct, {"seat": 0, "box": "fours", "to_seat": 1, "to_box": "twos", "dice": "22245"}),
    (REAL.leave, {"seat": 1}),
    (RULES.box, {"name": "fours"}),
    (FOURS.points, {"dice": (4, 4, 4, 1, 2)}),
    (Keep, {"faces": "22"}),
    (parse_dice, {"dice": "22245"}),
    (parse_move, {"text": "score twos", "rules": "yatzy"}),
]
ODD_VALUES = [
    *(None, True, -1, 0, 1.0, 1.5, float("nan"), 10**30, "", "0", b"ones", object()),
    *([], [None], [[1]], {}, {"ones": 3}, {1}, FOURS, RULES, Player("Cy"), Card(), Card),
    *(np.int64(1), np.float64(1), np.bool_(True), np.array(1), np.array([1, 2]), np.str_("fours")),
]
every_call = pytest.mark.parametrize(
    ("call", "arguments"), CALLS, ids=[call.__qualname__ for call, _ in CALLS]
)


def as_json(result):
    """Fails if anything from NumPy, or a Box where its id belongs, has got into a card or game."""
    if isinstance(result, Card):
        return json.dumps([result.rules.id, result.boxes, result.total])
    if isinstance(result, Game):
        turns = [[*map(asdict, seat.entries), *seat.rolls] for seat in result.seats]
        cards = [as_json(seat.card) for seat in result.seats]
        return json.dumps([turns, cards, result.undoable, result.ranks, result.coach])
    return repr(result)


@every_call
def test_no_argument_raises_a_raw_error(call, arguments):
    for name in arguments:
        for value in ODD_VALUES:
            with suppress(FivediceError):
                as_json(call(**{**arguments, name: value}))


@every_call
def test_numpy_integers_boxes_and_ids_stand_in_for_plain_values(call, arguments):
    def stand_in(name, value):
        if isinstance(value, int):
            return np.int8(value)
        if name in ("box", "to_box"):
            return RULES.box(value)
        if name == "rules":
            return RULE_SETS[value] if isinstance(value, str) else value.id
        return np.array([2, 2, 2, 4, 5]) if value == "22245" else value

    others = {name: stand_in(name, value) for name, value in arguments.items()}
    assert as_json(call(**others)) == as_json(call(**arguments))


def test_a_card_takes_a_rule_sets_id():
    assert Card(rules="yatzy").choices("22245")["one_pair"] == 4
    with refused("unknown_rules"):
        Card(rules="farkle")


def test_a_box_stands_for_its_id_and_scores_dice_in_notation():
    assert Score(TWOS) == Score("twos")
    assert TWOS.points("22245") == 6
    with refused("unknown_box"):
        Card().score(RULE_SETS["yatzy"].box("one_pair"), "22245")


def test_a_lone_player_starts_a_game():
    assert Game.start(Player("Ann")) == Game.start("Ann") == Game.start(["Ann"])


@pytest.mark.parametrize("number", [None, 1.0, "1", True])
def test_only_whole_numbers_are_seats_points_and_rolls(number):
    with refused("no_such_seat"):
        REAL.enter(number, "ones", 1)
    with refused("impossible_points"):
        Card().enter("ones", number)
    with refused("bad_rolls_left"):
        REAL.show(0, "22245", number)
