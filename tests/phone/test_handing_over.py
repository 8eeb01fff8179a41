"""Backups that really leave the phone, restores that say what they will do, and long work."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.waiting import wait_until

SHARE_SHEET = """
    window.refusal = null;
    navigator.canShare = () => true;
    navigator.share = async ({files}) => {
        if (window.refusal) throw new DOMException("", window.refusal);
        window.shared = [files[0].name, files[0].type, await files[0].text()];
    };
"""


def choose_backup(screen, content):
    file = {"name": "backup.txt", "mimeType": "", "buffer": json.dumps(content).encode()}
    screen.page.set_input_files("#backup-file", file)


def test_a_backup_counts_only_once_it_is_handed_over(phone):
    game = phone.game("Ann")
    phone.context.add_init_script(SHARE_SHEET)
    screen = phone.open()
    page = screen.page
    expect(page.locator("#no-backup")).to_be_visible()
    page.evaluate("refusal = 'AbortError'")
    screen.button("Back up").click()
    screen.in_dialog("Save or send it").click()
    expect(page.locator("#backup-news")).not_to_contain_text("Last backup")
    page.evaluate("refusal = null")
    screen.in_dialog("Save or send it").click()
    expect(page.locator("#backup-news")).to_contain_text("Last backup")
    name, kind, content = page.evaluate("shared")
    assert (name[-4:], kind, json.loads(content)["games"][0]["id"]) == (
        ".txt",
        "text/plain",
        game.id,
    )
    page.reload()
    expect(page.locator("#app-status")).to_contain_text("Ready")
    expect(page.locator("#no-backup")).to_be_hidden()
    page.evaluate("refusal = 'NotAllowedError'")
    screen.button("Back up").click()
    with page.expect_download():
        screen.in_dialog("Save or send it").click()


def test_restore_asks_about_a_conflict_and_names_what_was_deleted(phone):
    kept, deleted = phone.game("Ann"), phone.game("Bo")
    kept.enter(0, "ones", 3)
    backup = phone.backup()
    phone.http.delete(deleted.path)
    backup["games"][0]["moves"][0]["points"] = 4
    backup["games"][0]["players"][0] |= {"total": 4, "boxes": {"ones": 4}}
    choose_backup(screen := phone.open(), backup)
    expect(screen.dialog).to_contain_text("Ann’s 4 in Ones")
    screen.in_dialog("Take the file’s").click()
    expect(screen.dialog).to_contain_text("1 of them was deleted here")
    screen.in_dialog("Restore without the deleted ones").click()
    expect(screen.page.locator("#backup-news")).to_have_text("Restored 1 game.")
    assert (kept.cards(), len(phone.backup()["games"])) == ({(0, "ones"): 4}, 1)


@pytest.mark.parametrize("is_cancelled", [True, False])
def test_a_long_restore_shows_progress_and_lets_a_move_through(phone, is_cancelled):
    (game := phone.game("Ann", "Bo", dice="virtual")).play_out()
    backup, copies = phone.backup(), 600
    backup["games"] = [backup["games"][0] | {"id": f"copy{n}"} for n in range(copies)]
    phone.http.delete(game.path)
    choose_backup(screen := phone.open(), backup)
    expect(screen.page.locator(".long-work progress")).to_be_visible()
    phone.game("Cy").enter(0, "ones", 3)
    expect(screen.page.locator(".long-work progress")).to_be_visible()
    if is_cancelled:
        screen.button("Cancel").click()
    news = "Cancelled." if is_cancelled else f"Restored {copies} games."
    expect(screen.page.locator("#backup-news")).to_have_text(news, timeout=120_000)
    assert phone.http.get("/api/v1/games").json()["count"] == (0 if is_cancelled else copies)


def test_a_servers_database_is_restored(phone):
    release = Path(__file__).parents[1] / "data" / "releases" / "1.1"
    screen = phone.open()
    screen.page.set_input_files("#backup-file", release / "games.backup")
    expect(screen.page.locator("#backup-news")).to_contain_text("Restored")
    exported = json.loads((release / "export.json").read_text("utf-8"))["games"]
    assert {game["id"] for game in phone.backup()["games"]} > {game["id"] for game in exported}


def test_the_card_can_be_saved_as_a_picture(phone):
    screen = phone.open("/print?card=beginner")
    with screen.page.expect_download() as download:
        screen.button("Save as a picture").click()
    picture = download.value.path().read_bytes()
    assert (picture[1:4], len(picture) > 50_000) == (b"PNG", True)


def test_a_restore_carries_on_when_its_page_is_left(phone):
    (game := phone.game("Ann", "Bo", dice="virtual")).play_out()
    backup = phone.backup()
    backup["games"] = [backup["games"][0] | {"id": f"copy{n}"} for n in range(300)]
    phone.http.delete(game.path)
    choose_backup(screen := phone.open(), backup)
    expect(screen.page.locator(".long-work progress")).to_be_visible()
    screen.page.goto(f"{phone.url}/new")
    wait_until(lambda: phone.http.get("/api/v1/games").json()["count"] == 300)


def test_solving_can_be_cancelled_and_begins_again_when_it_is_wanted(phone):
    screen = phone.open(phone.game("Ann", dice="virtual", rules="yatzy:upper_bonus=40").url)
    screen.page.click("#roll")
    screen.page.click("#hint")
    screen.page.locator(".long-work").get_by_role("button", name="Cancel").click()
    expect(screen.page.locator(".long-work")).to_have_count(0)
    screen.page.wait_for_timeout(3000)
    assert "is 0 percent" in phone.http.get("/api/v1/puzzle?rules=yatzy:upper_bonus=40").text
    screen.page.click("#hint")
    expect(screen.page.locator("#advice .reason")).to_be_visible(timeout=120_000)


def test_a_new_phone_knows_whose_it_is_and_that_its_games_have_a_backup(phone, own_server):
    own_server.game("Bo", dice="virtual").play_out()
    own_server.game("Ann", "Bo").play_out()
    screen = phone.open()
    choose_backup(screen, own_server.http.get("/api/v1/export?unfinished=true").json())
    expect(screen.page.locator("#toast")).to_contain_text("Restored 2 games")
    expect(screen.page.locator("#app-status")).to_contain_text("Ready")
    expect(screen.page.locator("#no-backup")).to_be_hidden()
    screen.button("Challenge a friend").click()
    screen.in_dialog("Play a new game").click()
    expect(screen.headline).to_contain_text("Bo")
