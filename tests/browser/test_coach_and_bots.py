import os
import re

import pytest
from playwright.sync_api import expect

from fivedice.solver.table_file import TABLE_FILE
from tests.support.cases import seed_opening_with
from tests.support.chromium import LAPTOP
from tests.support.server import RemoteGame, Server

pytestmark = pytest.mark.usefixtures("odds")


@pytest.fixture(scope="module")
def seed():
    return seed_opening_with((2, 4, 2, 5, 2))


def follow_hints_for_a_turn(screen):
    screen.roll()
    while True:
        screen.page.keyboard.press("h")
        expect(screen.page.locator("#advice b")).to_be_visible()
        box = screen.page.locator(".cell[data-advised]")
        if box.count():
            return box.click()
        screen.roll()


def test_a_whole_game_against_a_bot_using_hints(server, visit):
    screen = visit(f"{server.url}/new", hurry=True)
    page = screen.page
    page.get_by_label("Player’s name").fill("Hattie")
    screen.button("Add a bot").click()
    screen.dialog.get_by_text("Perfect bot").click()
    page.get_by_label("Virtual dice").check()
    page.get_by_text("Coach", exact=False).first.click()
    page.get_by_role("radio", name="On request").check()
    screen.button("Start game").click()
    expect(screen.headline).to_have_text("Hattie’s turn")
    game = RemoteGame(server, page.url.rpartition("/")[2])
    game.use_seed(1)

    follow_hints_for_a_turn(screen)
    expect(page.locator("#rival .face")).to_have_count(5)
    for round_ in range(2, 14):
        expect(page.locator("#round")).to_have_text(f"Round {round_} of 13 · Hints used")
        follow_hints_for_a_turn(screen)

    expect(page.locator("#ranking")).to_contain_text(re.compile(r"Hattie\d+ hints"))
    assert game.view["finished"]
    page.goto(server.url)
    expect(page.locator(f'[data-game="{game.id}"]')).to_contain_text("Hints used")


def test_the_first_hint_after_a_reload_shows(server, visit, seed):
    game = server.game("Ann", dice="virtual", seed=seed)
    game.move("roll")
    screen = visit(game.url)
    screen.button("Hint").click()
    expect(screen.page.locator("#advice b")).to_have_text("Keep 2 2 2")


def test_a_hint_marks_and_keeps_the_dice_and_fits_the_phone(server, visit, seed):
    screen = visit(server.game("Ann", "Bo", dice="virtual", seed=seed).url)
    screen.roll()
    screen.dice.nth(1).tap()
    screen.button("Hint").tap()
    expect(screen.page.locator("#advice li")).to_have_count(3)
    expect(screen.page.locator("#announcer")).to_contain_text("Keep 2 2 2: You have 6 in Twos")
    marked = [die.get_attribute("data-advised") is not None for die in screen.dice.all()]
    assert marked == [True, False, True, False, True]
    assert [die.get_attribute("aria-pressed") == "true" for die in screen.dice.all()] == marked
    for part in (screen.page.locator(".cell:visible"), screen.dice, screen.roll_button):
        screen.fits(part)
    screen.roll()
    expect(screen.page.locator("#advice")).to_be_hidden()


def test_a_hint_with_real_dice_marks_the_box(server, visit):
    screen = visit(server.game("Ann").url)
    screen.tap_in("22225")
    screen.button("Hint").click()
    screen.in_dialog("The second: one roll left").click()
    expect(screen.page.locator("#advice")).to_contain_text("Keep 2 2 2 2")
    screen.button("Next roll").click()
    screen.in_dialog("6").click()
    expect(screen.page.locator("#advice")).to_be_hidden()
    screen.button("Hint").click()
    expect(screen.cell(0, "twos")).to_have_attribute("data-advised", "true")


def test_a_bots_card_can_be_looked_at_before_its_turn(server, visit):
    screen = visit(server.game("Ann", {"name": "Bo", "bot": "casual"}).url)
    screen.button("Bo 0 points").click()
    expect(screen.page.locator("#prompt")).to_have_text("It is Ann’s turn.")
    screen.button("Back to Ann").click()
    screen.enter(0, "ones", 3)


def test_play_goes_on_while_a_hint_waits_for_the_solver(server, visit):
    waiting = {"error": {"code": "solver_not_ready", "message": "Warming up."}}
    screen = visit(server.game("Ann", dice="virtual", coach="tutor").url)
    screen.page.route("**/hints", lambda route: route.fulfill(status=503, json=waiting))
    screen.roll()
    screen.button("Hint").click()
    expect(screen.page.locator("#advice")).to_have_text("Warming up.")
    screen.cell(0, "chance").click()
    expect(screen.cell(0, "chance")).to_have_attribute("data-state", "filled")
    screen.page.unroute_all(behavior="ignoreErrors")


def test_the_tutor_lets_the_player_rethink_or_go_ahead(server, visit, seed):
    game = server.game("Ann", dice="virtual", coach="tutor", seed=seed)
    screen = visit(game.url)
    screen.roll()
    screen.roll_button.click()
    expect(screen.dialog).to_contain_text("“Roll all five” gives away")
    screen.in_dialog("Think again").click()
    assert game.view["turn"]["rolls_left"] == 2
    screen.cell(0, "yahtzee").click()
    screen.in_dialog("Play it anyway").click()
    screen.expect_filled(0, "yahtzee", 0)


def test_with_the_coach_off_there_is_no_hint_button(server, visit):
    screen = visit(server.game("Ann", dice="virtual", coach="off").url)
    screen.roll()
    expect(screen.button("Hint")).to_be_hidden()


def test_the_first_hint_says_what_it_waits_for(tmp_path, solver, monkeypatch, visit):
    # A named pipe in the table's place holds the load up until the test lets it go on.
    table = TABLE_FILE.path(solver.rules)
    monkeypatch.setenv("FIVEDICE_CACHE", str(tmp_path))
    os.mkfifo(TABLE_FILE.path(solver.rules))
    with Server(tmp_path) as server:
        screen = visit(server.game("Ann", dice="virtual").url)
        screen.roll()
        screen.button("Hint").click()
        expect(screen.page.locator("#advice")).to_contain_text("warming up")
        TABLE_FILE.path(solver.rules).write_bytes(table.read_bytes())
        expect(screen.page.locator("#advice li")).to_have_count(3, timeout=90_000)


def test_the_advisor_takes_any_position_and_its_link_carries_it(server, visit):
    screen = visit(server.url, LAPTOP)
    page = screen.page
    page.get_by_role("link", name="Advisor").click()
    expect(page.locator("#answer")).to_contain_text("Tap in five dice")
    page.keyboard.type("44441")
    expect(screen.button("Yahtzee bonus: open")).to_have_count(0)
    for box, points in [("Yahtzee", "50"), ("Sixes", "30"), ("Yahtzee bonus", "100")]:
        screen.button(f"{box}: open").click()
        screen.in_dialog(points).click()
    page.get_by_label("Second roll").check()
    reason = re.compile(r"Keep 4 4 4 4: .* another Yahtzee .* 17\s%")
    expect(page.locator("#answer")).to_contain_text(reason)
    screen.button("Share this position").click()

    friend = visit(screen.dialog.get_by_label("Link").input_value()).page
    expect(friend.locator("#answer")).to_contain_text(reason)
    expect(friend.get_by_label("Sixes: 30")).to_be_visible()
    friend.goto(f"{server.url}/advisor?dice=12345&card=fours=13,sixes=18")
    expect(friend.locator("#problem")).to_contain_text("Fours cannot hold 13")
    expect(friend.get_by_label("Sixes: 18")).to_be_visible()
