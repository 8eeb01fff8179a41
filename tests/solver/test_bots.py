import numpy as np
import pytest

from fivedice import Card, Cup, Game
from fivedice.bots import LEVELS, Bot, Position
from fivedice.bots.matches import paired, win_rate
from fivedice.rules import Keep
from fivedice.solver import Solver
from fivedice.solver.simulate import simulate
from tests.support.pads import QUICK_TO_SOLVE


def standard_error(totals):
    return np.std(totals) / len(totals) ** 0.5


@pytest.mark.parametrize("rules", QUICK_TO_SOLVE)
def test_perfect_play_lands_within_its_error_of_the_optimum(rules):
    solver = Solver.load(rules)
    totals = simulate(solver, 200_000, seed=1).totals
    assert abs(totals.mean() - solver.expected(Card(solver.rules))) < 3 * standard_error(totals)


def test_simulated_games_have_the_known_distribution(solver):
    totals = simulate(solver, 200_000, seed=2).totals
    assert totals.std() == pytest.approx(59.6, abs=0.5)
    reached = [100 * np.mean(totals >= score) for score in (200, 250, 300, 400, 500)]
    assert reached == pytest.approx([86.36, 48.37, 14.33, 3.83, 0.72], abs=0.35)


def test_a_seed_gives_the_same_games_whatever_the_threads_or_their_number(solver):
    totals = simulate(solver, 20_001, seed=3, threads=1).totals
    assert np.array_equal(totals, simulate(solver, 20_001, seed=3, threads=3).totals)
    assert np.array_equal(totals[:5], simulate(solver, 5, seed=3).totals)
    assert not np.array_equal(totals[:5], simulate(solver, 5, seed=4).totals)


@pytest.mark.parametrize(
    ("level", "average"), [("beginner", 180), ("casual", 215), ("strong", 240), ("perfect", 255)]
)
def test_each_level_averages_what_it_says_in_bulk_and_at_the_table(solver, level, average):
    assert LEVELS[level].average == average
    assert simulate(solver, 100_000, 5, LEVELS[level].foresight).totals.mean() == pytest.approx(
        average, abs=3
    )

    def play(cup):
        game = Game.start(["Bot"])
        while not game.finished:
            game = game if game.dice else game.roll(cup)
            move = bot.choose(Position(game.seats[0].card, game.dice, game.rolls_left))
            game = game.roll(cup, move.faces) if isinstance(move, Keep) else game.score(move.box)
        return game.seats[0].card.total

    bot = Bot(level, solver)
    totals = [play(Cup(seed)) for seed in range(150)]
    assert abs(np.mean(totals) - average) < 3 * standard_error(totals)


def test_in_a_match_the_dice_change_sides_and_ties_count_half():
    ours, theirs = np.array([[10, 20, 30, 40], [15, 10, 50, 20]], np.int16)
    assert win_rate(paired(ours, theirs), 4).win == (0.5 + 1 + 1 + 0) / 4
    assert win_rate(paired(ours, theirs), 3).win == (0.5 + 1 + 1) / 3
    assert win_rate(paired(ours + 100, theirs), 4).margin > 0.3


def test_the_margin_covers_the_true_chance_in_95_of_100_matches():
    totals = np.random.default_rng(1).integers(100, 300, (400, 2, 500)).astype(np.int16)
    rates = [win_rate(paired(ours, theirs), 500) for ours, theirs in totals]
    assert 0.92 < np.mean([abs(rate.win - 0.5) < rate.margin for rate in rates]) < 0.98


@pytest.mark.parametrize(
    ("level", "first_roll", "last_roll"),
    [
        ("beginner", "keep 2222", "score three_of_a_kind"),
        ("casual", "keep 2222", "score twos"),
        ("perfect", "keep 2222", "score twos"),
    ],
)
def test_weaker_bots_are_short_sighted(solver, level, first_roll, last_roll):
    moves = [Bot(level, solver).choose(Position(Card(), (2, 2, 2, 2, 5), left)) for left in (2, 0)]
    assert [str(move) for move in moves] == [first_roll, last_roll]
