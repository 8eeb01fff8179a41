"""An undo removes the entry that it names, and that entry can be put back."""

import pytest

from fivedice import Cup, Game, RuleError


def played(*rounds):
    game = Game.start(["Ann", "Bob"], "real")
    for entries in rounds:
        for seat, (box, points) in enumerate(entries):
            game = game.enter(seat, box, points)
    return game


@pytest.fixture
def traded():
    """Bob's latest entry, 25 in Chance, stands in his first round."""
    game = played(
        [("ones", 3), ("chance", 17)],
        [("twos", 6), ("large_straight", 40)],
        [("threes", 9), ("yahtzee", 50)],
        [("chance", 25)],
    )
    return game.correct(0, "chance", to_seat=1)


def code_of(move):
    with pytest.raises(RuleError) as refusal:
        move()
    return refusal.value.code


def test_a_named_undo_takes_that_entry_from_any_round(traded):
    assert traded.undo(1, "chance").seats[1].card.boxes == {"large_straight": 40, "yahtzee": 50}


def test_an_undo_without_a_box_keeps_its_meaning(traded):
    assert traded.undo(1).seats[1].card.boxes == {"chance": 25, "large_straight": 40}


def test_a_second_undo_of_the_same_box_takes_nothing(traded):
    assert code_of(lambda: traded.undo(1, "chance").undo(1, "chance")) == "nothing_to_undo"


def test_entries_go_back_to_their_rounds_with_their_marks(traded):
    again = traded.undo(1, "chance").undo(1, "yahtzee").redo(1).redo(1)
    for before, after in zip(traded.seats[1].entries, again.seats[1].entries, strict=True):
        assert (before.box, before.points, before.was) == (after.box, after.points, after.was)
    assert code_of(lambda: again.redo(1)) == "nothing_to_redo"


def test_only_a_change_of_that_card_ends_the_chance_to_put_back():
    game = played([("ones", 3), ("twos", 4)]).undo(0).undo(1).enter(1, "fours", 8)
    assert game.redo(0).seats[0].card.boxes == {"ones": 3}
    assert code_of(lambda: game.redo(1)) == "nothing_to_redo"


def test_a_joker_keeps_the_yahtzee_that_allows_it():
    game = Game.start(["Ann"], "real").enter(0, "fours", 8).enter(0, "yahtzee", 50)
    game = game.enter(0, "large_straight", dice="44444")
    assert code_of(lambda: game.undo(0, "yahtzee")) == "mend_first"
    assert game.undo(0, "large_straight").redo(0).seats[0].card == game.seats[0].card


def test_a_virtual_box_can_be_put_back_until_the_next_roll():
    cup = Cup(1)
    scored = Game.start(["Ann", "Bob"]).roll(cup).score("chance")
    undone = scored.undo(0, "chance")
    assert undone.redo(0).seats[0].card == scored.seats[0].card
    assert undone.redo(0).turn == 1
    assert code_of(lambda: undone.roll(cup).redo(0)) == "nothing_to_redo"


def test_an_earlier_virtual_box_stands():
    cup = Cup(1)
    game = Game.start(["Ann"]).roll(cup).score("chance").roll(cup).score("ones")
    assert code_of(lambda: game.undo(0, "chance")) == "too_late_to_undo"
