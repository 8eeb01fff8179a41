"""Games that last days, and the members who start them."""

from playwright.sync_api import expect

from tests.support.chromium import PHONE
from tests.support.network import address, invitation, lose_the_answer, owner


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
