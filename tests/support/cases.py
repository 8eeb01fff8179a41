"""Reference positions and games that several tests share."""

import json
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import pytest

from fivedice import Card, Cup, FivediceError
from fivedice.rules import RULE_SETS

# From a separate double-precision solver.
_LINES = (Path(__file__).parents[1] / "data" / "positions.jsonl").read_text().splitlines()
POSITIONS = [case for case in map(json.loads, _LINES) if case["rules"] in RULE_SETS]

UPPER = ["ones", "twos", "threes", "fours", "fives", "sixes"]
# Exactly 63 above, so 98 with the bonus, and 168 below: 266.
ORDINARY_CARD = {
    **{box: 3 * face for face, box in enumerate(UPPER, 1)},
    "three_of_a_kind": 24,
    "four_of_a_kind": 27,
    "full_house": 25,
    "small_straight": 30,
    "large_straight": 40,
    "yahtzee": 0,
    "chance": 22,
}
FULL_CARD = ",".join(f"{box}={points}" for box, points in ORDINARY_CARD.items())


def card_with_open(*boxes, rules="yahtzee", **changes):
    filled = {**ORDINARY_CARD, **changes}
    return Card.parse(",".join(f"{b}={p}" for b, p in filled.items() if b not in boxes), rules)


@contextmanager
def refused(code, saying=""):
    with pytest.raises(FivediceError) as caught:
        yield
    assert caught.value.code == code
    assert saying in caught.value.message


def seed_opening_with(faces):
    """A seed whose very first roll shows these faces in these places."""
    return next(seed for seed in count() if Cup(seed).throw(0, 1, 1) == faces)
