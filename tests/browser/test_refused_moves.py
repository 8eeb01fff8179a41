"""An entry is dropped only by a person."""

import pytest
from playwright.sync_api import expect

from tests.support.chromium import LAPTOP
from tests.support.network import drop

NAMES = ["Ann", "Bo", "Cy", "Di"]


def offline(screen):
    screen.page.context.set_offline(True)
    return screen


def back_online(screen):
    screen.page.context.set_offline(False)


def expect_all_saved(screen):
    expect(screen.page.locator('[data-state="pending"]')).to_have_count(0)
    expect(screen.page.locator("#saving")).to_be_empty()
    expect(screen.notices).to_be_empty()


@pytest.mark.parametrize("joker", range(4))
def test_a_barred_joker_in_any_seat_is_mended_and_loses_no_entry(server, visit, joker):
    game = server.game(*NAMES)
    for seat in range(4):
        game.enter(seat, *(("yahtzee", 50) if seat == joker else ("ones", 3)))
    screen, wanted = offline(visit(game.url, LAPTOP, hurry=True)), game.cards()
    turns = [(seat, "twos", 6) for seat in range(4)] + [(seat, "threes", 9) for seat in range(4)]
    turns[joker] = (joker, "chance", 30)
    for seat, box, points in [*turns, (0, "fours", 12)]:
        screen.choose(seat, box, points)
        wanted[seat, box] = points
    back_online(screen)
    expect(screen.notices).to_contain_text(f"{NAMES[joker]}’s 30 in Chance was not saved.")
    screen.page.reload()
    expect(screen.notices).to_contain_text("five 6s must go there")
    assert screen.cards() == wanted

    screen.button("Fix it").click()
    screen.in_dialog("30 in Sixes").click()
    expect_all_saved(screen)
    wanted[joker, "sixes"] = wanted.pop((joker, "chance"))
    assert game.cards() == wanted
    assert game.view["players"][joker]["yahtzee_bonus"] == 100


@pytest.fixture
def barred(server, visit):
    """Bo's Chance has been refused, and Ann has entered a turn after it."""
    game = server.game("Ann", "Bo")
    game.enter(0, "ones", 3)
    game.enter(1, "yahtzee", 50)
    screen = offline(visit(game.url))
    for turn in [(0, "twos", 6), (1, "chance", 30), (0, "threes", 9)]:
        screen.choose(*turn)
    back_online(screen)
    expect(screen.notices).to_contain_text("1 more move is kept")
    return game, screen


def test_after_a_drop_the_turn_is_entered_again_and_those_behind_it_follow(barred):
    game, screen = barred
    screen.check_accessibility()
    screen.cell(1, "chance").click()
    screen.in_dialog("Drop it").click()
    expect(screen.notices).to_contain_text("Wait for Bo")
    screen.choose(1, "fours", 8)
    expect_all_saved(screen)
    assert [player["total"] for player in game.view["players"]] == [18, 58]


def test_a_refused_entry_can_be_given_other_points(barred):
    game, screen = barred
    screen.button("Fix it").click()
    screen.in_dialog("It was something else").click()
    screen.dialog.get_by_role("combobox", name="Points").select_option("20")
    screen.check_accessibility()
    screen.in_dialog("Save this entry").click()
    expect_all_saved(screen)
    assert [player["total"] for player in game.view["players"]] == [18, 70]


def test_undoing_a_refused_entry_drops_it(barred):
    game, screen = barred
    for _ in range(2):
        screen.button("Undo").click()
    expect(screen.cell(1, "sixes")).to_have_attribute("data-state", "offer")
    screen.cell(1, "sixes").click()
    expect_all_saved(screen)
    assert [player["total"] for player in game.view["players"]] == [9, 180]


