"""Several devices at one table, on an origin that is not a secure context."""

import hashlib
import signal
from functools import partial

import pytest
from playwright.sync_api import expect

from fivedice.web.static_files import STATIC
from tests.support.chromium import LAPTOP, PHONE
from tests.support.network import address, invitation, lose_the_answer, owner


def take_turn(screen):
    expect(screen.headline).to_have_text("Your turn")
    screen.roll()
    offers = screen.offers()
    box = max(offers, key=offers.get)
    cell = screen.page.locator(f'[data-viewed="true"] > .cell[data-box="{box}"]')
    seat = cell.get_attribute("data-seat")
    cell.press("Enter")
    screen.expect_filled(seat, box, offers[box])


def test_three_devices_play_through_a_dropped_connection_and_a_restart(own_lan_server, visit):
    server, visit = own_lan_server, partial(visit, hurry=True)
    ann = owner(visit, server)
    assert not ann.page.evaluate("isSecureContext")
    ann.page.get_by_role("link", name="New game").click()
    ann.page.get_by_label("Player’s name").press_sequentially("Ann\nBo\nCy\n")
    ann.page.get_by_text("Virtual dice").click()
    ann.button("Start game").click()
    ann.button("Invite phones, and seats").click()
    bo = visit(ann.dialog.get_by_label("Link", exact=True).input_value())
    bo.in_dialog("I am Bo").click()
    cy = visit(address(server))
    cy.page.get_by_label("Join a game").fill(ann.dialog.locator(".short-code").text_content())
    cy.button("Join").click()
    cy.in_dialog("I am Cy").click()
    expect(ann.dialog.get_by_text("On their own phone")).to_have_count(2)
    ann.in_dialog("Close").click()
    table = {"Ann": ann, "Bo": bo, "Cy": cy}
    for screen in table.values():
        assert "#" not in screen.page.url
        assert screen.page.evaluate("document.cookie") == ""

    for round_ in range(1, 14):
        if round_ == 3:
            cy.page.context.set_offline(True)
            expect(cy.page.locator("#offline")).to_have_text("Reconnecting…")
        if round_ == 5:
            bo.page.route("**/moves", lose_the_answer, times=1)
        if round_ == 7:
            server.stop(signal.SIGKILL)
            expect(bo.page.locator("#offline")).to_have_text("Reconnecting…")
            server.start()
        if round_ == 9:
            bo.page.reload()
        take_turn(ann)
        take_turn(bo)
        cy.page.context.set_offline(False)
        take_turn(cy)

    ((game_id,),) = server.sql("SELECT id FROM games")
    view = server.http.get(f"/api/v1/games/{game_id}").json()
    assert view["version"] == 3 * 13 * 2
    totals = sorted((str(player["total"]) for player in view["players"]), key=int, reverse=True)
    for screen in table.values():
        expect(screen.page.locator("#ranking b")).to_have_text(totals)
    bo.menu("Check the dice")
    expect(bo.dialog).to_contain_text("The dice check out")
    expect(bo.dialog).to_contain_text("that this device noted before the first roll")

    ann.button("Rematch").click()
    bo.in_dialog("Close").click()
    take_turn(bo)
    take_turn(cy)
    expect(ann.headline).to_have_text("Your turn")


def test_a_seat_moves_to_a_new_phone_and_the_old_one_watches(lan_server, visit):
    game = lan_server.game("Ann", "Bo")
    old = visit(invitation(lan_server, game)["link"])
    old.in_dialog("I am Bo").click()
    old.enter(1, "ones", 3)
    game.enter(0, "ones", 2)
    house = owner(visit, lan_server, PHONE)
    house.page.goto(f"{address(lan_server)}/games/{game.id}")
    house.in_dialog("Run the game from here").click()
    house.button("Invite phones, and seats").click()
    house.in_dialog("Hand over: Bo").click()
    expect(house.dialog).to_contain_text("Bo’s new phone")
    new = visit(house.dialog.get_by_label("Link", exact=True).input_value())
    new.enter(1, "twos", 6)
    expect(old.button("Take a seat")).to_be_visible()
    expect(house.dialog).to_contain_text("Bo is on the new phone")
    game.http.delete(game.path)
    expect(old.dialog).to_contain_text("This game was deleted")


