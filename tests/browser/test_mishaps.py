"""Slips of the finger, slow networks, sleep and crashes."""

import signal
import time

import pytest
from playwright.sync_api import expect

from tests.support.chromium import LAPTOP


def test_play_goes_on_through_a_server_restart(own_server, visit):
    screen = visit(own_server.game("Ann").url)
    screen.enter(0, "ones", 3)
    own_server.stop(signal.SIGKILL)
    expect(screen.page.locator("#offline")).to_have_text("Reconnecting…")
    own_server.start()
    expect(screen.page.locator("#offline")).to_be_empty()
    screen.enter(0, "twos", 6)
    expect(screen.sum(0, "total")).to_have_text("9")


def test_a_move_made_elsewhere_leaves_the_chosen_card_in_front(server, visit):
    game = server.game("Ann", "Bo", "Cy")
    screen = visit(game.url)
    screen.button("Cy 0 points").click()
    game.enter(0, "ones", 3)
    expect(screen.page.locator("#round")).to_contain_text("Bo’s turn")
    expect(screen.headline).to_have_text("Scoring for Cy")
    expect(screen.cell(2, "ones")).to_be_visible()


def test_a_slow_entry_holds_up_no_tap_and_is_not_overtaken(server, visit):
    game = server.game("Ann", "Bo")
    screen = visit(game.url, LAPTOP)
    held = []
    screen.page.route("**/moves", lambda route: held.append(route), times=1)
    screen.choose(0, "ones", 3)
    screen.choose(1, "twos", 6)
    screen.expect_pending(1, "twos", 6)
    expect(screen.page.locator("#saving")).to_have_text("Saving…")
    assert game.view["version"] == 0
    held[0].continue_()
    screen.expect_filled(1, "twos", 6)
    assert [player["entries"][0]["version"] for player in game.view["players"]] == [1, 2]


def test_holding_enter_on_undo_takes_back_one_entry(server, visit):
    game = server.game("Ann")
    for box in ("ones", "twos", "threes"):
        game.enter(0, box, 0)
    screen = visit(game.url, LAPTOP)
    screen.button("Undo").focus()
    for _ in range(3):
        screen.page.keyboard.down("Enter")
        expect(screen.cell(0, "threes")).to_have_attribute("data-state", "open")
    screen.enter(0, "sixes", 6)
    assert list(game.view["players"][0]["boxes"]) == ["ones", "twos", "sixes"]


def test_a_woken_page_catches_up(server, visit):
    game = server.game("Ann")
    screen = visit(game.url)
    screen.set_hidden(True)
    game.enter(0, "ones", 3)
    with screen.page.expect_request("**/events"):
        screen.set_hidden(False)
    screen.expect_filled(0, "ones", 3)


def test_a_damaged_game_can_be_deleted_from_its_page(server, visit):
    game = server.game("Ann")
    server.sql("INSERT INTO facts VALUES (?, 1, NULL, '', '{')", game.id)
    screen = visit(game.url)
    screen.button("Delete this game").click()
    screen.in_dialog("Delete").click()
    expect(screen.page.get_by_role("link", name="New game")).to_be_visible()
    assert server.http.get(game.path).status_code == 404


@pytest.mark.parametrize(("box", "typed"), [("threes", "7"), ("chance", "35"), ("chance", "2")])
def test_typed_points_that_a_box_cannot_hold_enter_nothing(server, visit, box, typed):
    game = server.game("Ann")
    screen = visit(game.url, LAPTOP)
    screen.cell(0, box).click()
    screen.page.keyboard.type(f"{typed}\n")
    expect(screen.dialog.get_by_role("alert")).to_contain_text(f"cannot hold {typed}.")
    screen.page.keyboard.type("6\n")
    screen.expect_filled(0, box, 6)


def test_a_double_tap_on_a_box_chooses_nothing_in_its_dialog(server, visit):
    game = server.game("Ann")
    screen = visit(game.url)
    spot = screen.cell(0, "chance").bounding_box()
    screen.page.clock.install()
    screen.page.clock.pause_at(time.time() + 60)
    for _ in range(2):
        screen.page.touchscreen.tap(spot["x"] + 20, spot["y"] + 15)
        screen.page.clock.run_for(450)
    expect(screen.in_dialog("Scratch (0)")).to_be_visible()
    assert game.view["version"] == 0
