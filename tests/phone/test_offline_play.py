"""With the host gone, as at a cabin."""

import re

import pytest
from playwright.sync_api import expect

from fivedice import Card
from fivedice.solver import Solver
from tests.support.cases import ORDINARY_CARD
from tests.support.chromium import LAPTOP
from tests.support.server import refusal
from tests.support.sheets import SAMPLES
from tests.support.waiting import wait_until

BOT = {"name": "Bo", "bot": "perfect"}
WAKE_LOCKS = """
    window.locks = [];
    Object.defineProperty(navigator, "wakeLock", {value: {request: async () => {
        locks.push({released: false, async release() { this.released = true; }});
        return locks.at(-1);
    }}});
"""


def reopened(phone):
    """As from the icon on the home screen, after the browser has been closed."""
    phone.restart()
    phone.context.set_offline(True)
    return phone.open("/?open")


def test_two_whole_games_with_restarts_then_the_review_and_the_record_book(phone):
    screen = reopened(phone)
    screen.page.get_by_role("link", name="New game").click()
    screen.page.get_by_label("Player’s name").fill("Ann")
    screen.button("Start game").click()
    for number, (box, points) in enumerate(ORDINARY_CARD.items()):
        screen.enter(0, box, points)
        if number == 5:
            screen = reopened(phone)
    expect(screen.page.locator("#result-title")).to_contain_text("Ann scored")

    game = phone.game("Ann", BOT, dice="virtual")
    screen = reopened(phone)
    assert screen.page.url == game.url
    for round_ in range(1, 14):
        screen.roll()
        if round_ in (1, 8):
            screen.button("Hint").click()
            expect(screen.page.locator("#advice .reason")).to_be_visible()
            expect(screen.page.locator(".to-win")).to_have_count(0)
        box, points = max(screen.offers().items(), key=lambda offer: offer[1])
        screen.cell(0, box).click()
        if round_ == 7:  # In the bot's turn, which has to go on by itself.
            screen.expect_filled(0, box, points)
            screen = reopened(phone)
        expect(screen.page.locator("#round")).to_contain_text(
            f"Round {round_ + 1} " if round_ < 13 else "Official rules"
        )
    page = screen.page
    page.get_by_role("link", name="Review").click()
    expect(page.get_by_role("heading", name="Turn by turn")).to_be_visible()
    assert "being built" not in page.inner_text("body")
    page.go_back()
    page.get_by_role("link", name="Home").click()
    page.get_by_role("link", name="Record book").click()
    page.get_by_role("link", name="Ann").first.click()
    expect(page.get_by_role("heading", name="Ann")).to_be_visible()
    stats = phone.http.get("/api/v1/stats?player=Ann").json()["players"][0]
    assert (stats["games"], stats["reviewed"]) == (2, 1)
    assert reopened(phone).page.url == f"{phone.url}/"


def test_the_last_card_shows_before_python_has_started_and_a_tap_then_is_kept(phone):
    game = phone.game("Ann")
    screen = phone.open(f"/games/{game.id}")
    screen.enter(0, "ones", 3)
    phone.wait_for_kept_pages(screen.page)
    phone.restart()
    # The worker starts Python only when a page calls it, or needs an answer.
    phone.context.add_init_script(
        "ServiceWorker.prototype.postMessage = () => {}; fetch = () => new Promise(() => {})"
    )
    screen = phone.open("/?open")
    screen.expect_filled(0, "ones", 3)
    # Each file makes a cold start slower.
    assert 0 < screen.page.evaluate("performance.getEntriesByType('resource').length") <= 12
    screen.choose(0, "twos", 6)
    screen.expect_pending(0, "twos", 6)
    reopened(phone).expect_filled(0, "twos", 6)


def test_what_needs_a_computer_is_left_out_and_explained(phone):
    screen = phone.open("/new")
    page = screen.page
    screen.button("Add a bot").click()
    expect(screen.dialog.locator(".option")).to_have_count(4)
    page.goto((game := phone.game("Ann", "Bo")).url)
    screen.button("Game menu").click()
    expect(screen.in_dialog("Print the card")).to_be_visible()
    expect(screen.in_dialog("Show win chances")).to_have_count(0)
    expect(page.locator("#invite")).to_be_hidden()
    page.goto(f"{phone.url}/advisor?dice=22245&target=300&rival=250")
    expect(page.locator("#left-out")).to_contain_text("no win chances here")
    expect(page.locator("#answer")).to_contain_text("Keep 2 2 2")
    for left_out in ("#target", "#outlook", "#add-rival"):
        expect(page.locator(left_out)).to_be_hidden()
    assert page.url.endswith("target=300&rival=250")
    champion = {"players": [{"name": "Cy", "bot": "champion"}]}
    for answer in (
        phone.http.get(f"{game.path}/odds"),
        phone.http.post("/api/v1/games", json=champion),
    ):
        assert refusal(answer) == (422, "table_missing")
    page.goto(f"{phone.url}/")
    page.get_by_role("link", name="About this app").click()
    expect(page.get_by_role("heading", name="What needs a computer")).to_be_visible()
    expect(page.locator("#persistence")).to_contain_text("This browser")


