"""The phone's way to build tables gives what the kernels give."""

import numpy as np
import pytest

from fivedice.rules import rule_set
from fivedice.solver import Solver
from fivedice.solver.best_play import BestPlay
from fivedice.solver.in_steps import best_play_in_steps, solve_in_steps
from fivedice.steps import finish
from tests.support.made_up_pads import TINY


@pytest.mark.parametrize(
    "rules",
    [
        "yahtzee:upper_bonus=50",
        "yahtzee-free-joker",
        "yacht-classic",
        "kniffel",
        "yatzy-forced",
        TINY,
    ],
    ids=lambda r: rule_set(r).id,
)
def test_every_state_has_the_kernels_value(rules):
    table = finish(solve_in_steps(rule_set(rules)))
    np.testing.assert_allclose(table, Solver.load(rules).table, atol=0.002)


def test_its_fewer_games_fill_the_boxes_as_best_play_does(solver):
    ours, usual = finish(best_play_in_steps(solver)), BestPlay.load(solver)
    for box in solver.rules.boxes:
        assert ours.average(box) == pytest.approx(usual.average(box), abs=0.8), box.id
    assert ours.upper_bonus_rate == pytest.approx(usual.upper_bonus_rate, abs=0.02)
    assert ours.deviation == pytest.approx(usual.deviation, abs=3)
