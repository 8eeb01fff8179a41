import pytest

from fivedice import Cup, Game
from tests.support.cases import ORDINARY_CARD, UPPER, refused
from tests.support.wording import refused_about


def real(*names):
    return Game.start(names, dice="real")


def play_out(game, *cards):
    for box in ORDINARY_CARD:
        for seat, card in enumerate(cards):
            game = game.enter(seat, box, card[box])
    return game


def test_the_highest_game_is_1575():
    game = real("Ann").enter(0, "yahtzee", dice="66666")
    for face, box in enumerate(UPPER, 1):
        game = game.enter(0, box, dice=[face] * 5)
    for box in game.seats[0].card.open_boxes:
        game = game.enter(0, box.id, dice="66666")
    assert game.finished
    assert game.seats[0].card.total == 1575


def test_the_lowest_game_with_known_dice_is_5():
    game = real("Ann").enter(0, "chance", dice="11111").enter(0, "ones", dice="22346")
    for box in game.seats[0].card.open_boxes:
        game = game.enter(0, box.id, dice="11335" if box.face in (2, 4) else "11224")
    assert (game.finished, game.seats[0].card.total) == (True, 5)


def test_anyone_may_be_entered_but_nobody_gets_a_round_ahead():
    game = real("Ann", "Bo", "Cy").enter(1, "ones", 3)
    assert (game.turn, game.due) == (0, (0, 2))
    with refused_about("round_ahead", name="Bo", round=1, names="Ann and Cy"):
        game.enter(1, "twos", 6)
    game = game.enter(2, "ones", 3).enter(0, "ones", 3)
    assert (game.round, game.due) == (2, (0, 1, 2))


def test_shown_dice_are_scored_for_whoever_showed_them():
    game = real("Ann", "Bo").show(1, "22245")
    assert (game.turn, game.choices["twos"]) == (1, 6)
    assert game.score("twos").seats[1].card.boxes == {"twos": 6}
    assert game.show(1, "").turn == 0


def test_showing_a_roll_again_replaces_it():
    game = real("Ann").show(0, "12346", 2).show(0, "12345", 2).show(0, "12344", 1)
    assert [roll.dice for roll in game.seats[0].rolls] == [(1, 2, 3, 4, 5), (1, 2, 3, 4, 4)]


def test_undoing_a_yahtzee_means_no_bonus_for_the_next_five_alike():
    game = real("Ann").enter(0, "yahtzee", 50).undo(0).enter(0, "fours", dice="44444")
    assert game.seats[0].card.total == 20


def test_undo_takes_back_that_turns_100_and_leaves_earlier_ones():
    game = real("Ann").enter(0, "yahtzee", 50).enter(0, "fours", 20).enter(0, "fives", 25)
    assert game.seats[0].card.yahtzee_bonus == 200
    assert game.undo(0).seats[0].card.yahtzee_bonus == 100


def test_undo_takes_back_the_35():
    game = real("Ann").enter(0, "sixes", 24).enter(0, "fives", 20).enter(0, "fours", 20)
    assert game.seats[0].card.total == 99
    assert game.undo(0).seats[0].card.total == 44


def test_a_player_can_undo_after_others_have_gone_on_and_then_catches_up():
    game = real("Ann", "Bo").enter(0, "ones", 1).enter(1, "ones", 2).enter(0, "twos", 2).undo(1)
    assert (game.round, game.due) == (1, (1,))


def test_equal_totals_share_the_win():
    game = play_out(
        real("A", "B", "C"), ORDINARY_CARD, {**ORDINARY_CARD, "chance": 9}, ORDINARY_CARD
    )
    assert (game.winners, game.ranks) == ((0, 2), (1, 3, 1))


def test_after_the_end_only_slips_can_be_mended():
    game = play_out(real("Ann"), ORDINARY_CARD)
    assert (game.turn, game.rolls_left, game.choices) == (None, 0, {})
    with refused("game_over"):
        game.show(0, "12345")
    with refused("game_over"):
        game.abandon()
    assert not game.undo(0).finished


def test_the_rest_go_on_when_a_player_leaves():
    game = real("Ann", "Bo").enter(0, "ones", 0).enter(1, "yahtzee", 50).leave(1)
    with refused("player_left"):
        game.enter(1, "ones", 1)
    with refused("last_player"):
        game.leave(0)
    for box in game.seats[0].card.open_boxes:
        game = game.enter(0, box.id, 0)
    assert (game.winners, game.ranks) == ((0,), (1, None))


def test_an_abandoned_game_has_no_winner_and_takes_no_move():
    game = real("Ann").enter(0, "ones", 3).abandon()
    assert (game.finished, game.winners) == (True, ())
    with refused("game_over"):
        game.undo(0)


@pytest.mark.parametrize(
    ("code", "move"),
    [
        ("real_dice", lambda game: game.roll(Cup(1))),
        ("no_dice", lambda game: game.score("ones")),
        ("no_such_seat", lambda game: game.enter(-1, "ones", 1)),
        ("no_such_seat", lambda game: game.undo(2)),
        ("nothing_to_undo", lambda game: game.undo(0)),
        ("points_or_dice", lambda game: game.enter(0, "ones")),
        ("points_or_dice", lambda game: game.enter(0, "ones", 1, "12345")),
        ("bad_rolls_left", lambda game: game.show(0, "12345", 3)),
        ("bad_dice", lambda game: game.show(0, "1234")),
    ],
)
def test_refusals(code, move):
    with refused(code):
        move(real("Ann", "Bo"))


@pytest.mark.parametrize(
    ("code", "names"),
    [
        ("player_count", []),
        ("player_count", list("abcdefghijk")),
        ("duplicate_name", ["ann", " Ann "]),
        ("duplicate_name", ["Zoë", "Zoe\u0308"]),
        ("duplicate_name", ["Ann", "An\u200bn"]),
        ("empty_name", ["  "]),
        ("empty_name", ["\u200b\u3164"]),
        ("long_name", ["x" * 41]),
        ("bad_name", ["Ann\x1b[31m"]),
        ("bad_name", ["\ud800"]),
        ("bad_name", ["Ann\u202e"]),
    ],
)
def test_bad_players(code, names):
    with refused(code):
        real(*names)


def test_names_in_any_script_are_kept():
    names = ["李小龙", "علي", "Ζωή", "प्रिया", "👩‍👩‍👧", "x" * 40]
    assert [seat.name for seat in real(*names).seats] == names
