from fivedice import Game
from fivedice.rules.play.seat import FormerEntry
from tests.support.cases import ORDINARY_CARD, refused
from tests.support.wording import refused_about


def entered(*turns, players=("Ann",)):
    game = Game.start(players, dice="real")
    for box, value in turns:
        claim = {"dice": value} if isinstance(value, str) else {"points": value}
        game = game.enter(game.turn, box, **claim)
    return game


def cards(game):
    return [str(seat.card) for seat in game.seats]


def test_wrong_points_are_mended_and_stay_marked():
    game = entered(("fours", 8), ("ones", 3)).correct(0, "fours", points=12)
    assert cards(game) == ["ones=3,fours=12"]
    assert [entry.was for entry in game.seats[0].entries] == [(FormerEntry("Ann", "fours", 8),), ()]


def test_known_dice_are_rescored_in_the_right_box():
    assert cards(entered(("fours", "22245")).correct(0, "fours", to_box="twos")) == ["twos=6"]


def test_points_must_fit_the_right_box():
    with refused("impossible_points"):
        entered(("fours", 8)).correct(0, "fours", to_box="threes")


def test_two_filled_boxes_trade_places():
    game = entered(("three_of_a_kind", 26), ("four_of_a_kind", 0))
    game = game.correct(0, "three_of_a_kind", to_box="four_of_a_kind")
    assert cards(game) == ["three_of_a_kind=0,four_of_a_kind=26"]
    assert all(entry.was for entry in game.seats[0].entries)


def test_a_trade_that_does_not_fit_names_the_other_entry():
    with refused_about("mend_first", points=9, box="Threes"):
        entered(("fours", 12), ("threes", 9)).correct(0, "fours", to_box="threes")


def test_an_entry_moves_to_a_player_who_has_not_scored_in_that_round():
    game = entered(("fours", 12), players=["Ann", "Bo"]).correct(0, "fours", to_seat=1)
    assert (cards(game), game.due) == (["", "fours=12"], (0,))


def test_two_players_trade_their_entries_of_a_round():
    game = entered(("fours", 12), ("sixes", 18), ("ones", 1), ("ones", 2), players=["Ann", "Bo"])
    assert cards(game.correct(0, "fours", to_seat=1)) == ["ones=1,sixes=18", "ones=2,fours=12"]


def test_a_change_of_player_cannot_fill_a_box_twice():
    game = entered(("fours", 12), ("sixes", 18), ("sixes", 6), ("ones", 1), players=["Ann", "Bo"])
    with refused_about("mend_first", name="Ann", points=6, box="Sixes", round=2):
        game.correct(0, "fours", to_seat=1)


def test_an_entry_moved_to_another_players_filled_box_trades_with_the_one_there():
    game = entered(("fours", 12), ("sixes", 18), ("sixes", 6), ("fours", 8), players=["Ann", "Bo"])
    assert cards(game.correct(0, "fours", to_seat=1)) == ["fours=8,sixes=6", "fours=12,sixes=18"]


def test_a_joker_is_judged_by_the_card_as_it_then_stood():
    game = entered(("yahtzee", 50), ("full_house", 25), ("fours", 12))
    with refused_about("joker_upper", round=2):
        game.correct(0, "full_house", dice="44444")


def test_yahtzee_bonuses_follow_the_yahtzee_box_both_ways():
    game = entered(("yahtzee", 0), ("fours", 20), ("large_straight", "44444"))
    mended = game.correct(0, "yahtzee", points=50)
    assert mended.seats[0].card.total == 310
    assert mended.correct(0, "yahtzee", points=0).seats[0].card.total == 60


def test_a_missed_joker_can_be_added():
    game = entered(("yahtzee", 50), ("fours", 8), ("full_house", 25))
    assert game.correct(0, "full_house", dice="44444").seats[0].card.yahtzee_bonus == 100


def test_a_correction_that_breaks_a_later_joker_names_the_entry_to_mend_first():
    game = entered(("yahtzee", 50), ("fours", 12), ("large_straight", "44444"))
    with refused_about("mend_first", name="Ann", points=40, box="Large Straight", round=3):
        game.correct(0, "fours", to_box="threes")
    with refused_about("mend_first", name="Ann", points=40, box="Large Straight", round=3):
        game.correct(0, "yahtzee", to_box="chance", points=20)
    mended = game.correct(0, "large_straight", points=0).correct(0, "fours", to_box="threes")
    assert cards(mended) == ["threes=12,large_straight=0,yahtzee=50"]


def test_after_the_end_a_correction_moves_the_bonus_and_the_win():
    turns = [turn for turn in ORDINARY_CARD.items() for _ in range(2)]
    game = entered(*turns, players=["Ann", "Bo"]).correct(0, "ones", points=2)
    assert ([seat.card.total for seat in game.seats], game.winners) == ([230, 266], (1,))


def test_there_must_be_something_to_correct():
    with refused("box_open"):
        entered().correct(0, "ones", points=1)
    with refused("no_change"):
        entered(("ones", 1)).correct(0, "ones", points=1, to_seat=0, to_box="aces")
