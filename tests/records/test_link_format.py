"""A link holds a game exactly, in little room, and nothing else gets past its reader."""

import json
import string
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from fivedice import Player
from fivedice.records.game_links.frame import BadLinkError, code_of, codes_in, number_in
from fivedice.records.game_links.reading import read_code
from fivedice.records.game_links.vocabulary import WORDS
from fivedice.records.game_links.writing import Outgoing, codes_for
from fivedice.rules import RULE_SETS
from fivedice.rules.levels import LEVELS
from fivedice.rules.pad.house_rules import figures_of
from fivedice.store.results import describe
from tests.support.random_games import random_game

HOUSE_RULES = "yahtzee:full_house=30,large_straight=50,upper_bonus=50,yahtzee_bonus=150"
TABLE = ["Ann", "<b>Zoë</b>", Player("Strong bot", "strong"), "李明"]
KEPT = sorted((Path(__file__).parents[1] / "data" / "links").glob("*.json"))


def code_for(record, game):
    (code,) = codes_for([Outgoing(record, game)], 850)
    return code


def turns_of(game):
    return [
        [(e.box, e.points, e.yahtzee_bonus, sorted(e.dice or ())) for e in seat.entries]
        for seat in game.seats
    ]


@pytest.mark.parametrize("dice", ["real", "virtual"])
@pytest.mark.parametrize("rules", [*RULE_SETS, HOUSE_RULES])
def test_a_game_comes_back_as_it_went(rules, dice):
    random, with_turns = Random(rules + dice), 0
    for count in (1, 1, 2, 3, 4):
        record, game = random_game(random, TABLE[:count], dice, rules)
        (came,) = read_code(code_for(record, game)).games
        assert (came.record.id, came.record.day, came.record.rules) == (
            record.id,
            record.day,
            rules,
        )
        assert came.record.players == record.players
        if came.game:
            with_turns += 1
            assert turns_of(came.game) == turns_of(game)
            assert (came.seed == record.log.seed) == game.virtual
        if count == 1 and game.virtual:
            assert [e.rolls for e in came.game.seats[0].entries] == [
                e.rolls for e in game.seats[0].entries
            ]
    assert with_turns >= 4


@pytest.mark.parametrize("rules", [*RULE_SETS, HOUSE_RULES])
@pytest.mark.parametrize("name", ["Ann", "Анастасия Владимировна", "田中さくら🎲"])
def test_a_solo_game_takes_at_most_200_characters(rules, name):
    for dice in ("real", "virtual"):
        record, game = random_game(Random(rules), [name], dice, rules)
        code = code_for(record, game)
        # The seed and 39 rounds leave room for a short name only.
        is_crowded = rules == "triple-yahtzee" and name != "Ann"
        assert len(f"game={code}") <= (230 if is_crowded else 200)
        assert read_code(code).games[0].game


@pytest.mark.parametrize("rules", ["yahtzee", [*RULE_SETS][-1]])
def test_a_long_evening_is_split_and_a_full_table_fits(rules):
    random, names = Random(1), [f"Player number {n}" for n in range(10)]
    games = [Outgoing(*random_game(random, names, "virtual", rules, n)) for n in range(4)]
    codes = codes_for(games, 850)
    assert len(codes) > 1
    assert max(map(len, codes)) <= 850
    came = [each.record.players for code in codes for each in read_code(code).games]
    assert came == [each.record.players for each in games]


def test_every_built_in_word_has_a_number():
    keys = {key for rules in RULE_SETS.values() for key in figures_of(rules)}
    assert {*RULE_SETS, *LEVELS, *keys} <= {*WORDS}


@pytest.mark.parametrize("file", KEPT, ids=lambda path: path.name)
def test_links_that_were_once_made_read_as_they_did(file):
    for link, games in json.loads(file.read_text("utf-8")).items():
        (code,) = codes_in(link)
        assert [describe(each.record) for each in read_code(code).games] == games


def test_a_link_is_found_in_a_message_and_in_another_sites_address():
    assert codes_in("#1 fan: https://a.example/x/#game=1Ab. And https://b/#game=2c_") == [
        "1Ab",
        "2c",
    ]
    assert codes_in("https://mail.example/?url=https%3A%2F%2Fa%2F%23game%3D1Ab&x=1") == ["1Ab"]


def test_any_cut_or_change_is_refused():
    random = Random(2)
    code = code_for(*random_game(random, ["Ann"], "virtual", "yahtzee"))
    for place in range(len(code)):
        other = random.choice(string.ascii_letters.replace(code[place], ""))
        for broken in (code[:place], code[:place] + other + code[place + 1 :], code + other):
            with pytest.raises(BadLinkError, match="cut off or changed"):
                read_code(broken)
    with pytest.raises(BadLinkError, match="newer"):
        read_code(code_of(number_in(code), version="2"))
    with pytest.raises(BadLinkError, match="longer"):
        read_code(code_of(62**1000))


@pytest.mark.parametrize("dice", ["real", "virtual"])
def test_a_forgery_with_a_right_checksum_is_a_legal_game_or_a_refusal(dice):
    random, accepted = Random(dice), 0
    for players in (TABLE[:1], TABLE[:3]):
        record, game = random_game(random, players, dice, HOUSE_RULES)
        for number in (number_in(code_for(record, form)) for form in (game, None)):
            for _ in range(250):
                noise = random.getrandbits(random.choice([1, 8, 200])) or 1
                forged = number ^ noise << random.randrange(number.bit_length())
                with suppress(BadLinkError):
                    for came, played, _ in read_code(code_of(forged)).games:
                        accepted += 1
                        assert played is None or played.winners
                        for player in came.players:
                            card = player.card(came.rule_set)
                            assert card is None or card.total == player.total
    assert 0 < accepted < 1000
