"""New game starts what it shows, and a failure names its true cause."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import fivedice.web
from tests.support.network import drop, lose_the_answer

STATIC_FILES = Path(fivedice.web.__file__).parent / "static"
WITHOUT_NEWER_FEATURES = """
    delete AbortSignal.timeout;
    for (const name of ["toSorted", "toReversed", "with"]) delete Array.prototype[name];
"""


def start(screen):
    screen.button("Start game").click()
    screen.page.wait_for_url("**/games/*")


@pytest.mark.parametrize("way", ["Back", "reload"])
def test_new_game_keeps_its_choices_and_starts_what_it_shows(own_server, visit, way):
    screen = visit(f"{own_server.url}/new")
    page = screen.page
    page.get_by_label("Player’s name").press_sequentially("Ann\nBo\n")
    for setting, value in (("Rules", "yatzy"), ("Coach", "off")):
        page.locator("summary", has_text=setting).click()
        page.locator(f'input[value="{value}"]').check()
    if way == "Back":
        page.get_by_role("link", name="Home").click()
        page.go_back()
    else:
        page.reload()
    expect(page.locator("summary b")).to_have_text(["Off", "Yatzy"])
    expect(page.locator(".lineup-name")).to_have_text(["Ann", "Bo"])
    start(screen)
    view = own_server.game_at(page.url).view
    assert (view["rules"], view["coach"], len(view["players"])) == ("yatzy", "off", 2)


def test_a_lost_answer_to_start_makes_one_game(own_server, visit):
    screen = visit(f"{own_server.url}/new")
    for games in (1, 2):
        screen.page.goto(f"{own_server.url}/new")
        screen.page.get_by_label("Player’s name").press_sequentially("Ann\n")
        screen.page.route("**/api/v1/games", lose_the_answer, times=1)
        screen.button("Start game").click()
        expect(screen.page.locator("#name-problem")).to_contain_text("Cannot reach")
        screen.page.reload()
        start(screen)
        assert own_server.sql("SELECT count(*) FROM games") == [(games,)]


def test_a_start_whose_game_has_been_played_since_starts_another(own_server, visit):
    screen = visit(f"{own_server.url}/new")
    screen.page.get_by_label("Player’s name").press_sequentially("Ann\n")
    screen.page.route("**/api/v1/games", lose_the_answer, times=1)
    screen.button("Start game").click()
    expect(screen.page.locator("#name-problem")).to_contain_text("Cannot reach")
    ((first,),) = own_server.sql("SELECT id FROM games")
    own_server.game_at(first).enter(0, "ones", 3)
    start(screen)
    assert first not in screen.page.url


def test_a_move_that_a_proxy_holds_up_says_so(server, visit):
    screen = visit(server.game("Ann").url)
    screen.page.route("**/moves", lambda route: route.fulfill(status=502, body="<html>"))
    screen.choose(0, "ones", 3)
    expect(screen.notices).to_contain_text("proxy")
    screen.page.unroute("**/moves")
    screen.expect_filled(0, "ones", 3)
    expect(screen.notices).to_be_empty()


def test_an_undo_is_not_called_done_because_its_entry_was_corrected_away(server, visit):
    game = server.game("Ann", "Bo")
    game.enter(0, "chance", 20)
    screen = visit(game.url)
    screen.page.route("**/moves", drop)
    screen.button("Undo").click()
    game.move("correct", seat=0, box="chance", to_box="sixes", points=18)
    expect(screen.sum(0, "total")).to_have_text("18")
    screen.page.unroute("**/moves")
    expect(screen.page.get_by_text("was not taken back").first).to_be_visible()


def test_a_lost_answer_to_delete_is_no_error_the_second_time(server, visit):
    game = server.game("Ann")
    screen = visit(game.url)
    screen.page.route("**/events", lambda route: route.abort())
    screen.page.reload()
    screen.page.route(f"**{game.path}", lose_the_answer, times=1)
    for _ in range(2):
        screen.menu("Delete the game", "Delete")
    screen.page.wait_for_url(f"{server.url}/")


@pytest.mark.parametrize(
    ("status", "cause"),
    [(413, "too large for the proxy"), (502, "cannot reach it"), (200, "other than fivedice")],
)
def test_a_proxys_answer_is_not_blamed_on_the_wifi(server, visit, status, cause):
    screen = visit(f"{server.url}/import")
    screen.page.route("**/imports?*", lambda route: route.fulfill(status=status, body="<html>"))
    sheet = {"name": "old.csv", "mimeType": "text/csv", "buffer": b"Ann,Bo\n200,180\n"}
    screen.page.locator("#file").set_input_files(sheet)
    expect(screen.page.locator("#preview")).to_contain_text(cause)
    expect(screen.page.locator("#preview")).not_to_contain_text("Check your Wi-Fi")


def test_the_export_button_names_a_damaged_game(own_server, visit):
    sound, damaged = own_server.game("Ann"), own_server.game("Bo")
    for game in (sound, damaged):
        game.move("abandon")
    own_server.sql("UPDATE facts SET fact = '{' WHERE game = ?", damaged.id)
    screen = visit(f"{own_server.url}/history")
    with screen.page.expect_download() as download:
        screen.page.get_by_role("link", name="JSON").click()
    assert sound.id in Path(download.value.path()).read_text()
    expect(screen.page.locator("#export-problem")).to_contain_text(damaged.id)


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("delete HTMLDialogElement.prototype.showModal", "too old .* iOS 15.4"),
        ("delete window.AbortController", "script on this page has failed .*AbortController"),
    ],
)
def test_an_old_browser_and_a_script_error_are_called_what_they_are(server, browser, script, cause):
    with browser.new_context() as context:
        context.add_init_script(script)
        page = context.new_page()
        page.goto(f"{server.url}/practice")
        expect(page.locator("#browser-problem")).to_contain_text(re.compile(cause))
        expect(page.locator("body")).not_to_contain_text("Wi-Fi")


@pytest.mark.usefixtures("solver")
def test_a_game_and_its_review_need_nothing_that_ios_15_lacks(server, visit):
    game = server.game("Ann")
    screen = visit(server.url)
    screen.page.add_init_script(WITHOUT_NEWER_FEATURES)
    screen.page.goto(game.url)
    screen.enter(0, "ones", 3)
    played = server.game("Ann", dice="virtual")
    played.play_out()
    screen.page.goto(f"{played.url}/review")
    expect(screen.page.locator(".chart svg").first).to_be_visible()
    expect(screen.page.locator("#browser-problem")).to_be_empty()


def test_no_style_sheet_is_nested_and_no_script_times_out_by_signal():
    """The type checker keeps newer built-ins out of the scripts, but it knows neither of these."""
    for pattern, files in ((r"(?m)^\s*&", "*.css"), (r"AbortSignal\.", "*.js")):
        assert [
            f.name for f in STATIC_FILES.rglob(files) if re.search(pattern, f.read_text())
        ] == []
