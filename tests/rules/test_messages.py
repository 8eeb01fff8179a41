"""Whatever the rules say to a player can be worded in another language."""

import pickle
from random import Random

import pytest

from fivedice import Card, Cup, FivediceError, Game, Player
from fivedice.rules import RULE_SETS, parse_dice, parse_move
from fivedice.rules.levels import LEVELS, level_named
from fivedice.rules.play.facts import Abandoned, Erased, Hinted, Restored, Rolled
from fivedice.rules.text.messages import Joined, Message
from tests.rules.test_fold_properties import random_fact
from tests.support.wording import untranslated

# Without Latin letters, which would count as English.
NAMES = ["李", "Ζωή", "Юля"]
IDS = {box.id for rules in RULE_SETS.values() for box in rules.boxes} | {*RULE_SETS, *LEVELS}
NOTATION = IDS | {"keep", "score", "yahtzee_bonus", "real", "virtual", "off", "hints", "tutor"}


def test_the_check_finds_english_that_is_glued_or_passed_in():
    assert untranslated(Message("Take %(points)s.", points=8)) == set()
    assert untranslated(Message("Take") + " it") == {"Take", "it"}
    assert untranslated(Joined([Message("Take %(what)s.", what="it"), "Go."])) == {"it", "Go"}


def test_names_and_descriptions():
    texts = [text for level in LEVELS.values() for text in (level.name, level.summary)]
    for rules in RULE_SETS.values():
        texts += rules.name, rules.summary, rules.game
        texts += (text for box in rules.boxes for text in (box.name, box.needs, box.pays))
    assert [*filter(untranslated, texts)] == []


@pytest.mark.parametrize("dice", ["real", "virtual"])
@pytest.mark.parametrize("rules", RULE_SETS)
def test_refusals_in_random_play(rules, dice):
    random, errors = Random(f"{rules} {dice}"), []
    for table in (NAMES[:1], NAMES, [NAMES[0], Player(NAMES[1], "casual")]):
        game = Game.start(table, dice, rules)
        for _ in range(600):
            seat, box = random.randrange(len(table)), random.choice(game.rules.boxes).id
            rare = random.choice([Erased(seat, box), Hinted(seat), Restored(seat)])
            try:
                game = game.apply(rare if random.random() < 0.1 else random_fact(random, game))
            except FivediceError as error:
                errors.append(error)
    assert len({error.code for error in errors}) >= 10
    assert [error.message for error in errors if untranslated(error.message)] == []


def real():
    return Game.start(NAMES, "real")


@pytest.mark.parametrize(
    "attempt",
    [
        *(
            lambda text=text: Card.parse(text)
            for text in (
                "?",
                "?=1",
                "bonus=35",
                "ones=1,aces=1",
                "fours=13",
                "chance=31",
                "yahtzee_bonus=100",
                "yahtzee=50,yahtzee_bonus=1",
                "yahtzee=50,yahtzee_bonus=100",
                "yahtzee_bonus=0,yahtzee_bonus=0",
            )
        ),
        *(lambda dice=dice: parse_dice(dice) for dice in ("?", "7", "123")),
        *(
            lambda names=names: Game.start(names)
            for names in ([], [""], ["李", "李"], ["李" * 41], ["\x1b"])
        ),
        lambda: Card.parse("yahtzee_bonus=100", "yatzy"),
        lambda: Card.parse("", "?"),
        lambda: parse_move("?"),
        lambda: parse_move("keep 12345"),
        lambda: level_named("?"),
        lambda: Game.start(NAMES, dice="?"),
        lambda: Game.start(NAMES, coach="?"),
        lambda: Game.start(NAMES, coach="off").apply(Hinted(0)),
        lambda: Game.start(NAMES).roll(Cup(1), "6"),
        lambda: Game.start(NAMES).apply(Rolled((1,) * 5)).roll(Cup(1), "6"),
        lambda: real().enter(9, "ones", 1),
        lambda: real().enter(0, "ones"),
        lambda: real().show(0, "12345", 3),
        lambda: real().abandon().apply(Abandoned()),
    ],
)
def test_refusals_of_bad_input(attempt):
    with pytest.raises(FivediceError) as caught:
        attempt()
    from_another_process = pickle.loads(pickle.dumps(caught.value))
    assert untranslated(from_another_process.message) <= NOTATION
