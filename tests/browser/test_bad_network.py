"""No tap is lost or overtaken, and whatever the screen says about the network is true."""

import pytest
from playwright.sync_api import expect

from tests.support.chromium import LAPTOP
from tests.support.network import drop, lose_the_answer

MOVES = "**/moves"


def test_a_bot_says_that_it_waits_for_the_connection(server, visit):
    screen = visit(server.game("Ann", {"name": "Bo", "bot": "casual"}).url)
    screen.page.route(MOVES, drop)
    screen.choose(0, "ones", 3)
    expect(screen.page.locator("#goings-on")).to_contain_text("Bo will play as soon as")


def test_a_corrections_result_comes_by_itself_after_a_dropped_connection(server, visit):
    game = server.game("Ann")
    game.enter(0, "ones", 3)
    screen = visit(game.url)
    screen.page.context.set_offline(True)
    screen.correct(0, "ones", Points="4")
    expect(screen.outcome).to_contain_text("offline")
    screen.page.context.set_offline(False)
    expect(screen.outcome).to_contain_text("Total")


@pytest.mark.usefixtures("solver")
def test_a_move_that_the_tutor_held_up_is_not_dropped_in_silence(server, visit):
    game = server.game("Ann", dice="virtual", coach="tutor", seed=1)
    game.move("roll")
    game.hint()
    screen = visit(game.url)
    screen.cell(0, "yahtzee").click()
    expect(screen.in_dialog("Play it anyway")).to_be_visible()
    faces = game.move("roll")["turn"]["dice"]
    expect(screen.page.locator("#announcer")).to_contain_text(", ".join(map(str, faces)))
    screen.in_dialog("Play it anyway").click()
    expect(screen.page.locator("#toast")).to_contain_text("was not made")


def test_entries_made_offline_are_marked_and_saved_in_order(server, visit):
    game = server.game("Ann", "Bob")
    screen = visit(game.url)
    screen.page.context.set_offline(True)
    screen.choose(0, "fives", 15)
    screen.choose(1, "sixes", 18)
    screen.choose(0, "ones", 2)
    expect(screen.page.locator("#saving")).to_have_text("3 moves not saved yet")
    expect(screen.cell(1, "sixes")).to_have_accessible_name("Bob, Sixes: 18, not saved yet")
    screen.check_accessibility()
    screen.page.context.set_offline(False)
    screen.expect_filled(0, "ones", 2)
    assert game.cards() == {(0, "fives"): 15, (1, "sixes"): 18, (0, "ones"): 2}
    expect(screen.page.locator("#saving")).to_be_empty()


def test_waiting_moves_survive_a_reload_and_show_on_the_home_page(server, visit):
    game = server.game("Ann")
    screen = visit(game.url)
    screen.page.route(MOVES, drop)
    screen.choose(0, "fives", 15)
    screen.page.goto(server.url)
    expect(screen.page.locator(f'[data-game="{game.id}"]')).to_contain_text("waiting")
    screen.page.goto(game.url)
    screen.expect_pending(0, "fives", 15)
    screen.page.unroute(MOVES)
    screen.expect_filled(0, "fives", 15)


def test_with_virtual_dice_the_first_box_tapped_is_the_one_saved(server, visit):
    game = server.game("Ann", dice="virtual")
    screen = visit(game.url)
    screen.roll()
    screen.page.context.set_offline(True)
    ones = screen.offers()["ones"]
    screen.cell(0, "ones").click()
    if not ones:
        screen.in_dialog("Take 0").click()
    screen.cell(0, "chance").click()
    expect(screen.page.locator("#toast")).to_contain_text(f"{ones} in Ones is waiting")
    screen.page.context.set_offline(False)
    screen.expect_filled(0, "ones", ones)
    assert game.cards() == {(0, "ones"): ones}


def test_a_lost_answer_troubles_nobody_when_the_card_shows_the_move(server, visit):
    game = server.game("Ann", "Bob")
    screen = visit(game.url)
    screen.page.route(MOVES, lose_the_answer)
    screen.choose(0, "fives", 15)
    screen.cell(1, "sixes").click()
    screen.expect_filled(0, "fives", 15)
    expect(screen.dialog.get_by_role("heading")).to_have_text("Sixes for Bob")
    screen.in_dialog("18").click()
    screen.expect_filled(1, "sixes", 18)
    for quiet in ("#saving", "#toast", "#notices"):
        expect(screen.page.locator(quiet)).to_be_empty()
    assert game.view["version"] == 2


def test_a_full_disk_keeps_the_move_and_says_why(server, visit):
    full = {"error": {"code": "not_saved", "message": "The disk is full."}}
    screen = visit(server.game("Ann").url)
    screen.page.route(MOVES, lambda route: route.fulfill(status=503, json=full))
    screen.choose(0, "fives", 15)
    expect(screen.notices).to_contain_text("Ann’s 15 in Fives was not saved. The disk is full.")
    screen.page.unroute(MOVES)
    screen.expect_filled(0, "fives", 15)
    expect(screen.notices).to_be_empty()


def test_two_tabs_send_a_waiting_move_once(server, visit):
    game = server.game("Ann")
    screen = visit(game.url)
    screen.page.context.route(MOVES, drop)
    screen.choose(0, "fives", 15)
    other = screen.page.context.new_page()
    other.goto(game.url)
    expect(other.locator("#saving")).to_have_text("1 move not saved yet")
    screen.page.context.unroute(MOVES)
    screen.expect_filled(0, "fives", 15)
    expect(other.locator("#saving")).to_be_empty()
    assert game.view["version"] == 1


@pytest.mark.usefixtures("odds")
def test_a_tv_drops_old_chances_and_fetches_new_ones_by_itself(server, visit):
    game = server.game("Ann", "Bob")
    tv = visit(f"{game.url}/tv", LAPTOP)
    bar, note = tv.page.locator("#chance-bar"), tv.page.locator("#chance-note")
    tv.button("Show win chances").click()
    expect(bar).to_contain_text("%")
    old = bar.text_content()
    tv.page.route("**/odds", drop)
    game.enter(0, "yahtzee", 50)
    expect(note).to_contain_text("Cannot reach fivedice")
    expect(bar).to_have_text("")
    tv.page.unroute("**/odds")
    expect(note).to_contain_text("Chance of winning")
    assert bar.text_content() != old


def test_hidden_chances_stop_asking(server, visit):
    waiting = {"error": {"code": "solver_not_ready", "message": "Warming up."}}
    tv = visit(f"{server.game('Ann', 'Bob').url}/tv", LAPTOP)
    asked = []
    tv.page.route("**/odds", lambda route: asked.append(route))
    with tv.page.expect_request("**/odds"):
        tv.button("Show win chances").click()
    tv.button("Show win chances").click()
    asked[0].fulfill(status=503, json=waiting)
    asked[0].request.response().finished()
    tv.page.evaluate("fetch('/healthz')")  # Another question would have come before this one.
    assert len(asked) == 1
