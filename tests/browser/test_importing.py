"""The import page: the reading, its questions, and adding a game by hand."""

import pytest
from playwright.sync_api import expect

from tests.support.chromium import LAPTOP, PHONE
from tests.support.sheets import SAMPLES, as_xlsx

LOG = [
    ["Our games"],
    ["Date", "Game", "Ann", "Max", "Guest"],
    ["2025-03-14", "Yahtzee", "261", "250", "199"],
    ["2025-03-15", "Scrabble", "342", "388", "301"],
    ["2025-03-16", "Yahtzee", "246", "395", "210"],
    ["2025-03-17", "Yahtzee", "201", "202", "180"],
]


@pytest.fixture
def workbook(tmp_path):
    file = tmp_path / "family.xlsx"
    file.write_bytes(as_xlsx(Log=LOG, Old=[["Ann", "Max"], ["180", "190"]]))
    return file


def stored(server):
    games = server.http.get("/api/v1/games").json()["games"]
    return [(game["date"], {p["name"]: p["total"] for p in game["players"]}) for game in games]


@pytest.mark.parametrize("device", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_the_reading_is_shown_and_changed(own_server, visit, workbook, device):
    screen = visit(f"{own_server.url}/import", device)
    page, games = screen.page, screen.page.locator(".found-games li")
    page.get_by_label("Choose a file").set_input_files(workbook)
    expect(page.locator(".question")).to_contain_text("another game")
    expect(page.locator('td[data-doubted="true"]')).to_have_text("Scrabble")
    expect(page.locator("#go")).to_have_count(0)
    screen.check_accessibility()

    screen.button("Count these scores").click()
    expect(games).to_have_count(5)
    screen.button("Take back: Scrabble: Scores").click()
    screen.button("Leave it out").click()
    expect(games).to_have_count(4)
    screen.button("Log, Column E: Scores").click()
    screen.check_accessibility()
    screen.in_dialog("Left out").click()
    expect(screen.button("Log, Column E: Left out")).to_be_visible()
    screen.button("Log, Row 6: Scores").click()
    screen.in_dialog("Left out").click()
    expect(games).to_have_count(3)
    page.get_by_role("cell", name="395").click()
    page.keyboard.type("295\n")
    screen.button("Leave out Ann\u00a0261, Max\u00a0250").click()
    expect(games).to_have_count(2)
    page.locator("summary", has_text="Old").click()
    screen.button("Leave this sheet out").last.click()
    screen.button("Import 1 game").click()
    expect(page.get_by_role("heading", name="Imported 1 game")).to_be_visible()
    assert stored(own_server) == [("2025-03-16", {"Ann": 246, "Max": 295})]


def test_answers_survive_a_dropped_connection_and_a_reload(own_server, visit, workbook):
    screen = visit(f"{own_server.url}/import")
    page = screen.page
    page.get_by_label("Choose a file").set_input_files(workbook)
    expect(screen.button("Leave it out")).to_be_visible()
    page.context.set_offline(True)
    screen.button("Leave it out").click()
    expect(page.locator("#news")).to_contain_text("offline")
    page.context.set_offline(False)
    screen.button("Try again").click()
    expect(screen.button("Import 4 games")).to_be_visible()
    page.reload()
    page.get_by_label("Choose a file").set_input_files(workbook)
    screen.button("Import 4 games").click()
    expect(page.get_by_role("heading", name="Imported 4 games")).to_be_visible()


def test_a_corrected_sheet_updates_its_game(own_server, visit):
    own_server.http.post("/api/v1/imports", content=b"Date,Ann,Bo\n2025-03-14,200,210")
    screen = visit(f"{own_server.url}/import")
    sheet = {"name": "a.csv", "mimeType": "text/csv", "buffer": b"Date,Ann,Bo\n2025-03-14,205,210"}
    screen.page.get_by_label("Choose a file").set_input_files(sheet)
    screen.button("Update corrected games").click()
    screen.button("Update the record book").click()
    expect(screen.page.get_by_role("link", name="See the statistics")).to_be_visible()
    assert stored(own_server) == [("2025-03-14", {"Ann": 205, "Bo": 210})]


def test_last_nights_paper_card_is_added_by_hand(own_server, visit):
    screen = visit(f"{own_server.url}/import")
    page = screen.page
    page.get_by_role("link", name="Add a game by hand").click()
    page.get_by_label("Date").fill("2025-03-14")
    for number, (name, total) in enumerate([("Ann", 261), ("Bo", 2500), ("Cy", 199)], 1):
        page.get_by_label(f"Name of player {number}").fill(name)
        page.get_by_label(f"Total of player {number}").fill(str(total))
    screen.button("Add to the record book").click()
    expect(page.locator("#problem")).to_contain_text("A total cannot be 2500")
    screen.check_accessibility()
    page.get_by_label("Total of player 2").fill("250")
    screen.button("Add to the record book").click()
    expect(page.locator('[data-kind="total"] td')).to_have_text(["261", "250", "199"])
    assert stored(own_server) == [("2025-03-14", {"Ann": 261, "Bo": 250, "Cy": 199})]


@pytest.mark.parametrize(
    ("name", "answer", "games"),
    [
        ("misspelt-first-player.csv", "Yes, it is Grandma", 3),
        ("sum-with-a-slip.csv", "Leave such sums out", 4),
        ("letter-in-a-score.csv", "It is 260", 3),
    ],
)
def test_one_tap_settles_what_looks_wrong(own_server, visit, name, answer, games):
    screen = visit(f"{own_server.url}/import")
    screen.page.set_input_files("#file", SAMPLES / "families" / name)
    expect(screen.page.locator(".question")).to_have_count(1)
    screen.button(answer).click()
    screen.page.locator("#go").click()
    expect(screen.page.locator("#preview")).to_contain_text(f"Imported {games} games")