def test_a_second_tab_follows_the_mending(barred):
    game, screen = barred
    other = screen.page.context.new_page()
    other.goto(game.url)
    other.get_by_role("button", name="Fix it").click()
    screen.button("Fix it").click()
    screen.in_dialog("30 in Sixes").click()
    expect(other.get_by_role("dialog")).to_be_hidden()
    expect(other.locator("#notices")).to_be_empty()
    game.wait_for(lambda view: view["version"] == 5)


def test_all_that_waits_can_be_dropped_after_a_question(barred):
    game, screen = barred
    game.move("abandon")
    screen.button("Fix it").click()
    screen.in_dialog("Drop all that wait…").click()
    expect(screen.dialog).to_contain_text("Ann’s 9 in Threes")
    screen.in_dialog("Drop them").click()
    expect_all_saved(screen)


def test_an_entry_on_a_card_that_changed_elsewhere_waits_and_other_cards_go_on(server, visit):
    game = server.game("Ann", "Bob", "Cy")
    screen = offline(visit(game.url))
    screen.choose(0, "fives", 15)
    screen.choose(1, "sixes", 18)
    screen.cell(2, "ones").click()
    game.enter(0, "twos", 4)
    back_online(screen)
    expect(screen.notices).to_contain_text("Ann’s 15 in Fives was not saved.")
    expect(screen.notices).to_contain_text("Ann scored 4 in Twos")
    screen.expect_filled(1, "sixes", 18)
    expect(screen.dialog.get_by_role("heading")).to_have_text("Ones for Cy")
    screen.in_dialog("2").click()
    screen.button("Fix it").click()
    screen.in_dialog("It was another turn").click()
    screen.in_dialog("Save this entry").click()
    expect_all_saved(screen)
    assert [player["total"] for player in game.view["players"]] == [19, 18, 2]


def test_the_same_entry_from_two_phones_troubles_nobody(server, visit):
    game = server.game("Ann", "Bo")
    screen = offline(visit(game.url))
    screen.choose(0, "fives", 15)
    screen.choose(1, "sixes", 18)
    screen.choose(0, "ones", 2)
    screen.choose(1, "twos", 4)
    game.enter(0, "fives", 15)
    game.enter(1, "sixes", 18)
    back_online(screen)
    screen.expect_filled(1, "twos", 4)
    expect_all_saved(screen)
    assert game.view["version"] == 4


@pytest.mark.parametrize("rounds_before", [0, 12])
def test_a_turn_that_another_phone_entered_differently_can_replace_it(server, visit, rounds_before):
    game = server.game("Ann")
    for box in game.view["scorecard"]["boxes"][:rounds_before]:
        game.enter(0, box["id"], 0)
    screen = offline(visit(game.url))
    screen.choose(0, "chance", 22)
    game.enter(0, "chance", 12)
    back_online(screen)
    screen.button("Fix it").click()
    if not rounds_before:
        screen.in_dialog("It was another turn").click()
        screen.in_dialog("Save this entry").click()
        expect(screen.dialog.get_by_role("combobox", name="Box")).to_be_focused()
        screen.in_dialog("Close").click()
        screen.button("Fix it").click()
    screen.in_dialog("Replace 12 in Chance with 22 in Chance").click()
    expect_all_saved(screen)
    assert game.view["players"][0]["total"] == 22


def test_mending_an_entry_into_a_box_that_a_later_one_fills_drops_neither(server, visit):
    game = server.game("Bo")
    game.enter(0, "yahtzee", 50)
    screen = offline(visit(game.url, hurry=True))
    screen.choose(0, "chance", 30)
    screen.choose(0, "sixes", 30)
    back_online(screen)
    screen.button("Fix it").click()
    screen.in_dialog("30 in Sixes").click()
    expect(screen.notices).to_contain_text("Sixes is already filled")
    screen.button("Fix it").click()
    screen.dialog.get_by_role("combobox", name="Box").select_option("chance")
    screen.in_dialog("Save this entry").click()
    expect(screen.sum(0, "total")).to_have_text("310")


