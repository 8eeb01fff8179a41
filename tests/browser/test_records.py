import pytest
from playwright.sync_api import expect

from tests.support.chromium import LAPTOP, PHONE
from tests.support.sheets import SAMPLES


@pytest.mark.parametrize(
    ("device", "scheme"), [(PHONE, "light"), (LAPTOP, "dark")], ids=["phone", "laptop"]
)
def test_a_sheet_is_uploaded_settled_and_found_in_the_statistics(own_server, visit, device, scheme):
    sheet = (SAMPLES / "row-per-card.csv").read_bytes().replace(b"16,15,18", b"16,12,18")
    sheet = sheet.replace(b"2025-03-14", b"3/4/2025").replace(b"2025-03-15", b"5/4/2025")
    screen = visit(own_server.url, device, color_scheme=scheme)
    page = screen.page

    def follow(name):
        screen.check_accessibility()
        page.get_by_role("link", name=name).first.click()
        page.wait_for_load_state()

    follow("Record book")
    follow("Import a sheet")
    page.get_by_label("Choose a file").set_input_files(
        {"name": "old.csv", "mimeType": "text/csv", "buffer": sheet}
    )
    page.get_by_label("Row 2, column H").fill("13")
    screen.check_accessibility()
    screen.button("The day comes first").click()
    expect(screen.button("Import 1 game, and skip 1")).to_be_visible()
    expect(page.locator(".problems")).to_contain_text("Fives cannot hold 13")
    page.get_by_label("Row 2, column H").fill("15")
    screen.button("Check again with my changes").click()
    screen.button("Import 2 games").click()
    expect(page.locator("#preview")).to_contain_text("3 Apr 2025 to 5 Apr 2025")
    follow("See the statistics")
    expect(page.locator("tbody tr")).to_have_text(["Zoë 2 1 395 322.5", "Ann 2 1 261 253.5"])

    follow("Zoë")
    expect(page.locator(".rivals")).to_contain_text("1 won, 1 lost")
    expect(page.get_by_role("row", name="Large Straight")).to_have_text(
        "Large Straight 40.0 32.7 +7.3", timeout=60_000
    )
    expect(page.locator(".chart > svg")).to_have_count(2)
    screen.button("Rename or merge").click()
    page.keyboard.type("Zoe\n")
    expect(page.get_by_role("heading", level=1)).to_have_text("Zoe")
    follow("Their games")
    follow("Ann 246")
    expect(page.locator('[data-kind="total"] td')).to_have_text(["246", "395"])
    follow("Back")
    follow("Records")
    expect(page.locator("#highest li").first).to_contain_text("395 Zoe")
    follow("Import")
    screen.button("Take back").click()
    screen.in_dialog("Take back").click()
    expect(page.get_by_text("Earlier imports")).to_be_hidden()
    assert own_server.http.get("/api/v1/games").json()["count"] == 0