def test_a_table_that_did_not_come_is_solved_here_and_the_app_does_not_say_ready(new_phone):
    phone, host = new_phone, new_phone.host
    host.cuts_off = {
        f"/{p['address']}" for p in host.parts if p.get("rules") == "yacht"
    }.__contains__
    screen = phone.open()
    expect(screen.page.locator("#app-status")).to_contain_text("Not ready offline")
    screen.page.goto(phone.game("Ann", BOT, rules="yacht").url)
    screen.enter(0, "ones", 3)
    expect(screen.page.locator("#round")).to_contain_text("Round 2", timeout=90_000)


def test_no_other_bot_plays_for_a_champion_from_a_computer(phone):
    game = phone.game("Ann", BOT)
    backup = phone.backup()
    backup["games"][0]["players"][1]["bot"] = "champion"
    phone.http.delete(game.path)
    phone.http.post("/api/v1/imports", json=backup).raise_for_status()
    screen = phone.open(f"/games/{game.id}")
    screen.enter(0, "ones", 3)
    expect(screen.page.locator("#goings-on")).to_contain_text("need fivedice on a computer")
    assert game.cards() == {(0, "ones"): 3}
    game.move("leave", seat=1)
    expect(screen.page.locator("#round")).to_contain_text("Round 2")


@pytest.mark.parametrize("name", ["index.html", "start.html", "start-en.html"])
def test_the_hosts_own_pages_lead_home(phone, name):
    assert phone.open(f"/{name}").page.url == f"{phone.url}/"


def test_sheets_go_in_and_out(phone):
    sheet = b"Date,Ann,Bo\n2024-03-01,200,180\n"
    screen = phone.open("/import")
    file = {"name": "old.csv", "mimeType": "text/csv", "buffer": sheet}
    screen.page.locator("#file").set_input_files(file)
    screen.page.get_by_role("button", name=re.compile("^Import")).click()
    screen.page.get_by_role("link", name="See the statistics").click()
    screen.page.get_by_role("link", name="Games").click()
    with screen.page.expect_download() as download:
        screen.page.get_by_role("link", name="Excel").click()
    report = phone.http.post("/api/v1/imports", content=download.value.path().read_bytes()).json()
    assert (report["games"], report["duplicates"]) == (0, 1)


def test_the_screen_stays_awake_during_a_game(phone):
    game = phone.game("Ann")
    phone.context.add_init_script(WAKE_LOCKS)
    page = phone.open(f"/games/{game.id}").page
    page.wait_for_function("() => locks.length === 1 && !locks[0].released")
    game.move("abandon")
    page.wait_for_function("() => locks[0].released")
    page.goto(f"{game.url}/tv")
    page.wait_for_function("() => locks.length === 1 && !locks[0].released")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_phones_own_pages_are_accessible(phone, scheme):
    screen = phone.open()
    screen.page.emulate_media(color_scheme=scheme)
    screen.check_each(
        [],
        [screen.button("Install").click],
        [lambda: screen.page.goto(f"{phone.url}/app")],
        [lambda: screen.page.set_viewport_size(LAPTOP["viewport"])],
    )


def test_house_rules_are_solved_here_once_while_the_game_goes_on(phone):
    rules = "yahtzee:upper_bonus=50"
    screen = phone.open(phone.game("Ann", BOT, rules=rules).url)
    screen.enter(0, "ones", 3)
    expect(screen.page.locator("#goings-on")).to_contain_text("working out these rules")
    phone.game("Cy").enter(0, "twos", 6)
    expect(screen.page.locator("#round")).to_contain_text("Round 2", timeout=90_000)
    phone.restart()
    advice = phone.http.get(f"/api/v1/advice?dice=22245&rolls_left=2&rules={rules}").json()
    (best, *_) = Solver.load(rules).advise(Card.parse("", rules), "22245", 2)
    assert advice["options"][0]["expected"] == pytest.approx(best.expected, abs=0.01)
    wait_until(lambda: phone.http.get(f"/api/v1/aims?rules={rules}").is_success)


def test_older_workbooks_are_read_offline(phone):
    for name in ("older.ods", "older.xls"):
        page = phone.open("/import").page
        page.set_input_files("input[type=file]", SAMPLES / name)
        expect(page.get_by_role("heading", name="2 new games found")).to_be_visible()