def test_a_joker_made_offline_earns_its_bonus(server, visit):
    game = server.game("Ann")
    game.enter(0, "fours", 12)
    screen = offline(visit(game.url))
    screen.choose(0, "yahtzee", 50)
    screen.button("Another Yahtzee!").click()
    expect(screen.dialog).to_contain_text("100 bonus")
    screen.in_dialog("4").click()
    screen.cell(0, "full_house").click()
    screen.expect_pending(0, "full_house", "…")
    back_online(screen)
    expect(screen.sum(0, "total")).to_have_text("187")


@pytest.fixture
def joker_ready(server):
    game = server.game("Ann")
    game.enter(0, "fours", 12)
    game.enter(0, "yahtzee", 50)
    return game


@pytest.mark.parametrize("by_points", [False, True])
def test_a_joker_that_is_undone_offline_keeps_its_dice(joker_ready, visit, by_points):
    joker_ready.enter(0, "sixes", 0)
    if not by_points:
        joker_ready.enter(0, "full_house", "66666")
    screen = offline(visit(joker_ready.url, hurry=True))
    if by_points:
        screen.choose(0, "chance", 30)
    screen.button("Undo").click()
    assert screen.faces() == [6] * 5
    screen.cell(0, "large_straight").click()
    back_online(screen)
    expect(screen.sum(0, "total")).to_have_text("202")


def test_a_barred_joker_that_was_undone_offline_needs_no_fixing(joker_ready, visit):
    screen = offline(visit(joker_ready.url))
    screen.cell(0, "large_straight").click()
    screen.in_dialog("It was five alike").click()
    screen.in_dialog("5").click()
    screen.button("Undo").click()
    screen.cell(0, "fives").click()
    back_online(screen)
    expect(screen.sum(0, "total")).to_have_text("187")
    expect_all_saved(screen)


@pytest.mark.parametrize(("face", "total"), [("4", "202"), ("5", "62")])
def test_a_box_offers_five_alike_where_a_joker_is_possible(joker_ready, visit, face, total):
    screen = visit(joker_ready.url)
    screen.cell(0, "large_straight").click()
    screen.in_dialog("It was five alike").click()
    screen.in_dialog(face).click()
    if face == "5":
        expect(screen.page.locator("#prompt")).to_contain_text("five 5s must go there")
        assert screen.offers() == {"fives": 25}
    expect(screen.sum(0, "total")).to_have_text(total)


def test_offline_every_undone_entry_can_be_put_back(server, visit):
    game = server.game("Ann")
    for box, points in [("ones", 3), ("twos", 6), ("threes", 9), ("fours", 12)]:
        game.enter(0, box, points)
    cards = game.cards()
    game.move("undo", seat=0)
    game.move("undo", seat=0)
    screen = offline(visit(game.url, hurry=True))
    for name in ["Undo"] * 2 + ["Put back"] * 4:
        screen.button(name).click()
    assert screen.cards() == cards
    back_online(screen)
    expect_all_saved(screen)
    assert game.cards() == cards


def test_dice_that_were_tapped_in_offline_are_not_asked_for_again(server, visit):
    screen = offline(visit(server.game("Ann").url))
    screen.tap_in("66621")
    screen.cell(0, "three_of_a_kind").click()
    screen.expect_pending(0, "three_of_a_kind", "…")
    back_online(screen)
    screen.expect_filled(0, "three_of_a_kind", 21)


def test_a_box_for_virtual_dice_that_have_moved_on_is_named_until_it_is_dropped(server, visit):
    game = server.game("Ann", dice="virtual")
    game.move("roll")
    screen = visit(game.url)
    screen.page.route("**/moves", drop)
    screen.cell(0, "chance").click()
    screen.page.reload()
    game.move("roll")
    screen.set_hidden(True)
    screen.page.unroute("**/moves")
    screen.button("Fix it").click()
    screen.set_hidden(False)
    screen.in_dialog("Drop it").click()
    expect_all_saved(screen)
    screen.roll()
