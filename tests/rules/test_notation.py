import subprocess
import sys

import pytest

from fivedice import Card, NotationError, RuleError
from fivedice.rules import parse_dice, parse_move
from tests.support.cases import POSITIONS, refused

SPELLINGS = {
    "ones": ["Aces", "ONES", "1s", "1's", "one"],
    "threes": ["Threes", "3s"],
    "sixes": ["sixes", "6s"],
    "three_of_a_kind": ["3 of a kind", "3ofKind", "Three-of-a-Kind", "3K", "3 kind"],
    "four_of_a_kind": ["4 of a Kind", "4oak"],
    "full_house": ["FH", "FullHouse"],
    "small_straight": ["Sm Straight", "Sm. Straight", "SmStr", "SS", "S. Straight", "sm"],
    "large_straight": ["Lg. Straight", "LgStraight", "ls"],
    "yahtzee": ["YAHTZEE", "five of a kind"],
}


@pytest.mark.parametrize("text", ["22245", "2 2 2 4 5", "2,2,2,4,5", " 2, 2, 2, 4, 5 "])
def test_dice_are_read(text):
    assert parse_dice(text) == (2, 2, 2, 4, 5)


@pytest.mark.parametrize(
    "dice", ["", "2224", "222456", "22247", "02245", "2224x", [1.0] * 5, 22245]
)
def test_bad_dice_cannot_be_read(dice):
    with refused("bad_dice"):
        parse_dice(dice)


@pytest.mark.parametrize(("box", "names"), SPELLINGS.items())
def test_box_names_are_forgiving(box, names):
    assert {str(Card.parse(f"{name} = 0")) for name in names} == {f"{box}=0"}


def test_a_card_is_written_in_card_order_with_ids():
    card = Card.parse("Yahtzee Bonus=100, Yahtzee=50, Fours=12, Aces=3,")
    assert str(card) == "ones=3,fours=12,yahtzee=50,yahtzee_bonus=100"
    assert card.total == 165


def test_cards_survive_being_written_and_read():
    cards = [Card.parse(case["card"], case["rules"]) for case in POSITIONS]
    assert [Card.parse(str(card), card.rules.id) for card in cards] == cards


@pytest.mark.parametrize(
    ("text", "error", "code"),
    [
        ("fours", NotationError, "bad_card"),
        ("fours=x", NotationError, "bad_card"),
        ("fours=" + "9" * 5000, NotationError, "bad_card"),
        ("ones=1,aces=2", NotationError, "bad_card"),
        ("upper_bonus=35", NotationError, "bad_card"),
        ("sevens=7", NotationError, "unknown_box"),
        ("fours=13", RuleError, "impossible_points"),
        ("fours=20,yahtzee_bonus=100", RuleError, "impossible_bonus"),
        ("fours=20,yahtzee=0,yahtzee_bonus=100", RuleError, "impossible_bonus"),
        ("fours=20,yahtzee=50,yahtzee_bonus=50", RuleError, "impossible_bonus"),
        ("fours=20,yahtzee=50,yahtzee_bonus=200", RuleError, "impossible_bonus"),
    ],
)
def test_unreadable_and_impossible_cards_are_different_errors(text, error, code):
    with pytest.raises(error) as caught:
        Card.parse(text)
    assert caught.value.code == code


def test_rule_sets_are_checked():
    with refused("unknown_rules", "yahtzee-plain"):
        Card.parse("", "farkle")
    with refused("impossible_bonus"):
        Card.parse("fours=20,yahtzee=50,yahtzee_bonus=100", "yahtzee-plain")


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("keep 5 2 2", "keep 225"),
        ("Keep -", "keep -"),
        ("score Sm Straight", "score small_straight"),
    ],
)
def test_moves(text, move):
    assert str(parse_move(text)) == move


def test_bad_moves():
    with refused("nothing_to_roll"):
        parse_move("keep 12345")
    with refused("bad_move"):
        parse_move("pass")


def test_importing_the_package_loads_only_the_standard_library():
    script = (
        "import sys; before = set(sys.modules); import fivedice; "
        "print(*{m.split('.')[0] for m in set(sys.modules) - before} - sys.stdlib_module_names)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "fivedice\n"
