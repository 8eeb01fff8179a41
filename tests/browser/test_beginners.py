"""The beginner's card, a beginner's hint, and the guided game on a guest's phone."""

import pytest
from playwright.sync_api import expect

from tests.support.cases import seed_opening_with
from tests.support.chromium import PHONE, SHORT_PHONE, SMALL_PHONE
from tests.support.network import invitation

pytestmark = pytest.mark.usefixtures("solver")


def guided(screen):
    screen.button("Help").click()
    screen.in_dialog("Guide me through the game").click()
    return screen


@pytest.mark.parametrize("device", [PHONE, SHORT_PHONE, SMALL_PHONE], ids=["844", "664", "360"])
def test_every_task_is_in_sight_in_large_type_beside_a_tip(server, visit, device):
    screen = guided(visit(server.game("Ann", "Bo", dice="virtual").url, device))
    page = screen.page
    expect(page.locator(".box .label").last).to_have_text("Chance Add all diceAim 20+")
    screen.roll()
    for part in (page.locator(".box"), page.locator("#tip"), screen.dice, screen.roll_button):
        screen.fits(part)
    sizes = page.locator(".box .label-name, .aim").evaluate_all(
        "all => all.map((words) => parseFloat(getComputedStyle(words).fontSize))"
    )
    assert (len(sizes), min(sizes)) == (26, 16)


def test_a_task_opens_to_its_example_and_can_be_scored_from_there(server, visit):
    game = server.game("Ann", dice="virtual", seed=seed_opening_with((2, 3, 3, 4, 5)))
    screen = guided(visit(game.url))
    screen.roll()
    screen.page.locator(".box .label", has_text="Small Straight").tap()
    expect(screen.dialog).to_contain_text("Four faces in a row. 30 points.")
    expect(screen.dialog.get_by_role("img", name="Dice: 2, 3, 4, 5, 5")).to_be_visible()
    screen.in_dialog("Score 30").click()
    screen.expect_filled(0, "small_straight", 30)


def test_a_bonus_appears_on_the_beginners_card_once_it_is_earned(server, visit):
    game = server.game("Ann")
    screen = guided(visit(game.url))
    expect(screen.sum(0, "pace")).to_have_text("0 on pace")
    for box, points in [("sixes", 24), ("fives", 20), ("fours", 16), ("threes", 9)]:
        game.enter(0, box, points)
    expect(screen.sum(0, "pace")).to_have_text("69 +35")


def test_a_beginners_hint_is_one_sentence_with_the_figures_a_tap_away(server, visit):
    game = server.game("Ann", dice="virtual", seed=seed_opening_with((2, 3, 3, 4, 5)))
    screen = guided(visit(game.url, SHORT_PHONE))
    screen.roll()
    screen.button("Hint").click()
    sentences = screen.page.locator("#advice").locator("p, li")
    expect(sentences).to_have_text(["Keep 2 3 4 5, and try for Large Straight."])
    screen.button("Why?").click()
    expect(screen.dialog).to_contain_text("The chance of Large Straight is 56")
    expect(screen.dialog.get_by_role("listitem")).to_have_count(3)
    screen.check_accessibility()


def test_a_guest_is_offered_the_guided_game_until_they_answer_or_play(lan_server, visit):
    game = lan_server.game("Ann", "Bo", "Cy")
    ann, bo, cy = (visit(invitation(lan_server, game)["link"]) for _ in range(3))
    for guest, name in [(ann, "Ann"), (bo, "Bo"), (cy, "Cy")]:
        guest.in_dialog(f"I am {name}").click()
        expect(guest.notices).to_contain_text("New to the game?")
    ann.button("Guide me").click()
    expect(ann.page.locator("#tip")).to_contain_text("Roll your five dice")
    expect(ann.page.locator('[data-aim="chance"]')).to_have_text("Aim 20+")
    bo.enter(1, "ones", 3)
    cy.button("Dismiss").click()
    for guest in (ann, bo, cy):
        expect(guest.notices).to_be_empty()
        guest.page.reload()
        expect(guest.page.locator("#round")).to_contain_text("You are")
        expect(guest.notices).to_be_empty()
    expect(cy.page.locator("#table")).to_have_attribute("data-beginner", "false")
