import random
from itertools import product
from statistics import mean

import pytest

from fivedice import Cup, Game, Player
from fivedice.coach import review
from fivedice.coach.hints import COSTLY
from fivedice.coach.puzzles import cost_of_temptation, deal_puzzle
from fivedice.rules.play.facts import Rolled
from fivedice.solver import Solver
from tests.support.cases import ORDINARY_CARD, POSITIONS, refused
from tests.support.games import played
from tests.support.pads import QUICK_TO_SOLVE
from tests.support.wording import parameters

TABLE = {"Ann": "perfect", "Bo": "casual", "Cy": "beginner"}


@pytest.mark.parametrize("rules", QUICK_TO_SOLVE)
def test_the_split_adds_up_and_perfect_play_loses_nothing(rules):
    solver = Solver.load(rules)
    for seed in range(4):
        players = review(solver, played(solver, TABLE, seed))
        for player in players:
            assert player.total == pytest.approx(player.par + player.luck - player.lost, abs=0.001)
        assert (players[0].lost, players[0].costliest(3)) == (0, [])
        assert players[2].lost > (0 if solver.rules.in_order else 10)


def test_luck_averages_zero_and_a_cost_is_the_reference_solvers(solver):
    case = next(
        c for c in POSITIONS if (c["rules"], c["card"], c["rolls_left"]) == ("yahtzee", "", 2)
    )
    luck = {}
    for dice in product(range(1, 7), repeat=5):
        if (roll := tuple(sorted(dice))) not in luck:
            game = Game.start("Ann").apply(Rolled(roll)).score("chance").abandon()
            (player,) = review(solver, game)
            luck[roll] = [player.luck]
            assert player.total + player.unplayed == pytest.approx(
                player.par + player.luck - player.lost
            )
            if "".join(map(str, roll)) == "".join(sorted(case["dice"])):
                lost = player.lost
        else:
            luck[roll].append(luck[roll][0])
    assert mean(each for all_ways in luck.values() for each in all_ways) == pytest.approx(
        0, abs=1e-3
    )
    values = case["expected"]
    assert lost == pytest.approx(max(values.values()) - values["score chance"], abs=0.002)


def test_decisions_are_graded_with_the_better_move(solver):
    game = (
        Game.start("Ann").apply(Rolled((2, 2, 2, 4, 5))).apply(Rolled((2, 2, 2, 2, 3), (0, 1, 2)))
    )
    (player,) = review(solver, game.score("chance").abandon())
    first, second = player.decisions
    assert (str(first.played), first.grade, first.faulted) == ("keep 222", "best", False)
    assert (str(second.best), second.grade) == ("keep 2222", "blunder")
    assert second.reason.startswith("Keep 2 2 2 2: ")
    assert second.reason.count("“Take 11 in Chance” stops early, and gives up a chance") == 1
    assert player.costliest(3) == [second]


def test_a_jokers_bonus_is_luck_and_an_undone_box_is_forgotten(solver):
    game = Game.start("Ann").apply(Rolled((4,) * 5)).score("chance").undo(0).score("yahtzee")
    (player,) = review(solver, game.apply(Rolled((4,) * 5)).score("fours").abandon())
    assert (player.total, player.lost, len(player.decisions)) == (170, 0, 2)
    assert player.decisions[1].luck > 100


def test_real_dice_get_no_guess_at_luck(solver):
    game = Game.start(["Ann", "Bo"], dice="real")
    for box, points in ORDINARY_CARD.items():
        game = game.enter(0, box, points)
        if box == "ones":  # Shown as a first roll, yet it may have been rolled on unseen.
            game = game.show(1, "66665", rolls_left=2).score(box)
        else:
            game = game.enter(1, box, points)
    ann, bo = review(solver, game)
    assert (ann.luck, ann.lost, ann.decisions, bo.luck, bo.lost) == (None, None, [], None, None)
    assert "Only points" in ann.missing
    assert (ann.turns[-1].total, ann.turns[-1].expected) == (266, 266)
    (choice,) = bo.decisions
    assert (str(choice.best), choice.luck) == ("score sixes", None)
    assert dict(parameters(bo.missing)) == {"count": 1, "cost": choice.cost}


def test_a_bot_at_a_real_table_gets_the_full_review(solver):
    game = Game.start([Player("Bot", "casual"), "Ann"], dice="real").roll(Cup(1)).score("chance")
    with refused("game_not_over"):
        review(solver, game)
    assert [player.missing is None for player in review(solver, game.abandon())] == [True, False]


def test_puzzles_are_fresh_and_mostly_traps(solver):
    puzzles = [deal_puzzle(solver, random.Random(seed)) for seed in range(30)]
    assert len(set(puzzles)) > 25
    assert sum(cost_of_temptation(solver, puzzle) >= COSTLY for puzzle in puzzles) >= 18
    assert all(len(solver.advise(p.card, p.dice, p.rolls_left)) > 1 for p in puzzles)
