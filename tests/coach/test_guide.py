"""What the guide says, held against the rules, the solver and published figures."""

import html
import re

import pytest

from fivedice import Card
from fivedice.coach.aims import aims
from fivedice.coach.jokers import joker_steps
from fivedice.coach.lessons import LESSONS
from fivedice.rules import RULE_SETS, Keep
from fivedice.rules.pad.dice import places_of
from fivedice.solver import Solver
from fivedice.solver.best_play import BestPlay
from tests.support.wording import parameters

PUBLISHED_AVERAGES = [
    1.88,
    5.28,
    8.57,
    12.16,
    15.69,
    19.19,
    21.66,
    13.10,
    22.59,
    29.46,
    32.71,
    16.87,
    22.01,
]


@pytest.fixture(scope="module")
def text(server):
    server.when_ready("/api/v1/aims")
    page = server.http.get("/guide").text
    return " ".join(html.unescape(re.sub("<[^>]*>", "", page)).split())


def test_the_worked_turns_are_best_play_and_follow_on(solver):
    answers = []
    for lesson in LESSONS:
        moves = [solver.advise(at.card, at.dice, at.rolls_left)[0].move for at in lesson.steps]
        answers.append([*map(str, moves)])
        for move, after in zip(moves, lesson.steps[1:], strict=False):
            assert isinstance(move, Keep)
            assert places_of(move.faces, after.dice)
    assert answers == [
        ["keep 222", "keep 2222", "score twos"],
        ["keep 2345", "keep 2345", "score large_straight"],
        ["score ones"],
    ]


def test_each_tip_is_true_and_says_what_the_solver_says(solver, text):
    def outlook(card):
        return solver.expected(Card.parse(card))

    zeros = {
        box.id: outlook("") - outlook(f"{box.id}=0") for box in solver.rules.boxes if box.upper
    }
    assert sorted(zeros, key=zeros.get)[:2] == ["ones", "twos"]
    assert (
        f"It costs {zeros['ones']:.0f} points in Ones, {zeros['twos']:.0f} points in Twos" in text
    )
    assert f"worth {outlook('fours=12') - outlook('fours=8'):.0f} points, because" in text
    lower = {b.id: outlook("") - outlook(f"{b.id}=0") for b in solver.rules.boxes if not b.upper}
    assert min(lower, key=lower.get) == "four_of_a_kind"
    assert f"is cheapest, at {min(lower.values()):.0f} points" in text
    assert f"costs {outlook('sixes=18') - outlook('sixes=12'):.0f} points in Sixes" in text
    assert f"It is worth {outlook('fours=8,fives=20') - outlook('fours=8,fives=15'):.0f} " in text
    assert outlook("fours=8,fives=20") > outlook("fours=12,fives=15")
    for dice, best, tempting in [("22225", "twos", "four_of_a_kind"), ("11256", "ones", "chance")]:
        options = {o.move.box: o.expected for o in solver.advise(Card(), dice, 0)}
        assert next(iter(options)) == best
        assert f"loses {options[best] - options[tempting]:.0f} points" in text


def test_the_guides_facts(text):
    for fact in (
        "3 + 6 + 9 + 12 + 15 + 18 = 63",
        "25 in Full House, 30 in Small Straight, 40 in Large Straight",
        "4.6 % of turns",
        "68 % of games",
        "Perfect play averages 255",
        "by about 60 points",
    ):
        assert fact in text


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_every_example_scores_in_its_box(rules):
    assert all(box.points(box.example) for box in rules.boxes)


def test_best_play_has_the_published_box_averages_and_gives_the_aims():
    solver = Solver.load("yahtzee-free-joker")
    best_play = BestPlay.load(solver)
    averages = [best_play.average(box) for box in solver.rules.boxes]
    assert averages == pytest.approx(PUBLISHED_AVERAGES, abs=0.12)
    assert best_play.upper_bonus_rate == pytest.approx(0.6812, abs=0.003)
    assert [*aims(solver.rules, best_play).values()] == [
        3,
        6,
        9,
        12,
        15,
        18,
        20,
        17,
        25,
        30,
        40,
        50,
        20,
    ]


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("yahtzee=0", {"box": "Yahtzee", "points": 0}),
        ("yahtzee=50,fours=4", {"box": "Yahtzee", "points": 50, "bonus": 100}),
    ],
)
def test_the_joker_steps_give_the_bonus_and_then_the_ruling(text, first):
    card = Card.parse(text)
    bonus, ruling = joker_steps(card, (4,) * 5)
    assert (dict(parameters(bonus)), ruling) == (first, card.joker("44444").reason)


def test_the_joker_steps_where_five_alike_are_no_joker():
    steps = joker_steps(Card(), (4,) * 5)
    assert [step.values for step in steps] == [{"box": "Yahtzee"}, {"points": 50}]
    (step,) = joker_steps(Card.parse("yahtzee=50", "yahtzee-plain"), (4,) * 5)
    assert "no Joker" in step
    assert joker_steps(Card(), (4, 4, 4, 4, 1)) == []


def test_the_worked_turns_can_be_read_without_trying_them(text):
    for words in (
        "First roll Keep 2 2 2: ",
        "Last roll Take 8 in Twos: ",
        "Last roll Take 40 in Large Straight: ",
        "A zero can be right: three boxes are left The open boxes are Ones, Fives and Sixes.",
        "Last roll Take 0 in Ones: ",
        "Fives would pay 5 now",
    ):
        assert words in text
