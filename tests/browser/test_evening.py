"""A whole evening: rematches, changing players, the pad, sharing, and the home page after it."""

import re

from playwright.sync_api import expect

from tests.support.chromium import LAPTOP, PHONE
from tests.support.evening import fill_cards, names_in, rematch
from tests.support.network import address, invitation, lose_the_answer, owner

HOUSE_RULES = "yahtzee:full_house=30,upper_bonus=50"


def game_after(game, *screens):
    """Waits until each of these has followed to the rematch."""
    screens[0].page.wait_for_url(lambda url: "/games/" in url and game.id not in url)
    new = game.server.game_at(game.view["rematch"])
    for screen in screens:
        screen.page.wait_for_url(re.compile(new.id))
    return new


def finish(game, screen, chances):
    """The last turn is the last player's Full House, which is tapped in."""
    fill_cards(game, chances, leave_open=["full_house"])
    for seat in range(len(chances) - 1):
        game.enter(seat, "full_house", 0)
    expect(screen.page.locator("#round")).to_contain_text("Round 13")
    screen.enter(len(chances) - 1, "full_house", 30)


def expect_pad(screen, *rows):
    cells = [cell for row in rows for cell in row.split()]
    expect(screen.page.locator(".pad tbody tr > *")).to_have_text(cells)


def test_three_games_under_house_rules_with_a_change_of_players(own_lan_server, visit):
    server = own_lan_server
    server.http.post("/api/v1/house-rules", json={"rules": HOUSE_RULES, "name": "Gran’s"})
    first = server.game("Mum", "Bo", rules=HOUSE_RULES)
    link = invitation(server, first)["link"]
    mum = owner(visit, server, hurry=True)
    mum.page.get_by_role("link", name="Mum’s turn").click()
    mum.in_dialog("Run the game from here").click()
    bo, tv = visit(link, hurry=True), visit(link, LAPTOP)
    bo.in_dialog("I am Bo").click()
    tv.in_dialog("Show it on this TV").click()
    tv.page.wait_for_url("**/tv")

    mum.enter(0, "ones", 0)
    expect(bo.headline).to_have_text("Your turn")
    bo.cell(1, "chance").click()
    bo.dialog.locator(".keypad button").last.click()
    mum.menu("Add a player")
    mum.dialog.get_by_label("New player’s name").fill("Gran")
    mum.in_dialog("Add").click()
    expect(tv.page.locator("#toast")).to_have_text("Gran has joined the game.")
    expect(bo.dialog.locator(".tapped .slot")).to_have_count(4)
    bo.page.keyboard.press("Escape")
    for screen in (bo, mum):
        expect(screen.page.locator("#toast")).to_have_text("Gran has joined the game.")
    finish(first, mum, [20, 10, 10])
    expect(mum.button("Rematch")).to_contain_text("Bo starts")
    expect(bo.page.locator("#result-title")).to_have_text("Gran wins!")
    expect(tv.page.locator("#result-title")).to_have_text("Gran wins!")
    mum.page.route("**/rematch", lose_the_answer, times=1)
    mum.button("Rematch").click()

    second = game_after(first, mum, bo, tv)
    assert names_in(second) == ["Bo", "Gran", "Mum"]
    expect(bo.headline).to_have_text("Your turn")
    finish(second, mum, [9, 20, 15])
    record = "45 is a house record for Mum!"
    expect(mum.page.locator("#broken-records li").first).to_have_text(
        f"{record} It was 40, by Gran."
    )
    for screen in (bo, tv):
        expect(screen.page.locator("#broken-records li").first).to_have_text(record)
    mum.button("Change players").click()
    mum.dialog.get_by_label("Gran").uncheck()
    mum.dialog.get_by_label("New player’s name").fill("Di")
    mum.check_accessibility()
    mum.in_dialog("Start the rematch").click()

    third = game_after(second, mum, bo, tv)
    assert (names_in(third), third.view["rules"]) == (["Mum", "Bo", "Di"], HOUSE_RULES)
    expect(bo.page.locator("#round")).to_contain_text("You are Bo")
    finish(third, mum, [12, 8, 6])
    for screen in (mum, bo, tv):
        expect_pad(
            screen, "Mum 20 45 12 1 77", "Gran 40 20 – 1 60", "Di – – 36 1 36", "Bo 10 9 8 0 27"
        )
    bo.check_accessibility()
    bo.page.get_by_role("link", name="Print").click()
    expect(bo.page.get_by_role("heading", name="Gran’s")).to_be_visible()
    expect(bo.page.locator(".pad tbody tr").first.locator("small")).to_have_text(["20", "65", "77"])
    bo.check_accessibility()
    bo.page.evaluate("window.print = () => { document.title = 'Printed'; }, null")
    bo.button("Print").click()
    expect(bo.page).to_have_title("Printed")
    assert server.sql("SELECT count(*) FROM games") == [(3,)]


