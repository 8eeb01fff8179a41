"""Whatever the coach says can be worded in another language."""

from random import Random

import pytest

from fivedice import Card, Game
from fivedice.coach import hint, review
from fivedice.coach.aims import how_aims_are_set
from fivedice.coach.goals import advice_for, with_rivals
from fivedice.coach.jokers import joker_steps
from fivedice.coach.lessons import LESSONS
from fivedice.coach.outlook import ASSUMPTION
from fivedice.coach.reviews import GRADE_LABELS
from fivedice.rules import RULE_SETS
from fivedice.rules.position import Position
from fivedice.solver import Solver
from tests.support.cases import card_with_open
from tests.support.games import played
from tests.support.pads import QUICK_TO_SOLVE
from tests.support.wording import untranslated

TABLE = {"李": "casual", "Ζωή": "beginner"}


def assert_translatable(texts):
    assert [text for text in texts if text and untranslated(text)] == []


def random_positions(rules, games):
    random = Random(rules)
    for _ in range(games):
        card = Card.parse("", rules)
        while not card.full:
            dice = tuple(random.choices(random.sample(range(1, 7), random.randint(1, 6)), k=5))
            yield from (Position(card, dice, rolls_left) for rolls_left in range(3))
            card = card.score(random.choice([*card.choices(dice)]), dice)


def texts_of(players):
    for player in players:
        yield player.missing
        for made in player.decisions:
            yield from (made.reason, made.why, made.gamble, made.grade_label)
            yield made.words_for(made.played)


def test_fixed_texts():
    lessons = (text for lesson in LESSONS for text in (lesson.title, lesson.setting))
    aims = map(how_aims_are_set, RULE_SETS.values())
    assert_translatable([*aims, ASSUMPTION, *GRADE_LABELS.values(), *lessons])


@pytest.mark.parametrize("rules", QUICK_TO_SOLVE)
def test_hints_and_joker_steps(rules):
    solver = Solver.load(rules)
    for at in random_positions(rules, games=10):
        advice = hint(solver, at.card, at.dice, at.rolls_left)
        moves = (option.words for option in advice.options)
        assert_translatable([advice.reason, *moves, *joker_steps(at.card, at.dice)])


@pytest.mark.parametrize("rules", QUICK_TO_SOLVE)
def test_reviews(rules):
    solver = Solver.load(rules)
    assert_translatable(texts_of(review(solver, played(solver, TABLE, seed=1))))


def test_reviews_of_real_dice(solver):
    game = Game.start([*"ABCD"], "real")
    game = game.enter(0, "ones", 3).enter(1, "ones", dice="66665").enter(2, "yahtzee", dice="66666")
    game = game.leave(3).enter(1, "twos", 2)
    missing = [player.missing for player in review(solver, game.abandon())]
    assert len(set(missing)) == 4
    assert_translatable(missing)


def test_advice_for_a_goal_and_gambles(odds):
    card, rival = card_with_open("chance"), card_with_open(chance=27)
    to_win = set()
    for dice in ((4, 5, 5, 6, 6), (1, 1, 2, 2, 3), (5, 5, 6, 6, 6)):
        against = Position(card, dice, 1, (rival,))
        goals = [(against, None), (against, 272), (Position(card, dice, 1), 272)]
        assert_translatable(advice_for(odds, at, target).reason for at, target in goals)
        to_win.add(with_rivals(hint(odds.solver, card, dice, 1), odds, against).to_win)
    players = review(odds.solver, played(odds.solver, TABLE, seed=1), odds)
    assert any(to_win)
    assert any(made.gamble for player in players for made in player.decisions)
    assert_translatable([*to_win, *texts_of(players)])
