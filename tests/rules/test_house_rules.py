from dataclasses import replace

import pytest

from fivedice import Card, Game
from fivedice.host.host import Host
from fivedice.rules import RULE_SETS, rule_set
from fivedice.store.database import Database
from tests.support.cases import refused


@pytest.mark.parametrize(
    ("given", "stored"),
    [
        ("yahtzee:yahtzee_bonus=50,upper_bonus=50", "yahtzee:upper_bonus=50,yahtzee_bonus=50"),
        ("yahtzee: full_house = 030, upper_bonus=35", "yahtzee:full_house=30"),
        ("yatzy:upper_bonus=50,yatzy=50", "yatzy"),
        ("yacht-classic:upper_bonus=35", "yacht-classic:upper_bonus=35"),
    ],
)
def test_equal_rules_have_equal_ids(given, stored):
    assert (rule_set(given).id, rule_set(given)) == (stored, rule_set(stored))


@pytest.mark.parametrize(
    "rules",
    [
        *("yahtzee:", "yahtzee:chance=5", "yahtzee:full_house=0", "yahtzee:upper_bonus=101"),
        *(
            "yahtzee:yahtzee_bonus=201",
            "yatzy:yahtzee_bonus=50",
            "yatzy:chance=25",
            "yahtzee:upper_target=106",
            "kniffel:yahtzee_bonus=0",
        ),
        *("yahtzee:yahtzee=60,yahtzee=70", "yahtzee:upper_bonus=-1", "poker:upper_bonus=5"),
    ],
)
def test_house_rules_that_cannot_be(rules):
    with refused("unknown_rules"):
        rule_set(rules)


@pytest.mark.parametrize("bonus", [0, 50])
def test_a_joker_pays_the_changed_points(bonus):
    rules = f"yahtzee:full_house=30,yahtzee=75,yahtzee_bonus={bonus}"
    card = Card.parse("fours=8", rules).score("yahtzee", "44444").score("full_house", "44444")
    assert (card.boxes["full_house"], card.yahtzee_bonus, card.total) == (30, bonus, 113 + bonus)
    assert Card.parse(str(card), rules) == card


def test_saved_rules_come_back_and_those_that_would_not_are_refused(tmp_path):
    game = Game.start(["Ann"], "real", "yahtzee:upper_bonus=50")
    database = Database(tmp_path / "games")
    assert Host(database).load(Host(database).start(game).id).game.rules.upper_bonus == 50
    with refused("unknown_rules", "differ"):
        Host(database).start(
            Game.start(["Ann"], "real", replace(RULE_SETS["yahtzee"], upper_bonus=50))
        )
    database.close()
