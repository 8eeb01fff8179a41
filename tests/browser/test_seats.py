"""Seats and keys change hands in the open, also when an answer is lost."""

import pytest
from playwright.sync_api import expect

from tests.support.chromium import LAPTOP, PHONE
from tests.support.network import address, invitation, lose_the_answer, owner


@pytest.fixture
def game(lan_server):
    return lan_server.game("Ann", "Bo", "Cat", dice="virtual")


@pytest.fixture
def creator(lan_server, game, visit):
    screen = owner(visit, lan_server, PHONE)
    screen.page.goto(f"{address(lan_server)}/games/{game.id}")
    screen.in_dialog("Run the game from here").click()
    expect(screen.roll_button).to_be_visible()
    return screen


@pytest.fixture
def guest(lan_server, game, visit):
    def sit(name=None):
        screen = visit(invitation(lan_server, game)["link"])
        if name:
            screen.in_dialog(f"I am {name}").click()
            expect(screen.page.locator("#round")).to_contain_text(f"You are {name}")
        return screen

    return sit


def handover_link(creator, name):
    creator.button("Invite phones, and seats").click()
    creator.in_dialog(f"Hand over: {name}").click()
    expect(creator.dialog).to_contain_text(f"{name}’s new phone")
    return creator.dialog.get_by_label("Link", exact=True).input_value()


def test_a_seat_taken_in_mid_turn_is_announced_and_can_be_taken_back(game, guest, creator):
    game.move("roll")
    bo = guest("Bo")
    newcomer = guest("Ann")
    expect(bo.page.locator("#toast")).to_have_text("A phone has taken Ann’s seat.")
    creator.page.reload()
    expect(creator.notices).to_contain_text("A phone has taken Ann’s seat.")
    creator.check_accessibility()
    creator.button("Take back Ann’s seat").click()
    expect(creator.roll_button).to_be_visible()
    newcomer.button("Take a seat").click()
    expect(newcomer.dialog).to_contain_text("seat was taken back")
    expect(newcomer.in_dialog("I am Ann")).to_have_count(0)


def test_the_creator_removes_a_phone_and_renews_the_invitation(guest, creator):
    bo = guest("Bo")
    links = set()
    for choices in (["Remove: Bo’s phone", "Remove"], ["Renew the invitation"], []):
        if not creator.dialog.is_visible():
            creator.button("Invite phones, and seats").click()
        links.add(creator.dialog.get_by_label("Link", exact=True).input_value())
        creator.in_dialog("Remove a phone, or renew the code…").click()
        expect(creator.dialog).to_contain_text("This device")
        creator.check_accessibility()
        for choice in choices:
            creator.in_dialog(choice).click()
        expect(bo.page.locator("main")).to_contain_text("This device was removed")
    assert len(links) == 3


def test_a_handover_is_announced_only_when_its_link_is_used(guest, creator):
    guest("Cat")
    link = handover_link(creator, "Cat")
    with creator.page.expect_response("**/handovers"):
        bo = guest("Bo")
    expect(creator.dialog).to_contain_text("Cat’s new phone")
    bo.page.goto(link)
    expect(bo.dialog).to_contain_text("This phone plays for Bo.")
    expect(creator.dialog).to_contain_text("Cat’s new phone")
    bo.in_dialog("Change seats").click()
    expect(bo.page.locator("#round")).to_contain_text("You are Cat")
    expect(creator.dialog).to_contain_text("Cat is on the new phone")


@pytest.mark.parametrize("retry", ["button", "reload"])
def test_a_handover_whose_answer_is_lost_can_be_tried_again(lan_server, visit, creator, retry):
    link = handover_link(creator, "Bo")
    new = visit(f"{address(lan_server)}/practice")
    new.page.route("**/join", lose_the_answer, times=1)
    new.page.goto(link)
    expect(new.dialog).to_contain_text("That link did not work")
    new.in_dialog("Try again").click() if retry == "button" else new.page.reload()
    expect(new.page.locator("#round")).to_contain_text("You are Bo")


def test_someone_whose_seat_is_in_another_browser_is_told_the_way_back(guest):
    guest("Bo")
    again = guest()
    again.in_dialog("My seat is already taken").click()
    expect(again.dialog).to_contain_text("Hand over")


@pytest.mark.parametrize("retry", ["button", "reload"])
def test_a_lost_answer_to_a_new_key_locks_out_only_the_others(own_lan_server, visit, retry):
    server = own_lan_server
    game = server.game("Ann")
    house, family = owner(visit, server), owner(visit, server)
    family.page.goto(f"{address(server)}/games/{game.id}")
    house.page.goto(f"{address(server)}/house")
    house.button("Show the key").click()
    house.page.locator(".qr").wait_for()
    house.page.route("**/api/v1/house", lose_the_answer, times=1)
    house.button("Replace the key").click()
    house.in_dialog("Replace").click()
    expect(house.page.locator("#house-link")).to_contain_text("may or may not")
    if retry == "button":
        house.button("Try again").click()
        expect(house.page.locator("#house-news")).to_contain_text("has been replaced")
    else:
        house.page.reload()
        house.button("Show the key").click()
    ((key,),) = server.sql("SELECT value FROM settings WHERE name = 'house_key'")
    assert house.page.get_by_label("Link", exact=True).input_value().endswith(key)
    assert key != server.key
    expect(family.page.locator("main")).to_contain_text("The house key has changed")


def test_a_guest_is_told_how_the_rematch_comes(game, guest):
    bo = guest("Bo")
    game.move("abandon")
    expect(bo.page.get_by_text("If a rematch is started")).to_be_visible()
    rematch = game.http.post(f"{game.path}/rematch").json()["id"]
    bo.page.wait_for_url(f"**/games/{rematch}")
    bo.page.goto(f"{address(game.server)}/games/{game.id}")
    expect(bo.button("Go to the rematch")).to_be_visible()
    expect(bo.page.get_by_text("If a rematch is started")).to_be_hidden()


def test_a_sleeping_phone_sees_the_result_before_the_rematch(game, guest):
    bo = guest("Bo")
    bo.set_hidden(True)
    for _ in range(2):
        game.move("abandon")
        game = game.server.game_at(game.http.post(f"{game.path}/rematch").json()["id"])
    bo.set_hidden(False)
    expect(bo.page.locator("#result-title")).to_have_text("Game abandoned")
    bo.button("Go to the rematch").click()
    bo.page.wait_for_url(f"**/games/{game.id}")


@pytest.mark.usefixtures("odds")
def test_the_rematch_is_reached_from_each_review_tab_a_late_tv_and_the_first_link(game, guest):
    bo = guest("Bo")
    game.play_out()
    rematch = game.http.post(f"{game.path}/rematch").json()["id"]
    site = address(game.server)
    bo.page.wait_for_url(f"**/games/{rematch}")
    bo.page.goto(f"{site}/games/{game.id}/review?seat=2")
    bo.page.get_by_role("link", name="A rematch has started").click()
    bo.page.wait_for_url(f"**/games/{rematch}")

    late = guest("Cat")
    assert late.page.url.endswith(rematch)
    late.page.set_viewport_size(LAPTOP["viewport"])
    late.page.clock.install()
    late.page.goto(f"{site}/games/{game.id}/tv")
    expect(late.button("Go to the rematch")).to_be_visible()
    late.page.clock.run_for(10_000)
    late.page.wait_for_url(f"**/games/{rematch}/tv")
