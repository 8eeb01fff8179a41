"""Links in a browser, on a server."""

from playwright.sync_api import expect

from tests.support.chromium import SMALL_PHONE


def code_of(game):
    return game.http.get(f"{game.path}/link").json()["link"].partition("#")[2]


def test_the_senders_card_fills_a_turn_behind_and_home_tells_of_it(server, own_server, visit):
    (sent := server.game("<i>Ann</i>", dice="virtual")).play_out()
    screen = visit(f"{own_server.url}/#{code_of(sent)}", SMALL_PHONE, hurry=True)
    page = screen.page
    page.get_by_label("Your name").fill("Bo")
    screen.check_accessibility()
    screen.button("Play").click()
    screen.roll()
    expect(page.locator(".rival-points")).to_have_count(0)
    screen.cell(0, "chance").click()
    expect(page.locator("#rival")).to_contain_text(f"{sent.cards()[0, 'ones']} in Ones")
    expect(page.locator(".rival-points")).to_have_count(1)
    screen.fits(page.locator(".cell, #roll"))
    screen.check_accessibility()
    game = own_server.game_at(page.url.partition("?")[0])
    page.goto(own_server.url)
    expect(page.locator("#in-play")).to_contain_text("Beat <i>Ann</i>’s")
    game.play_out()
    page.reload()
    page.get_by_role("link", name="New on the same dice").click()
    expect(page.locator("#turn-by-turn tbody tr")).to_have_count(13)
    screen.check_accessibility()
    screen.button("Send your reply").click()
    expect(screen.dialog).to_contain_text("only on this computer")
    page.goto(own_server.url)
    expect(screen.button("Paste a link")).to_be_visible()
    expect(page.get_by_role("link", name="New on the same dice")).to_be_hidden()
    page.goto(game.url)
    # Its answer is lost, so only the game's events tell of the next one.
    page.route("**/rematch", lambda route: route.fetch().ok)
    screen.button("Return match").click()
    expect(screen.roll_button).to_be_visible()
    own_server.game_at(page.url).play_out()
    expect(screen.button("Challenge <i>Ann</i>")).to_be_visible()


def test_a_near_name_is_asked_about_and_a_cut_link_is_named(server, own_server, visit):
    own_server.game("Robert").play_out()
    (sent := server.game("Rob", "Cy")).play_out()
    screen = visit(f"{own_server.url}/#{code_of(sent)[:-3]}")
    expect(screen.page.locator("#link")).to_contain_text("cut off")
    screen.button("Paste a link").click()
    screen.dialog.get_by_label("The message").fill(f"Hi https://else.example/#{code_of(sent)}!")
    screen.in_dialog("Open").click()
    screen.button("Add to my record book").click()
    assert own_server.http.get("/api/v1/games").json()["count"] == 1
    screen.page.get_by_label("Robert").check()
    screen.check_accessibility()
    screen.page.wait_for_timeout(600)
    screen.button("Add to my record book").click()
    screen.page.get_by_role("link", name="See the result").click()
    expect(screen.page.locator("#ranking")).to_contain_text("Robert")
    expect(screen.page.locator("#undo")).to_be_hidden()


def test_a_stranger_is_told_to_take_the_link_to_their_own_app(server, lan_server, visit):
    (sent := server.game("Ann", dice="virtual")).play_out()
    screen = visit(f"{lan_server.url}/#{code_of(sent)}")
    expect(screen.page.locator("#link")).to_contain_text("Only members")
    assert screen.page.get_by_label("Link").input_value().endswith(code_of(sent))
