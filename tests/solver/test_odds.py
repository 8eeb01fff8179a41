from decimal import Decimal
from fractions import Fraction
from itertools import product
from math import prod

import numba
import numpy as np
import pytest

from fivedice import Card
from fivedice.bots import LEVELS, Bot, Position
from fivedice.bots.matches import win_rate
from fivedice.rules import RULE_SETS, Keep
from fivedice.solver import Odds, Solver
from fivedice.solver.distributions import Distributions
from fivedice.solver.duels import Duels
from fivedice.solver.kernels.dice import key_for, throw
from fivedice.solver.lattice import lattice_of
from tests.support.cases import FULL_CARD, card_with_open, refused
from tests.support.reference import SlowPlayer, slow_distribution

DONE = Card.parse(FULL_CARD)
ENDGAMES = [
    card_with_open("fours", "large_straight", yahtzee=50),
    card_with_open("yahtzee", "full_house"),
    card_with_open("sixes", "small_straight", fives=20),
]


def test_a_new_card_has_the_published_distribution(odds):
    chances = odds.distribution(Card())
    totals = np.arange(len(chances))
    assert chances.sum() == 1
    assert (chances @ (totals - 254.5877) ** 2) ** 0.5 == pytest.approx(59.6, abs=0.05)
    at_least = [100 * chances[total:].sum() for total in (200, 250, 300, 400, 500)]
    assert at_least == pytest.approx([86.36, 48.37, 14.33, 3.83, 0.72], abs=0.02)


def test_distributions_and_win_chances_agree_with_brute_force(odds):
    slow = [slow_distribution(odds.solver, card) for card in ENDGAMES]
    for card, totals in zip(ENDGAMES, slow, strict=True):
        sums = odds.distribution(card).cumsum()
        expected = np.cumsum([totals[total] for total in range(len(sums))])
        assert sums == pytest.approx(expected, abs=1e-4)

    wins = np.zeros(4)
    for ending in product(*(totals.items() for totals in (*slow, {DONE.total: 1}))):
        totals, chances = zip(*ending, strict=True)
        winners = np.equal(totals, max(totals))
        wins += prod(chances) * winners / winners.sum()
    assert odds.win_chances([*ENDGAMES, DONE]) == pytest.approx(wins, abs=2e-4)


def test_a_decided_game_is_exact_and_a_shared_win_is_split(odds):
    hopeless = card_with_open("ones", large_straight=0)
    assert odds.win_chances([DONE, hopeless]) == [1, 0]
    assert odds.win_chances([DONE, hopeless, DONE, DONE]) == [1 / 3, 0, 1 / 3, 1 / 3]
    assert odds.win_chances([Card()] * 10) == pytest.approx([0.1] * 10)
    with refused("player_count"):
        odds.win_chances([Card()] * 11)


@pytest.mark.parametrize(
    ("rules", "open_boxes", "changes", "dice", "need"),
    [
        ("yahtzee", ("fours", "large_straight"), {"yahtzee": 50}, (4, 4, 4, 2, 3), 150),
        ("yahtzee", ("twos", "yahtzee", "full_house"), {}, (2, 2, 3, 3, 6), 70),
        ("yahtzee", ("sixes", "small_straight"), {"yahtzee": 50, "fives": 0}, (3,) * 5, 140),
        ("yahtzee-free-joker", ("ones", "full_house"), {}, (1, 1, 5, 5, 6), 60),
        ("yahtzee-plain", ("chance",), {}, (1, 3, 4, 5, 6), 26),
    ],
)
def test_a_target_or_finished_rivals_get_exact_advice(rules, open_boxes, changes, dice, need):
    def no_table():
        raise AssertionError("An exact answer needs no distributions.")

    odds, card = (
        Odds(Solver.load(rules), no_table),
        card_with_open(*open_boxes, rules=rules, **changes),
    )
    target = card.total + need
    rival = card_with_open(rules=rules, yahtzee=changes.get("yahtzee", 0), chance=20)
    for goal, prize in [
        ({"target": target}, lambda total: float(total >= target)),
        ({"rivals": [rival] * 2}, lambda total: (total > rival.total) + (total == rival.total) / 3),
    ]:
        advice = odds.advise(card, dice, 2, **goal)
        chances = {option.move: option.chance for option in advice.options}
        assert advice.exact
        assert chances == pytest.approx(SlowPlayer(prize).moves(card, dice, 2), abs=2e-6)
        assert list(chances.values()) == sorted(chances.values(), reverse=True)


