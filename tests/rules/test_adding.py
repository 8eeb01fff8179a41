"""Someone who was forgotten joins a game that has begun."""

import pytest

from fivedice import Cup, Game, RuleError
from fivedice.rules import Player
from fivedice.rules.play.facts import Added, Entered
from fivedice.rules.play.replay import replay

CUP = Cup(1)


def refusal_of(game, name):
    with pytest.raises(RuleError) as refused:
        game.add(name)
    return refused.value.code


def test_the_first_round_is_reopened_for_them_until_the_second_has_begun():
    game = Game.start(["Ann", "Bo"], "real").enter(0, "ones", 3).enter(1, "ones", 2)
    added = game.add(" Cy ")
    assert (added.round, added.due, added.seats[2].name) == (1, (2,), "Cy")
    assert refusal_of(game.show(0, "12345"), "Cy") == "too_late_to_add"
    assert refusal_of(game.enter(1, "twos", 2), "Cy") == "too_late_to_add"


def test_virtual_dice_are_as_if_they_had_sat_there_from_the_start():
    late = Game.start("Ann").roll(CUP).add("Bo").score("chance").roll(CUP)
    punctual = Game.start(["Ann", "Bo"]).roll(CUP).score("chance").roll(CUP)
    assert (late.turn, late.dice) == (1, punctual.dice)


def test_an_undo_takes_back_the_turn_of_an_added_bot_but_not_its_seat():
    game = Game.start("Ann").roll(CUP).score("chance").add(Player("Bot", "casual"))
    undone = game.roll(CUP).score("chance").undo(0)
    assert (undone.turn, [len(seat.entries) for seat in undone.seats]) == (0, [0, 0])


def test_the_table_has_the_limits_that_it_had_at_the_start():
    assert refusal_of(Game.start("Ann"), "ann") == "duplicate_name"
    assert refusal_of(Game.start("Ann"), " ") == "empty_name"
    assert refusal_of(Game.start([*"ABCDEFGHIJ"]), "K") == "player_count"
    assert refusal_of(Game.start("Ann").abandon(), "Bo") == "game_over"


def test_a_replay_goes_by_the_names_that_the_players_have_now():
    facts = [Entered(0, "ones", 3), Added("Bo")]
    players = [Player("Bo"), Player("Robert")]
    assert [seat.name for seat in replay(players, "real", "yahtzee", "off", facts).seats] == [
        "Bo",
        "Robert",
    ]
    assert len(replay(players, "real", "yahtzee", "off", facts, version=1).seats) == 1
