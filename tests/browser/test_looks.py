"""Fit, keyboard, screen reader and axe."""

import pytest
from playwright.sync_api import expect

from tests.support.cases import ORDINARY_CARD, seed_opening_with
from tests.support.chromium import LAPTOP, PHONE, SMALL_PHONE

TEN = ["W" * 40, "Grandma Josephine", *["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "李小龙"]]


@pytest.mark.parametrize("device", [PHONE, SMALL_PHONE], ids=["390", "360"])
@pytest.mark.parametrize("players", [1, 10])
def test_dice_roll_and_all_boxes_fit_on_a_phone(server, visit, device, players):
    screen = visit(server.game(*TEN[:players], dice="virtual").url, device)
    screen.roll()
    boxes = screen.page.locator(".cell:visible")
    expect(boxes).to_have_count(13)
    for part in (boxes, screen.dice, screen.roll_button, screen.sum(0, "pace")):
        screen.fits(part)


def test_ten_players_are_usable_at_360_px(server, visit):
    screen = visit(server.game(*TEN).url, SMALL_PHONE)
    screen.fits(screen.page.locator(".player"))
    screen.button("李小龙 0 points").tap()
    screen.enter(9, "chance", 22)
    screen.button("Show all cards").tap()
    screen.enter(8, "sixes", 18)
    screen.check_accessibility()


def test_a_laptop_shows_all_ten_cards_side_by_side(server, visit):
    screen = visit(server.game(*TEN, dice="virtual").url, LAPTOP)
    screen.fits(screen.page.locator('.cell[data-box="chance"], .column-head, [data-sum="total"]'))
    screen.fits(screen.roll_button)


def test_a_virtual_turn_by_keyboard_is_announced(server, visit):
    game = server.game("Ann", "Bo", dice="virtual", seed=seed_opening_with((2, 3, 3, 4, 4)))
    screen = visit(game.url, LAPTOP)
    keys, said = screen.page.keyboard, screen.page.locator("#announcer")
    keys.press("r")
    makes = "That makes 16 in Chance, 8 in Fours, 6 in Threes."
    expect(said).to_have_text(f"Ann rolled 2, 3, 3, 4, 4. {makes} 2 rolls left.")
    screen.wait_for_dice()
    keys.type("45")
    expect(said).to_have_text("Keeping 4, 4.")
    for key in ("ArrowDown", "ArrowDown", "Tab", "Enter"):
        keys.press(key)
    expect(said).to_have_text("Ann scored 6 in Threes. Total 6. Bo’s turn.")
    keys.press("u")
    expect(said).to_contain_text("Ann’s entry was taken back.")


@pytest.mark.parametrize("device", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_real_turns_by_keyboard(server, visit, device):
    screen = visit(server.game("Ann", "Bo").url, device)
    keys = screen.page.keyboard
    for key in ("ArrowDown", "ArrowUp", "Enter", "2", "3", "Enter"):
        keys.press(key)
    screen.expect_filled(0, "chance", 23)
    expect(screen.cell(1, "chance")).to_be_focused()
    for key in ("6", "1", "Backspace", "6", "6", "5", "4"):
        keys.press(key)
    expect(screen.cell(1, "chance")).to_have_text("27")
    keys.press("Enter")
    screen.expect_filled(1, "chance", 27)


@pytest.mark.parametrize(
    ("device", "scheme"),
    [(PHONE, "dark"), (LAPTOP, "light")],
    ids=["phone-dark", "laptop-light"],
)
@pytest.mark.usefixtures("solver")
def test_no_screen_has_a_serious_axe_finding(own_server, visit, device, scheme):
    real, ended = own_server.game("Ann", "Bo"), own_server.game("Cy")
    virtual = own_server.game("Ann", "Bo", dice="virtual")
    real.enter(0, "yahtzee", 0)
    real.enter(1, "ones", "11245")
    real.move("correct", seat=0, box="yahtzee", points=50)
    for box, points in ORDINARY_CARD.items():
        ended.enter(0, box, points)

    screen = visit(own_server.url, device, color_scheme=scheme)
    page = screen.page
    steps = [
        [],
        [lambda: page.goto(f"{own_server.url}/games/missing")],
        [
            lambda: page.goto(f"{own_server.url}/new"),
            screen.button("Ann").click,
            screen.button("Add").click,
            page.locator("summary", has_text="Official rules").click,
        ],
        [lambda: page.goto(virtual.url), screen.roll, screen.dice.first.click],
        [screen.button("Hint").click, page.locator(".costs").wait_for],
        [
            lambda: page.goto(f"{own_server.url}/advisor?dice=22345"),
            screen.button("Share this position").wait_for,
        ],
        [lambda: page.goto(f"{own_server.url}/new"), screen.button("Add a bot").click],
        [lambda: page.goto(ended.url)],
        [lambda: page.goto(real.url)],
        [screen.cell(0, "fours").click],
        [screen.in_dialog("Close").click, screen.button("Tap in the dice").click],
        [screen.in_dialog("Close").click, screen.cell(0, "yahtzee").click],
        [screen.in_dialog("Correct…").click],
        [screen.in_dialog("Close").click, screen.menu],
        [screen.in_dialog("Delete the game").click],
    ]
    screen.check_each(*steps)
