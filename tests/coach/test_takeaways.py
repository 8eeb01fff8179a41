"""A takeaway follows from the review's figures, and every real mistake has a reason."""

import re
from collections import Counter
from random import Random

import pytest

from fivedice.coach import review
from fivedice.coach.costs import what_it_gives_up
from fivedice.coach.mistakes import kind_of_mistake
from fivedice.coach.takeaways import takeaways
from fivedice.rules import Card, Keep, Score
from fivedice.rules.position import Position
from tests.support.games import played
from tests.support.random_games import random_game

TABLES = [{"Ann": "beginner"}, {"Ann": "perfect"}, {"Ann": "casual", "Bo": "strong"}]
TABLES += [{"Ann": "beginner", "Bo": "perfect", "Cy": "casual"}]
LEAST = {"superb": 305.6, "very good": 254.6, "good": 224.1, "fair": 183.3, "low": 0}


@pytest.fixture(scope="module")
def reviews(solver):
    return [review(solver, played(solver, table, seed)) for table in TABLES for seed in range(25)]


def claims_about(own, rival):
    """By some of its words, whether each claim would be true."""
    claims = {
        "mistakes counted for more": own.lost > abs(own.luck),
        "good luck counted": own.luck >= own.lost,
        "bad luck counted": -own.luck >= own.lost,
    }
    if rival:
        has_won, skill, luck = own.total > rival.total, rival.lost - own.lost, own.luck - rival.luck
        sign = 1 if has_won else -1
        claims |= {
            f"luck won it: {rival.name} played the better": has_won and skill < 0,
            f"only the dice lost it: {own.name} played the better": not has_won and skill > 0,
            "the dice decided": sign * luck > sign * skill,
            "better choices won it": has_won and skill >= luck - 0.01,
            f"{rival.name} won by better choices": not has_won and skill <= luck + 0.01,
        }
    return claims


def test_its_claims_are_true(reviews):
    made = Counter()
    for players in reviews:
        for own, takeaway in zip(players, takeaways(players), strict=True):
            words = takeaway.words
            assert len(re.findall(r"\.( |$)", words)) == 2
            verdict = next(name for name, least in LEAST.items() if own.total >= least)
            assert words.startswith(f"{own.total} is a {verdict} score")
            rival = max((p for p in players if p is not own), key=lambda p: p.total, default=None)
            ((claim, is_true),) = (c for c in claims_about(own, rival).items() if c[0] in words)
            assert is_true, words
            made[re.sub("Ann|Bo|Cy", "", claim)] += 1
            worst = max(own.decisions, key=lambda decision: decision.cost)
            if worst.cost < 2:
                assert (takeaway.round, "No mistake cost" in words) == (None, True)
                continue
            assert worst in own.turns[takeaway.round - 1].decisions
            best, move = map(worst.words_for, (worst.best, worst.played))
            assert f"“{best}” was {worst.cost:.0f} points better than “{move}”" in words
    assert len(made) == 8


def test_with_real_dice_it_tells_the_race_and_nothing_of_luck(solver):
    told = Counter()
    for seed in range(30):
        _, game = random_game(Random(seed), ["Ann", "Bo"], "real", "yahtzee")
        players = review(solver, game)
        for seat, takeaway in enumerate(takeaways(players)):
            assert (takeaway is None) == game.seats[seat].left
            if takeaway is None or len(game.playing) < 2:
                continue
            pairs = zip(players[seat].turns, players[1 - seat].turns, strict=True)
            leads = [own.total > other.total for own, other in pairs]
            assert "luck" not in takeaway.words
            if since := re.search(r"led from round (\d+)", takeaway.words):
                assert leads[max(int(since[1]) - 2, 0) :].count(False) == (int(since[1]) > 1)
                assert all(leads[int(since[1]) - 1 :])
            elif last := re.search(r"last led after round (\d+)", takeaway.words):
                assert leads[int(last[1]) - 1 :] == [True, *[False] * (13 - int(last[1]))]
            else:
                assert not any(leads) or leads[-2:] == [False, True]
            told[bool(since)] += 1
    assert len(told) == 2


def test_nearly_every_real_mistake_is_told_what_it_gives_up(solver, reviews):
    mistakes = [d for players in reviews for p in players for d in p.decisions if d.cost >= 2]
    unexplained = [
        d for d in mistakes if not what_it_gives_up(solver, d.position, d.played, d.best)
    ]
    print(f"{len(unexplained)} of {len(mistakes)} mistakes are unexplained.")
    assert len(mistakes) > 500
    assert len(unexplained) < 0.05 * len(mistakes)


@pytest.mark.parametrize(
    ("dice", "rolls_left", "move", "best", "words"),
    [
        ("55346", 0, Score("fives"), Score("chance"), "leaves you 5 behind for the upper bonus"),
        ("23455", 1, Keep("55"), Keep("2345"), "lets go of Small Straight, with a chance of 6 %"),
        (
            "44412",
            1,
            Keep("44"),
            Keep("444"),
            "lets go of 12 or more in Fours, with a chance of 42 %",
        ),
        ("23456", 2, Keep("345"), Score("large_straight"), "risks a sure 40 in Large Straight"),
        ("66611", 2, Score("full_house"), Keep("666"), "gives up a chance of 9 % for Yahtzee"),
    ],
)
def test_what_a_move_gives_up(solver, dice, rolls_left, move, best, words):
    at = Position(Card(), tuple(map(int, dice)), rolls_left)
    assert words in what_it_gives_up(solver, at, move, best)


@pytest.mark.parametrize(
    ("dice", "played", "best", "kind"),
    [
        ("33333", "threes", "yahtzee", "box"),
        ("55346", "fives", "chance", "upper_bonus"),
        ("55546", "chance", "fives", "chance"),
    ],
)
def test_the_lesson_is_that_of_the_mistake(dice, played, best, kind):
    at = Position.parse("", dice, 0)
    assert kind_of_mistake(at, Score(played), Score(best)) == kind
