import json

import pytest

from tests.support.cases import FULL_CARD


def test_json(fivedice):
    done = fivedice("score", "44444", "--card", "Yahtzee=50", "--json")
    assert json.loads(done.stdout) == {"choices": {"fours": 20}, "yahtzee_bonus": 100}


def test_text_explains_a_joker(fivedice):
    assert fivedice("score", *"44444", "--card", "yahtzee=50").stdout.splitlines() == [
        "Your Fours box is open, so five 4s must go there.",
        "Fours             20",
        "Yahtzee bonus   +100",
    ]


def test_house_rules(fivedice):
    done = fivedice("score", "4,4,4,4,4", "--card=yahtzee=50", "--rules=yahtzee-plain", "--json")
    answer = json.loads(done.stdout)
    assert (len(answer["choices"]), answer["yahtzee_bonus"]) == (12, 0)


@pytest.mark.parametrize(
    ("arguments", "saying"),
    [
        (["score", "2224"], "Give five dice"),
        (["score", "22245", "--card", "fours=13", "--json"], "Fours cannot hold 13"),
        (["score", "22245", "--card", FULL_CARD], "Every box"),
        (["score", "22245", "--rules", "two\nlines"], "no rule set"),
        (["score"], "fivedice score --help"),
        (["juggle"], "No such command"),
    ],
)
def test_bad_input(refusal, arguments, saying):
    assert saying in refusal(*arguments)
