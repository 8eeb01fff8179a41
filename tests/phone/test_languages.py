"""The phone app follows its browser's language, and remembers a choice, with no network."""

from contextlib import closing

from playwright.sync_api import expect

from tests.support.phone import READY, Phone


def test_it_installs_in_german_and_goes_on_in_french(playwright, host, tmp_path):
    with closing(Phone(playwright, host, tmp_path / "profile", locale="de-DE")) as phone:
        page = phone.open().page
        expect(page.locator('html[data-offline="no"]')).to_have_attribute("lang", "de")
        page.wait_for_selector(f'{READY}[lang="de"]')
        host.stop()
        game = phone.game("Ann")
        screen = phone.open(f"/games/{game.id}")
        game.enter(0, "three_of_a_kind", 20)
        expect(screen.page.locator("#latest-text")).to_contain_text("Dreierpasch")

        screen.page.locator("#menu").click()
        screen.in_dialog("Sprache").click()
        screen.in_dialog("Français").click()
        expect(screen.page.locator("#latest-text")).to_contain_text("Brelan")
        phone.restart()
        expect(phone.open("/?open").page.locator("#latest-text")).to_contain_text("Brelan")
        assert phone.errors == []