def test_a_guest_who_sits_a_game_out_has_their_seat_in_the_next(own_lan_server, visit):
    def end_and_go_on(game, *names):
        fill_cards(game, [20, 10])
        expect(bo.page.locator("#result-title")).to_be_visible()
        expect(bo.dialog).to_be_hidden()
        rematch(game, *names)
        return game_after(game, bo)

    first = own_lan_server.game("Mum", "Bo")
    bo = visit(invitation(own_lan_server, first)["link"], hurry=True)
    bo.in_dialog("I am Bo").click()
    expect(bo.page.locator("#round")).to_contain_text("You are Bo")
    second = end_and_go_on(first, "Mum", "Cy")
    expect(bo.dialog).to_contain_text("sitting this game out")
    end_and_go_on(second, "Mum", "Bo")
    expect(bo.page.locator("#round")).to_contain_text("You are Bo")


def test_a_change_of_players_that_comes_too_late_says_so(server, visit):
    game = server.game("Ann", "Bo")
    game.move("abandon")
    screen = visit(game.url)
    screen.button("Change players").click()
    screen.dialog.get_by_label("Ann").uncheck()
    other = rematch(game)
    screen.in_dialog("Start the rematch").click()
    screen.in_dialog("Go to the rematch").click()
    screen.page.wait_for_url(other.url)


def test_a_result_is_saved_and_copied_or_else_shared(own_server, visit):
    game = own_server.game("Ann", "Bo")
    fill_cards(game, [10, 20])
    screen = visit(game.url, permissions=["clipboard-read", "clipboard-write"])
    page = screen.page
    page.evaluate("delete Navigator.prototype.share, delete Navigator.prototype.canShare")
    screen.button("Share").click()
    with page.expect_download() as saved:
        screen.in_dialog("Save the picture").click()
    assert saved.value.path().read_bytes().startswith(b"\x89PNG")
    screen.in_dialog("Copy").click()
    expect(screen.in_dialog("Copied")).to_be_visible()
    text = page.evaluate("navigator.clipboard.readText()")
    assert re.fullmatch(r"Bo wins!\n.+\n\n1\. Bo 20\n2\. Ann 10\nhttp://\S+/#game=\w+", text)
    screen.check_accessibility()

    screen.in_dialog("Close").click()
    page.evaluate("""() => {
        window.shared = [];
        navigator.canShare = () => true;
        navigator.share = async ({text, files}) => shared.push(text ?? files[0].type);
    }""")
    screen.button("Share").click()
    screen.in_dialog("Share the picture").click()
    screen.in_dialog("Send").click()
    assert page.evaluate("shared") == ["image/png", text]


def test_play_again_stands_out_only_while_no_game_is_in_play(own_server, visit):
    own_server.game("Ann", "Bo").move("abandon")
    page = visit(own_server.url).page
    expect(page.locator(".again.felt")).to_have_count(1)
    own_server.game("Cy")
    page.reload()
    expect(page.locator(".again.paper")).to_have_count(1)


def test_a_finished_daily_game_invites_nobody(own_lan_server, visit):
    game = own_lan_server.game("Ann", dice="virtual", daily="2026-01-05")
    screen = owner(visit, own_lan_server)
    screen.page.goto(f"{address(own_lan_server)}/games/{game.id}?seen=true")
    expect(screen.page.locator("#invite")).to_be_visible()
    game.play_out()
    expect(screen.page.locator("#invite")).to_be_hidden()


def test_one_tap_plays_again_however_often_it_is_sent(own_lan_server, visit):
    server = own_lan_server
    old = server.game("Ann", {"name": "Bo", "bot": "casual"}, rules="yatzy", coach="off")
    old.move("abandon")
    server.sql("UPDATE games SET ended = '2020-01-01T00:00:00+00:00'")
    home, other = owner(visit, server, PHONE), owner(visit, server)
    home.check_accessibility()
    home.page.route("**/games", lose_the_answer, times=1)
    home.page.get_by_role("button", name="Play again Ann and Bo").click()
    expect(home.page.locator("#toast")).to_contain_text("Cannot reach")
    for screen in (home, other):
        screen.page.get_by_role("button", name="Play again").press("Enter")
        screen.page.wait_for_url("**/games/*")
    assert home.page.url == other.page.url
    new = server.game_at(home.page.url)
    assert [new.view[each] for each in ("rules", "dice", "coach")] == ["yatzy", "real", "off"]
    assert [player["bot"] for player in new.view["players"]] == [None, "casual"]
    assert old.view["rematch"] is None

    home.page.go_back()
    expect(home.page.get_by_role("link", name="Ann’s turn")).to_contain_text("Yatzy")
    expect(home.page.get_by_role("button", name="Play again")).to_have_count(0)
    new.move("abandon")
    home.page.goto(address(server))
    home.page.get_by_role("button", name="Play again").click()
    assert names_in(game_after(new, home)) == ["Bo", "Ann"]
