"""Straight into a game, its pace and its pulse."""

import re

import pytest
from playwright.sync_api import expect

from fivedice import Cup
from tests.support.chromium import SMALL_PHONE

BOT = {"name": "Casual bot", "bot": "casual"}
COUNT_SOUNDS = """{
    window.sounds = window.buzzes = 0;
    const start = AudioScheduledSourceNode.prototype.start;
    OscillatorNode.prototype.start = function (when) { sounds += 1; start.call(this, when); };
    navigator.vibrate = () => { buzzes += 1; };
}"""

pytestmark = pytest.mark.usefixtures("solver")


def seed_for(is_wanted):
    return next(seed for seed in range(10**5) if is_wanted(sorted(Cup(seed).throw(0, 1, 1))))


def play_well(game):
    """With the coach's moves, against a bot that is skipped."""
    while not (view := game.view)["finished"]:
        if view["players"][view["turn"]["seat"]]["bot"]:
            game.http.post(f"{game.path}/skip")
        elif not view["turn"]["dice"]:
            game.move("roll")
        elif (best := game.hint(view["turn"]["seat"]).json()["hint"]["options"][0])["box"]:
            game.move("score", box=best["box"])
        else:
            game.move("roll", hold=best["hold"])
    return view


def test_a_first_visitor_rolls_in_two_taps_is_named_later_and_climbs(own_server, visit):
    screen = visit(own_server.url, SMALL_PHONE)
    page = screen.page
    screen.button("Play a bot").click()
    expect(screen.headline).to_have_text("Your turn")
    game = own_server.game_at(page.url)
    game.use_seed(3)
    screen.roll()
    assert play_well(game)["winners"] == [0]
    expect(page.locator("#takeaways")).to_contain_text("No mistake cost as much as 2 points.")
    screen.check_accessibility()
    screen.button("Keep this under your name").click()
    screen.dialog.get_by_label("Your name").fill("Ann")
    with page.expect_navigation():
        screen.in_dialog("Save").click()
    expect(page.locator("#result-title")).to_contain_text("Ann wins")
    screen.button("Next: Casual bot").click()
    expect(page.locator("#rival")).to_contain_text("Casual bot")
    assert "renamed_players" not in own_server.http.get("/api/v1/export").json()
    page.goto(own_server.url)
    screen.button("Play a bot").click()
    expect(screen.dialog.locator(".rung", has_text="Beginner")).to_contain_text("Won 1, lost 0")
    expect(screen.dialog.locator(":focus")).to_contain_text("Casual bot")
    screen.check_accessibility()


def test_a_bot_does_not_start_alone_without_a_word(own_server, visit):
    screen = visit(f"{own_server.url}/new")
    screen.button("Add a bot").click()
    screen.dialog.get_by_role("button", name="Casual bot").click()
    screen.button("Start game").click()
    expect(screen.dialog).to_contain_text("Only bots are playing")
    assert own_server.sql("SELECT id FROM games") == []
    screen.in_dialog("Just watch").click()
    expect(screen.headline).to_contain_text("Casual bot")


def test_the_own_card_stays_while_the_bot_plays_and_is_read_as_one_sentence(server, visit):
    game = server.game("Ann", BOT, dice="virtual", seed=seed_for(lambda d: d == [2, 2, 3, 4, 5]))
    screen = visit(game.url, SMALL_PHONE)
    page = screen.page
    screen.roll()
    expect(page.locator("#announcer")).to_contain_text(
        "Small Straight! That makes 30 in Small Straight, 16 in Chance, 5 in Fives."
    )
    screen.cell(0, "small_straight").click()
    expect(screen.headline).to_contain_text("Casual bot")
    expect(screen.cell(0, "chance")).to_be_visible()
    expect(page.locator("#announcer")).to_have_text(
        re.compile(r"Casual bot wrote \d+ in [\w ]+, and has \d+ to Ann’s 30\. Ann’s turn\.")
    )
    (entry,) = game.view["players"][1]["entries"]
    expect(screen.cell(0, entry["box"]).locator(".rival-points")).to_have_text(str(entry["points"]))
    screen.fits(page.locator('.cell[data-seat="0"], #roll, #rival'))
    with page.expect_request("**/pace") as asked:
        screen.menu("Watch the bots slowly")
    with page.expect_request("**/pace") as again:
        page.reload()
    assert asked.value.post_data_json == again.value.post_data_json == {"slow": True}


def test_a_yahtzee_is_an_event_unless_the_sound_is_off_and_motion_reduced(server, visit):
    seed = seed_for(lambda dice: len(set(dice)) == 1)
    screen = visit("about:blank", reduced_motion="no-preference")
    page = screen.page
    page.add_init_script(COUNT_SOUNDS)
    page.goto(server.game("Ann", dice="virtual", seed=seed).url)
    screen.roll()
    expect(page.locator(".banner")).to_have_text("Yahtzee!")
    expect(page.locator(".shower")).to_be_attached()
    assert page.evaluate("sounds > 0 && buzzes > 0")
    screen.button("Turn the sound off").click()
    page.emulate_media(reduced_motion="reduce")
    page.goto(server.game("Ann", dice="virtual", seed=seed).url)
    screen.roll()
    expect(page.locator(".banner")).to_be_visible()
    assert (page.evaluate("sounds + buzzes"), page.locator(".shower").count()) == (0, 0)


def test_a_real_table_is_silent(server, visit):
    screen = visit("about:blank", reduced_motion="no-preference")
    screen.page.add_init_script(COUNT_SOUNDS)
    screen.page.goto(server.game("Ann", "Bo").url)
    screen.enter(0, "yahtzee", 50)
    expect(screen.page.locator(".shower")).to_be_attached()
    assert screen.page.evaluate("sounds + buzzes") == 0


def test_a_bots_win_gets_no_confetti(server, visit):
    game = server.game("Ann", BOT, dice="virtual", seed=1)
    for _ in range(12):
        game.move("score", box=next(iter(game.move("roll")["turn"]["choices"])))
        while not game.http.post(f"{game.path}/skip").is_success:
            pass
    screen = visit(game.url, reduced_motion="no-preference")
    screen.roll()
    screen.cell(0, "chance").click()
    expect(screen.page.locator("#result-title")).to_have_text("Casual bot wins!")
    screen.page.get_by_role("link", name="See why").wait_for()
    assert screen.page.locator(".shower").count() == 0
    screen.page.get_by_role("link", name="See why").click()
    expect(screen.page.locator("details:target")).to_have_attribute("open", "")
    expect(screen.page.locator("details:target")).to_contain_text("Lesson")


def test_a_close_result_says_so(server):
    (game := server.game("Ann", "Bo")).enter(0, "ones", 1)
    assert game.play_out()["result"] == "Ann wins by one point!"


def test_practice_comes_in_sets_of_five(server, visit):
    screen = visit(f"{server.url}/practice", hurry=True)
    for label in [*["Next puzzle"] * 4, "Finish"]:
        screen.page.locator(".puzzle-answer button, #puzzle button[data-box]").first.click()
        screen.button(label).click()
        expect(screen.button(label)).to_have_count(0)
    expect(screen.page.locator(".end-of-set h2")).to_have_text(re.compile(r"\d of 5 right"))
    screen.check_accessibility()
    screen.button("Five more").click()
    expect(screen.page.locator("#set [data-right]")).to_have_count(0)
