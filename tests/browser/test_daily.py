"""From the daily game, through its mistake, to solving that in Practice."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.support.network import drop
from tests.support.server import refusal


@pytest.mark.parametrize(("zone", "hours"), [("Pacific/Kiritimati", 14), ("Pacific/Niue", -11)])
def test_the_day_is_the_players_own(server, visit, zone, hours):
    server.game("Ann", "Bo")  # Or the only player here would be taken for this device's owner.
    screen = visit(f"{server.url}/daily", timezone_id=zone)
    screen.page.get_by_label("Your name").fill(zone)
    screen.page.keyboard.press("Enter")
    screen.roll()
    game = server.game_at(screen.page.url.partition("?")[0])
    assert game.view["daily"] == (datetime.now(UTC) + timedelta(hours=hours)).date().isoformat()


@pytest.mark.usefixtures("solver")
def test_a_daily_games_mistake_is_solved_in_practice(own_server, visit):
    screen = visit(own_server.url, hurry=True)
    page = screen.page
    page.get_by_role("link", name="Daily dice").click()
    screen.check_accessibility()
    page.get_by_label("Your name").fill("Ann")
    screen.button("Play").click()
    screen.roll()
    expect(screen.button("Hint")).to_be_hidden()
    game = own_server.game_at(page.url.partition("?")[0])

    page.goto(own_server.url)
    page.locator("#daily").click()
    screen.button("Continue").click()
    screen.wait_for_dice()
    total = game.play_out()["players"][0]["total"]
    result = page.locator("#daily-result")
    expect(result).to_contain_text("1 day in a row", timeout=60_000)
    expect(page.locator("#takeaways")).to_contain_text(f"{total} is a low score")
    screen.check_accessibility()
    screen.button("Share").click()
    assert "🟥" in screen.dialog.get_by_role("textbox").input_value()
    page.keyboard.press("Escape")

    result.get_by_role("link", name="Practice").click()
    expect(page.get_by_text("from a game of your own")).to_be_visible()
    at = own_server.http.get("/api/v1/practice?player=Ann").json()["position"]
    asked = {
        "card": at["card"],
        "dice": "".join(map(str, at["dice"])),
        "rolls_left": at["rolls_left"],
    }
    best = own_server.http.get("/api/v1/advice", params=asked).json()["options"][0]
    for place in best["hold"] or ():
        page.locator("#puzzle .die").nth(place).click()
    with page.expect_response(lambda answer: answer.request.method == "POST"):
        page.locator(
            f'[data-box="{best["box"]}"]' if best["box"] else ".puzzle-answer button"
        ).click()
    expect(page.locator(".verdict")).to_contain_text("Right!")
    page.reload()
    assert own_server.http.get("/api/v1/practice?player=Ann").json()["tally"]["right"] == 1
    page.goto(own_server.url)
    page.get_by_role("link", name="Played today 1 day in a row").click()
    expect(page.locator('.day[aria-current="date"]')).to_contain_text(str(total))
    screen.check_accessibility()

    page.goto(f"{own_server.url}/stats?player=Ann")
    screen.check_accessibility()
    page.get_by_role("link", name="Lesson: Stopping too soon").click()
    expect(page.locator(":target")).to_contain_text("Use your rolls")


def test_nobody_sees_a_days_dice_unasked(own_server, visit):
    def start(name, **more):
        body = {"players": [{"name": name}], "daily": "2026-01-05", **more}
        return own_server.http.post("/api/v1/games", json=body)

    assert refusal(start("Ann", daily="2199-01-01")) == (422, "bad_date")
    assert refusal(start("Ann", dice="real")) == (422, "bad_request")
    game = own_server.game_at(f"/games/{start('Ann').json()['id']}")
    game.play_out()
    own_server.game("Bo")
    for path in ("", "/tv", "/review"):
        assert "would spoil" in own_server.http.get(f"/games/{game.id}{path}").text
    own_server.when_ready(f"{game.path}/daily")
    screen = visit(f"{own_server.url}/daily?day=2026-01-05")
    screen.button("Ann").click()
    expect(screen.page.get_by_text("would spoil")).to_be_visible()
    screen.page.goto(f"{own_server.url}/practice?player=Ann")
    screen.button("Show it").click()
    expect(screen.page.get_by_text("from a game of your own")).to_be_visible()
    screen.page.goto(own_server.url)
    screen.page.locator(f'[data-game="{game.id}"]').click()
    screen.page.get_by_role("link", name="Let me play it first").click()
    expect(screen.page.locator("#attempts")).to_contain_text("Ann")
    screen.button("Bo").click()
    screen.roll()
    screen.page.reload()
    screen.wait_for_dice()
    assert own_server.game_at(screen.page.url.partition("?")[0]).view["daily"] == "2026-01-05"


def test_a_page_left_open_past_midnight_starts_the_new_day(own_server, visit):
    screen = visit(f"{own_server.url}/daily", timezone_id="UTC")
    now = datetime.now(UTC)
    screen.page.clock.set_fixed_time(now - timedelta(days=1))
    screen.page.reload()
    screen.page.get_by_label("Your name").fill("Ann")
    screen.page.clock.set_fixed_time(now)
    screen.button("Play").click()
    expect(screen.page.locator("#round")).to_contain_text("Daily dice of")
    game = own_server.game_at(screen.page.url.partition("?")[0])
    assert game.view["daily"] == now.date().isoformat()


def test_an_earlier_day_is_chosen_on_the_calendar(own_server, visit):
    own_server.game("Ann")
    screen = visit(f"{own_server.url}/daily?day=2026-04-20")
    screen.button("Earlier month").click()
    screen.button("5 Mar 2026").click()
    screen.button("Play 5 Mar 2026").click()
    expect(screen.page.locator("#round")).to_contain_text("Daily dice of 5 Mar 2026")


@pytest.mark.usefixtures("solver")
def test_practice_remembers_its_player_and_an_answer_that_was_not_sent(own_server, visit):
    own_server.game("Ann", "Bo")
    screen = visit(f"{own_server.url}/practice?player=Bo")
    screen.page.route("**/api/v1/practice", drop)
    screen.page.locator(".puzzle-answer button, #puzzle [data-box]:enabled").first.click()
    expect(screen.page.locator("#set [data-right]")).to_have_count(1)
    screen.page.goto(own_server.url)
    screen.page.unroute("**/api/v1/practice")
    screen.page.get_by_role("link", name="Practice").click()
    expect(screen.page.locator('[aria-current="page"]')).to_have_text("Bo")
    screen.page.locator("#puzzle .die").first.wait_for()
    assert own_server.http.get("/api/v1/practice?player=Bo").json()["tally"]["tried"] == 1
