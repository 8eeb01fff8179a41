from dataclasses import replace

import numpy as np
import pytest

from fivedice import Card
from fivedice.rules import RULE_SETS
from fivedice.solver import Solver
from fivedice.solver.lattice import lattice_of
from fivedice.solver.solve import solve
from tests.support.cases import FULL_CARD, POSITIONS, card_with_open, refused
from tests.support.pads import QUICK_TO_SOLVE
from tests.support.reference import slow_expected

OPTIMA = {
    "yahtzee:yahtzee_bonus=50": 250.000078,
    "yahtzee": 254.587729,
    "yahtzee-free-joker": 254.589609,
    "yahtzee-open-joker": 254.709867,
    "yahtzee-plain": 245.870775,
    "yatzy": 248.439989,
    "kniffel": 250.765109,
    "yatzy-forced": 150.216797,
    "yahtzee-plain:yahtzee_bonus=100": 253.970241,
    "yacht": 191.774369,
    "yacht-classic": 166.955068,
}
MID_GAME = card_with_open("twos", "threes", "small_straight", "large_straight", "chance")


def test_the_lattice_has_252_rolls_and_462_keeps():
    assert (len(set(lattice_of(5).rolls)), len(set(lattice_of(5).keeps))) == (252, 462)


@pytest.mark.parametrize("rules", dict.fromkeys([*OPTIMA, *QUICK_TO_SOLVE]))
def test_the_opening_value_and_every_reference_position(rules):
    solver = Solver.load(rules)
    assert solver.expected(Card.parse("", rules)) == pytest.approx(OPTIMA[rules], abs=0.0002)
    for case in (case for case in POSITIONS if case["rules"] == rules):
        options = solver.advise(Card.parse(case["card"], rules), case["dice"], case["rolls_left"])
        values = {str(option.move): option.expected for option in options}
        assert values == pytest.approx(case["expected"], abs=0.002), case
        assert list(values.values()) == sorted(values.values(), reverse=True)


@pytest.mark.parametrize(
    "rules",
    [
        *(id for id in RULE_SETS if id.startswith("yahtzee")),
        "kniffel",
        "yahtzee-plain:upper_target=70,yahtzee_bonus=100",
        "yahtzee:large_straight=77,upper_bonus=0,yahtzee_bonus=200",
        "yahtzee:small_straight=1,upper_bonus=100,yahtzee_bonus=0",
    ],
)
@pytest.mark.parametrize(
    ("open_boxes", "changes"),
    [
        (("fours", "large_straight"), {"yahtzee": 50}),
        (("ones", "sixes"), {"yahtzee": 50, "fives": 20}),
        (("ones", "sixes"), {}),
        (("twos", "yahtzee", "full_house"), {}),
        (("threes", "small_straight"), {"sixes": 0}),
        (("ones", "four_of_a_kind"), {"sixes": 30}),
    ],
    ids=["joker", "lower-full", "lower-full-scratched", "yahtzee-open", "bonus-lost", "bonus-won"],
)
def test_the_kernels_agree_with_a_slow_reference_on_endgames(rules, open_boxes, changes):
    fixed = {box: 0 for box in ("small_straight", "large_straight") if ":" in rules}
    card = card_with_open(*open_boxes, rules=rules, **fixed | changes)
    assert Solver.load(rules).expected(card) == pytest.approx(slow_expected(card), abs=1e-4)


def test_the_solver_follows_from_the_rule_sets_value():
    official = RULE_SETS["yahtzee"]
    boxes = tuple(official.box(name) for name in ("sixes", "large_straight", "yahtzee"))
    # With the official id, its table would replace the one that the other tests share.
    rules = replace(official, id="short", rows=boxes)
    rules = replace(rules, upper_target=18, upper_bonus=20, yahtzee_bonus=70)
    card = Card(rules)
    assert Solver.load(rules).expected(card) == pytest.approx(slow_expected(card), abs=1e-4)


@pytest.mark.parametrize("threads", [1, 3])
def test_the_table_is_the_same_whatever_the_number_of_threads(solver, threads):
    assert np.array_equal(solve(solver.rules, threads=threads), solver.table)


@pytest.mark.parametrize(
    ("card", "dice", "rolls_left", "best"),
    [
        (Card(), "22245", 2, "keep 222"),
        (Card(), "22223", 1, "keep 2222"),
        (Card(), "22225", 0, "score twos"),
        (MID_GAME, "22345", 2, "keep 2345"),
        (MID_GAME, "23345", 1, "keep 2345"),
        (MID_GAME, "23456", 0, "score large_straight"),
        (card_with_open("ones", "fives", "sixes"), "23345", 0, "score ones"),
    ],
)
def test_the_classic_lessons(solver, card, dice, rolls_left, best):
    assert str(solver.advise(card, dice, rolls_left)[0].move) == best


def test_equal_moves_have_one_value_and_a_fixed_order(solver):
    options = solver.advise(card_with_open("yahtzee"), "64321", 2)[:6]
    assert [str(option.move) for option in options] == [f"keep {faces}" for faces in "64321-"]
    assert len({option.expected for option in options}) == 1
    sure = solver.advise(card_with_open("small_straight"), "12346", 2)[:2]
    assert [str(option.move) for option in sure] == ["score small_straight", "keep 1234"]


def test_refusals(solver):
    with refused("card_full"):
        solver.advise(Card.parse(FULL_CARD), "12345", 1)
    with refused("bad_rolls_left"):
        solver.advise(Card(), "12345", 3)
    with refused("other_rules"):
        solver.advise(Card.parse("", "yahtzee-plain"), "12345", 1)
