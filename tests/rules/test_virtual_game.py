import hashlib
from collections import Counter

import pytest

from fivedice import Cup, Game, Player
from fivedice.rules.play.facts import Rolled
from tests.support.cases import refused

CUP = Cup("a test")


def turn(game):
    game = game.roll(CUP)
    return game.score(next(iter(game.choices)))


def test_a_die_kept_once_may_be_thrown_in_the_third_roll():
    first = Game.start(["Ann"]).roll(CUP)
    second = first.apply(first.throw(CUP, [0, 3]))
    assert (second.dice[0], second.dice[3]) == (first.dice[0], first.dice[3])
    assert second.roll(CUP).dice == CUP.throw(0, 1, 3)


def test_keeping_one_of_two_equal_dice_keeps_only_one():
    game = Game.start(["Ann"]).apply(Rolled((2, 3, 3, 4, 4))).roll(CUP, keep="3")
    assert game.seats[0].rolls[-1].held == (1,)


@pytest.mark.parametrize(
    ("code", "move"),
    [
        ("no_rolls_left", lambda game: game.roll(CUP).roll(CUP).roll(CUP)),
        ("not_on_table", lambda game: game.roll(CUP, keep="66")),
        ("not_on_table", lambda game: game.apply(game.throw(CUP, [5]))),
        ("not_on_table", lambda game: game.apply(game.throw(CUP, [-1]))),
        ("not_on_table", lambda game: game.apply(game.throw(CUP, [1, 1]))),
        ("not_on_table", lambda game: game.apply(Rolled((6, 6, 6, 6, 6), (0,)))),
        ("not_on_table", lambda game: game.score("ones").roll(CUP, keep="1")),
        ("nothing_to_roll", lambda game: game.roll(CUP, keep="12345")),
        ("no_dice", lambda game: game.score("ones").score("ones")),
        ("virtual_dice", lambda game: game.enter(0, "yahtzee", 50)),
        ("virtual_dice", lambda game: game.show(0, "66666")),
        ("virtual_dice", lambda game: game.score("ones").correct(0, "ones", points=5)),
    ],
)
def test_refusals(code, move):
    with refused(code):
        move(Game.start(["Ann", "Bo"]).apply(Rolled((1, 2, 3, 4, 5))))


def test_undoing_the_very_first_entry_gives_an_empty_card_and_the_same_dice():
    rolled = Game.start(["Ann", "Bo"]).roll(CUP).roll(CUP)
    undone = rolled.score("chance").undo(0)
    assert undone.seats[0].card.boxes == {}
    assert (undone.turn, undone.dice, undone.rolls_left) == (0, rolled.dice, 1)


def test_a_box_stands_once_a_person_has_rolled():
    with refused("too_late_to_undo"):
        turn(Game.start(["Ann", "Bo"])).roll(CUP).undo(0)
    with refused("too_late_to_undo"):
        turn(Game.start(["Ann"])).roll(CUP).undo(0)
    with refused("too_late_to_undo"):
        turn(turn(Game.start(["Ann"]))).undo(0).undo(0)


def test_bot_turns_in_between_are_taken_back_and_get_the_same_dice():
    game = Game.start([Player("One", "perfect"), "Ann", Player("Two", "perfect")])
    played = turn(turn(turn(game))).roll(CUP)
    undone = played.undo(1)
    assert [len(seat.entries) for seat in undone.seats] == [1, 0, 0]
    replayed = turn(undone.score("chance")).roll(CUP)
    assert replayed.seats[2].entries[0].dice == played.seats[2].entries[0].dice
    assert replayed.dice == played.dice


def test_the_end_is_final():
    game = Game.start(["Ann"])
    for _ in range(13):
        game = turn(game)
    with refused("game_over"):
        game.roll(CUP)
    with refused("game_over"):
        game.undo(0)


def test_leaving_in_mid_turn_passes_the_dice_on():
    game = Game.start(["Ann", "Bo"]).roll(CUP).leave(0)
    assert (game.turn, game.dice, game.rolls_left) == (1, (), 3)


def test_the_cup_follows_its_documented_scheme():
    first_bytes = [hashlib.sha256(f"s:2:7:3:{place}:0".encode()).digest()[0] for place in range(5)]
    assert max(first_bytes) < 252
    assert Cup("s").throw(2, 7, 3) == tuple(byte % 6 + 1 for byte in first_bytes)


def test_the_cup_is_fair():
    counts = Counter(face for seed in range(6000) for face in Cup(seed).throw(0, 1, 1))
    chi_square = sum((counts[face] - 5000) ** 2 / 5000 for face in range(1, 7))
    assert chi_square < 20.5  # The 99.9th percentile with 5 degrees of freedom.
