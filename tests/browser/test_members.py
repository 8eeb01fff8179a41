"""Games that last days, and the members who start them."""

import pytest
from playwright.sync_api import expect

from tests.support.chromium import PHONE
from tests.support.network import address, drop, invitation, lose_the_answer, owner


def test_a_member_is_added_starts_a_game_and_is_removed(own_lan_server, visit):
    house = owner(visit, own_lan_server, PHONE)
    house.page.get_by_role("link", name="Members and the house key").click()
    house.page.get_by_label("New member’s name").fill("Di")
    house.page.route("**/members", lose_the_answer, times=1)
    house.button("Add").click()
    expect(house.page.locator("#members-problem")).not_to_be_empty()
    house.button("Add").click()
    di = visit(house.dialog.get_by_label("Link", exact=True).input_value())
    house.check_accessibility()
    house.in_dialog("Close").click()
    expect(house.page.locator("#members li")).to_have_count(1)

    expect(di.page.locator("main")).to_contain_text("Di, you are a member")
    di.page.get_by_role("link", name="New game").click()
    di.page.get_by_label("Player’s name").press_sequentially("Di\nEd\n")
    di.button("Start game").click()
    di.in_dialog("Close").click()
    di.enter(0, "ones", 3)

    house.button("Remove Di").click()
    house.in_dialog("Remove").click()
    expect(house.page.locator("#members li")).to_have_count(0)
    di.page.goto(address(own_lan_server))
    expect(di.page.locator("main")).to_contain_text("Want to start a game?")
    assert own_lan_server.sql("SELECT count(*) FROM games") == [(1,)]


def test_a_tab_in_the_background_says_when_it_is_ones_turn(lan_server, visit):
    game = lan_server.game("Ann", "Bo")
    bo = visit(invitation(lan_server, game)["link"])
    bo.in_dialog("I am Bo").click()
    expect(bo.dialog).to_be_hidden()
    bo.page.clock.install()
    bo.page.reload()
    expect(bo.headline).to_contain_text("Ann")
    assert "Your turn" not in bo.page.title()
    bo.set_hidden(True)
    game.enter(0, "ones", 3)
    bo.page.clock.fast_forward(31_000)
    expect(bo.page).to_have_title("Your turn · Ann, Bo · fivedice")

    bo.page.goto(address(lan_server))
    expect(bo.page.locator(".own-turn")).to_have_count(1)
    bo.check_accessibility()
    game.enter(1, "ones", 3)
    bo.page.clock.fast_forward(31_000)
    expect(bo.page).to_have_title("fivedice")
    expect(bo.page.locator("#in-play")).to_contain_text("Ann’s turn")


@pytest.mark.parametrize("who", ["member", "owner"])
def test_entries_made_while_the_key_is_replaced_wait_for_the_new_one(own_lan_server, visit, who):
    server = own_lan_server
    screen = visit(
        f"{address(server)}/#key={server.member('Di') if who == 'member' else server.key}"
    )
    screen.page.get_by_role("link", name="New game").click()
    screen.page.get_by_label("Player’s name").press_sequentially("Di\nEd\n")
    screen.button("Start game").click()
    screen.in_dialog("Close").click()
    screen.page.context.set_offline(True)
    entries = {(0, "ones"): 3, (1, "twos"): 6, (0, "threes"): 9}
    for (seat, box), points in entries.items():
        screen.choose(seat, box, points)
    server.replace_key()
    screen.page.context.set_offline(False)
    expect(screen.notices).to_contain_text("The house key has changed")
    expect(screen.notices).to_contain_text("2 more moves are kept")

    scanned = screen.page.context.new_page()
    scanned.goto(f"{address(server)}/#key={server.member('Di') if who == 'member' else server.key}")
    scanned.get_by_role("link", name="New game").wait_for()
    screen.set_hidden(False)
    expect(screen.notices).to_be_empty()
    game = server.game_at(screen.page.url)
    game.wait_for(lambda _: game.cards() == entries)
    screen.enter(1, "ones", 2)


def test_a_locked_out_device_says_that_its_moves_are_kept(own_lan_server, visit):
    server = own_lan_server
    key = server.member("Di")
    table = {"players": [{"name": "Di"}], "dice": "real"}
    game = server.game_at(server.client(key).post("/api/v1/games", json=table).json()["id"])
    laptop = visit(f"{address(server)}/#key={key}")
    laptop.page.get_by_role("link", name="Continue").click()
    laptop.page.route("**/moves", drop)
    laptop.choose(0, "ones", 3)
    server.replace_key()
    expect(laptop.page.locator("main")).to_contain_text("1 move is kept on this device")
    laptop.page.unroute("**/moves")
    laptop.page.goto(f"{address(server)}/games/{game.id}#key={server.member('Di')}")
    laptop.expect_filled(0, "ones", 3)


def test_the_table_is_told_when_nobody_runs_its_game(own_lan_server, visit):
    server = own_lan_server
    old = owner(visit, server, PHONE)
    game = server.game("Ann", "Bo")
    old.page.goto(f"{address(server)}/games/{game.id}")
    old.in_dialog("Run the game from here").click()
    old.enter(0, "ones", 3)
    server.replace_key()
    expect(old.notices).to_contain_text("no longer runs the game. The house key has changed.")
    old.check_accessibility()
    new = owner(visit, server, PHONE)
    new.page.goto(f"{address(server)}/games/{game.id}")
    new.in_dialog("Just watch").click()
    expect(new.notices).to_contain_text("no phone plays for Ann and Bo")
    new.button("Run it here").click()
    new.enter(1, "ones", 2)
    expect(new.notices).to_be_empty()