@pytest.mark.parametrize(
    ("rules", "open_boxes"),
    [
        ("yatzy", ("two_pairs", "sixes")),
        ("yacht", ("full_house", "yacht")),
        ("yatzy-forced", ("sixes", "chance", "yatzy")),
        ("kniffel", ("fives", "chance")),
    ],
)
def test_the_related_games_endgames_are_exact(rules, open_boxes):
    boxes = RULE_SETS[rules].boxes
    card = Card(
        RULE_SETS[rules],
        tuple((b.id, b.points(b.example)) for b in boxes if b.id not in open_boxes),
    )
    target, dice = card.total + 50, (2, 2, 5, 6, 6)
    options = Odds(Solver.load(rules)).advise(card, dice, 2, target=target).options
    slow = SlowPlayer(lambda total: float(total >= target)).moves(card, dice, 2)
    assert {option.move: option.chance for option in options} == pytest.approx(slow, abs=2e-6)
    assert 0 < options[0].chance < 1


def test_a_gain_below_the_tables_rounding_is_not_worth_points(odds):
    assert str(odds.advise(Card(), "33355", 2, target=110).options[0].move) == "keep 333"
    assert (card_with_open("yahtzee").most_possible, Card().most_possible >= 1575) == (316, True)


def test_six_open_boxes_are_exact_and_seven_look_one_turn_ahead(odds):
    six = ("ones", "fives", "sixes", "yahtzee", "large_straight", "chance")
    card = card_with_open(*six)
    exact = odds.advise(card, "12556", 2, target=280)
    ahead = odds.advise(card, "12556", 2, rivals=[card_with_open("ones")])
    assert (exact.exact, ahead.exact) == (True, False)
    assert not odds.advise(card_with_open(*six, "twos"), "12556", 2, target=280).exact

    card = card_with_open(*six, "twos")
    for option in odds.advise(card, "12556", 0, target=280).options:
        after = card.score(option.move.box, "12556")
        assert option.chance == pytest.approx(odds.distribution(after)[280:].sum())


@pytest.mark.parametrize("target", [0, 2000])
@pytest.mark.parametrize(
    "card", [Card(), card_with_open("twos", "chance", "full_house")], ids=["new", "late"]
)
def test_where_every_move_has_one_chance_the_average_decides(odds, card, target):
    options = odds.advise(card, "22456", 2, target=target).options
    assert [o.move for o in options] == [o.move for o in odds.solver.advise(card, "22456", 2)]
    assert [o.chance for o in options] == pytest.approx([float(target == 0)] * len(options))


@pytest.mark.parametrize(
    ("target", "whole"),
    [
        *((given, 250) for given in (249.1, 250.0, Fraction(499, 2), Decimal("249.5"))),
        *((kind(250), 250) for kind in (np.uint8, np.int64, np.uint64, np.float32)),
        *((given, 0) for given in (-0.5, np.int8(-5), -np.inf)),
        *((given, 2000) for given in (np.inf, 1e300, 10**30)),
    ],
)
def test_any_number_is_a_target(odds, target, whole):
    for card in (Card(), card_with_open("chance", "yahtzee")):
        given, plain = (odds.advise(card, "22456", 2, target=each) for each in (target, whole))
        assert given == plain


@pytest.mark.parametrize(
    "target", ["250", "", [250], np.array([250, 300]), 250j, np.nan, Decimal("NaN"), Card()]
)
def test_a_target_that_is_no_number_is_refused(odds, target):
    with refused("bad_request"):
        odds.advise(Card(), "22456", 2, target=target)


@numba.njit
def throw_from_python(key, number, lattice, keep):
    return throw(key, number, lattice, keep)


def play_live(odds, levels, game, seed):
    """One of a simulation's games, by the bots of live play, with the same dice."""
    cards = [Card(), Card()]
    for turn in range(26):
        bot, keep = (game + turn) % 2, ()
        for number, rolls_left in enumerate((2, 1, 0), ((game ^ bot) * 13 + turn // 2) * 3):
            dice = lattice_of(5).rolls[
                throw_from_python(
                    key_for(seed), number, lattice_of(5).links, lattice_of(5).numbers[keep]
                )
            ]
            position = Position(cards[bot], dice, rolls_left, (cards[1 - bot],))
            move = Bot(levels[bot], odds.solver, odds).choose(position)
            if not isinstance(move, Keep):
                break
            keep = move.faces
        cards[bot] = cards[bot].score(move.box, dice)
    return [card.total for card in cards]


def test_the_champion_has_one_policy_and_wins_more_than_perfect_play(odds):
    distributions = Distributions.load(odds.solver)
    for levels in (("champion", "casual"), ("champion", "perfect")):
        duels = Duels(odds.solver, distributions, [LEVELS[level].foresight for level in levels])
        assert duels.play(4, seed=1).tolist() == [play_live(odds, levels, n, 1) for n in range(4)]
    rate = win_rate(duels.play(10_000, seed=1), 10_000)
    assert rate.win - rate.margin > 0.5


def test_a_related_games_distributions_have_its_optimum_as_their_mean():
    odds = Odds.load("yacht")
    for card in ("", "sixes=24,yacht=0,choice=20"):
        chances = odds.distribution(card := Card.parse(card, "yacht"))
        assert chances @ np.arange(len(chances)) == pytest.approx(
            odds.solver.expected(card), abs=0.01
        )