@pytest.mark.usefixtures("odds")
def test_a_guest_who_reads_the_review_is_called_to_the_rematch(lan_server, visit):
    game = lan_server.game("Ann", "Bo", dice="virtual")
    bo = visit(invitation(lan_server, game)["link"])
    bo.in_dialog("I am Bo").click()
    expect(bo.dialog).to_be_hidden()
    game.play_out()
    bo.page.get_by_role("link", name="Review").click()
    bo.page.get_by_role("link", name="Print").scroll_into_view_if_needed()
    call = bo.page.get_by_role("link", name="A rematch has started")
    expect(call).to_be_hidden()
    game.http.post(f"{game.path}/rematch")
    expect(call).to_be_in_viewport()
    call.click()
    expect(bo.page.locator("#round")).to_contain_text("You are Bo")


def test_a_silent_server_is_noticed_and_an_unanswered_move_is_not_lost(own_server, visit):
    game = own_server.game("Ann")
    screen = visit(game.url)
    page = screen.page
    page.clock.install()
    screen.enter(0, "ones", 3)
    own_server.process.send_signal(signal.SIGSTOP)
    try:
        page.clock.run_for(16_000)
        expect(page.locator("#offline")).to_have_text("Reconnecting…")
    finally:
        own_server.process.send_signal(signal.SIGCONT)
    expect(page.locator("#offline")).to_be_empty()

    page.route("**/moves", lambda route: route.abort())
    screen.cell(0, "twos").click()
    screen.in_dialog("6").click()
    expect(page.locator("#saving")).to_have_text("1 move not saved yet")
    page.unroute("**/moves")
    screen.expect_filled(0, "twos", 6)


def test_the_page_notices_a_changed_die(server, visit):
    game = server.game("Ann", dice="virtual")
    game.move("roll")
    game.move("abandon")
    another = "json_set(fact, '$.dice[0]', json_extract(fact, '$.dice[0]') % 6 + 1)"
    server.sql(f"UPDATE facts SET fact = {another} WHERE game = ? AND version = 1", game.id)
    screen = visit(game.url)
    screen.menu("Check the dice")
    expect(screen.dialog).to_contain_text("Not from the seed: Ann’s roll 1 in round 1.")

    texts = ["", "é" * 28, *("x" * length for length in (55, 56, 63, 64, 119, 120))]
    digests = screen.page.evaluate(
        f"async (texts) => texts.map((await import('{STATIC}/js/table/result/sha256.js')).sha256)",
        texts,
    )
    assert [*map(bytes, digests)] == [hashlib.sha256(text.encode()).digest() for text in texts]


@pytest.mark.parametrize(
    ("device", "scheme"), [(PHONE, "light"), (LAPTOP, "dark")], ids=["phone", "laptop"]
)
def test_no_joining_screen_has_a_serious_axe_finding(lan_server, visit, device, scheme):
    game, site = lan_server.game("Ann", "Bo", dice="virtual"), address(lan_server)
    screen = visit(f"{site}/games/{game.id}", device, color_scheme=scheme)
    page = screen.page
    screen.check_each(
        [],
        [lambda: page.goto(invitation(lan_server, game)["link"]), screen.dialog.wait_for],
        [screen.in_dialog("I am Ann").click, screen.button("Invite phones, and seats").click],
        [lambda: game.move("roll"), lambda: page.goto(f"{site}/games/{game.id}/tv")],
        [lambda: page.goto(f"{site}/#key={lan_server.key}"), page.get_by_text("New game").wait_for],
        [lambda: page.goto(f"{site}/house"), screen.button("Show the key").click],
        [page.locator(".qr").wait_for],
    )
