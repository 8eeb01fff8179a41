"""The two weakest bots play as people do."""

import numpy as np
import pytest

from fivedice import Card
from fivedice.bots import LEVELS, Bot
from fivedice.bots.turns import play_turn
from fivedice.rules import Score, parse_dice, rule_set
from fivedice.rules.pad.dice import ROLLS_PER_TURN, all_rolls
from fivedice.rules.rules_of_thumb import habitual_move
from fivedice.solver import Solver
from fivedice.solver.kernels.dice import key_for
from fivedice.solver.payoffs import payoffs_of
from fivedice.solver.simulate import simulate
from tests.support.pads import QUICK_TO_SOLVE

WEAK = ("beginner", "casual")
HOUSE_RULES = ("yahtzee:full_house=30,upper_bonus=50,yahtzee_bonus=0", "yacht:small_straight=1")
MADE = {"full_house", "small_straight", "large_straight", "yahtzee"}


def move(level, dice, rolls_left=2, card="", rules="yahtzee"):
    habits = LEVELS[level].foresight.habits
    return habitual_move(habits, Card.parse(card, rules), parse_dice(dice), rolls_left)


@pytest.mark.parametrize(("level", "stands"), [("beginner", 52), ("casual", 38)])
def test_they_stand_on_an_opening_roll_only_with_something_made(level, stands):
    """There are 30 full houses, 2 large straights, 6 of five alike and 14 small straights."""
    moves = {dice: move(level, dice) for dice in all_rolls()}
    stood = {dice: chosen.box for dice, chosen in moves.items() if isinstance(chosen, Score)}
    assert (len(moves), len(stood)) == (252, stands)
    assert all(box in MADE and Card().choices(dice)[box] for dice, box in stood.items())


@pytest.mark.parametrize(
    ("dice", "rolls_left", "card", "beginner", "casual"),
    [
        ("11346", 2, "", "keep 11", "keep 11"),
        ("11346", 1, "", "keep 11", "keep 11"),
        ("11346", 0, "", "score chance", "score chance"),
        ("12555", 2, "", "keep 2555", "keep 555"),
        ("22245", 2, "", "keep 2225", "keep 222"),
        ("12555", 0, "", "score three_of_a_kind", "score fives"),
        ("23455", 2, "", "score small_straight", "keep 2345"),
        ("23455", 2, "small_straight=30", "keep 2345", "keep 2345"),
        ("23455", 2, "small_straight=30,large_straight=0", "keep 55", "keep 55"),
        ("22556", 1, "", "keep 2255", "keep 2255"),
        ("55666", 2, "", "score full_house", "score full_house"),
        ("44444", 2, "yahtzee=50", "score fours", "score fours"),
        ("44444", 2, "yahtzee=0,fours=12", "score large_straight", "score large_straight"),
    ],
)
def test_they_chase_the_obvious(dice, rolls_left, card, beginner, casual):
    assert [str(move(level, dice, rolls_left, card)) for level in WEAK] == [beginner, casual]


def simulated_faces(seed, number, count):
    """The kernels' dice, worked out afresh."""
    bits = (int(key_for(seed)) + number * 0x9E3779B97F4A7C15) % 2**64
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB % 2**64
    fraction = (bits ^ bits >> 31) >> 11
    return [(fraction * 6**n >> 53) % 6 + 1 for n in range(1, count + 1)]


@pytest.mark.parametrize("level", WEAK)
@pytest.mark.parametrize("rules", [*QUICK_TO_SOLVE, *HOUSE_RULES])
def test_they_play_the_same_legal_games_at_the_table_and_in_bulk(level, rules):
    rules = rule_set(rules)
    solver = Solver(rules, np.zeros(payoffs_of(rules).table_shape, np.float32))  # It is not read.
    bot, rounds = Bot(level, solver), len(rules.boxes)

    def play(game):
        card = Card(rules)
        for turn in range(game * rounds, (game + 1) * rounds):

            def throw(roll, count, turn=turn):
                return simulated_faces(1, turn * ROLLS_PER_TURN + roll - 1, count)

            card, _ = play_turn(card, bot.choose, throw)
        return card.total

    in_bulk = simulate(solver, 60, 1, LEVELS[level].foresight)
    assert [play(game) for game in range(60)] == in_bulk.totals.tolist()


@pytest.mark.parametrize("level", WEAK)
@pytest.mark.parametrize("rules", [*QUICK_TO_SOLVE, *HOUSE_RULES])
def test_with_one_box_left_they_never_stand_on_nothing(level, rules):
    rules = rule_set(rules)
    habits = LEVELS[level].foresight.habits
    for last in rules.boxes:
        card = Card(rules, tuple((box.id, 0) for box in rules.boxes if box != last))
        stands = [d for d in all_rolls() if isinstance(habitual_move(habits, card, d, 1), Score)]
        assert all(card.choices(dice)[last.id] for dice in stands)
