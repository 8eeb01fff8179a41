"""Every screen can be translated, the longest words fit, and each device has its own language."""

import re
import sys

import polib
import pytest
from playwright.sync_api import expect

from fivedice.app.languages import languages
from fivedice.web import pages
from scripts.messages import FOLDER, MARK
from tests.support.chromium import LAPTOP, SMALL_PHONE
from tests.support.network import address, invitation
from tests.support.server import Server
from tests.support.tour import MISFITS, Tour

# Codes, hashes, addresses and the cells of a user's sheet are in no language.
TEXTS = """() => [document.title, ...[...document.querySelectorAll("body *")]
    .filter((each) => !each.closest("script, noscript, code, kbd, .short-code, .cells td"))
    .flatMap((each) => [
        ...[...each.childNodes].filter((node) => node instanceof Text).map((node) => node.data),
        ...["aria-label", "placeholder", "title", "alt"].map((name) => each.getAttribute(name)),
    ])].join(" ")"""
NOT_ENGLISH = {"fivedice", "CSV", "JSON", "Excel", "ABC", "UTF", "Windows", "DOS", "Mac", "Roman"}


def in_greek_letters(english):
    def letters(text):
        return re.sub("[A-Za-z]", lambda letter: chr(0x3B1 + ord(letter[0]) % 17), text)

    return "".join(
        part if at % 2 else letters(part)
        for at, part in enumerate(re.split(f"({MARK.pattern})", english))
    )


def test_a_new_language_is_one_file_and_leaves_no_english_on_any_page(tmp_path, odds, visit):
    catalogue = polib.pofile(str(FOLDER / "fivedice.pot"))
    catalogue.metadata["Language"] = "el"
    for entry in catalogue:
        if entry.msgid_plural:
            entry.msgstr_plural = dict.fromkeys((0, 1), in_greek_letters(entry.msgid_plural))
        elif entry.msgid != "yahtzee":
            entry.msgstr = in_greek_letters(entry.msgid)
    catalogue.save(tmp_path / "el.po")
    start = (
        "import pathlib, fivedice.app.languages as languages, fivedice.cli as cli;"
        "languages.folder = pathlib.Path.cwd; cli.main()"
    )
    with Server(tmp_path, (sys.executable, "-c", start), ["--lan"]) as server:
        page, english, paths = visit("about:blank", SMALL_PHONE, locale="el").page, {}, set()
        for screen in Tour(server, odds.solver).screens(page):
            paths.add(page.evaluate("location.pathname"))
            words = re.findall(r"(?<![\w.=/#])[A-Za-z]{2,}(?![\w=]|\.\w|:/)", page.evaluate(TEXTS))
            if found := set(words) - NOT_ENGLISH:
                english[screen] = found
    assert english == {}

    modules = (pages.play, pages.learning, pages.printing, pages.records)
    routes = [route for module in modules for route in module.router.routes]
    missed = {route.path for route in routes if not any(map(route.path_regex.match, paths))}
    assert missed == {"/guide", "/phones", "/games/{id}/latest"}  # These show other pages here.


def test_every_screen_fits_a_small_phone_in_german(own_lan_server, odds, visit):
    page = visit("about:blank", SMALL_PHONE, locale="de").page
    screens = Tour(own_lan_server, odds.solver).screens(page)
    # On the TV, the totals are meant to stay in front of the boxes that scroll.
    misfits = {screen: page.evaluate(MISFITS) for screen in screens if screen != "TV"}
    assert {screen: found for screen, found in misfits.items() if found} == {}


@pytest.mark.parametrize("language", languages()[1:])
@pytest.mark.usefixtures("solver")
def test_each_card_prints_on_one_page(server, visit, language):
    server.when_ready("/api/v1/aims")
    page = visit("about:blank", LAPTOP, locale=language).page
    for query in ("card=beginner&rules=yahtzee", "rules=yahtzee&count=10", "rules=yatzy"):
        page.goto(f"{server.url}/print?{query}")
        pdf = page.pdf(format="A4", prefer_css_page_size=True)
        assert len(re.findall(rb"/Type\s*/Page\b", pdf)) == 1, query


def test_two_phones_play_one_game_in_two_languages(lan_server, visit):
    game = lan_server.game("Ann", "Bo")
    link = invitation(lan_server, game)["link"]
    ann, bo = (visit(link, hurry=True, locale=locale) for locale in ("de-AT", "fr-CA"))
    for screen, name in ((ann, "Ann"), (bo, "Bo")):
        screen.dialog.get_by_role("button", name=name).click()
        expect(screen.dialog).to_be_hidden()
    for box in game.view["scorecard"]["boxes"]:
        for seat, screen in enumerate((ann, bo)):
            points = 21 if box["id"] == "three_of_a_kind" else 5 if box["id"] == "chance" else 0
            screen.enter(seat, box["id"], points)
            if points == 21:
                expect(ann.page.locator("#latest-text")).to_contain_text("Dreierpasch")
                expect(bo.page.locator("#latest-text")).to_contain_text("Brelan")
    for screen, language in ((ann, "de"), (bo, "fr")):
        view = lan_server.http.get(game.path, headers={"Accept-Language": language}).json()
        assert view["result"] != game.view["result"]
        expect(screen.page.locator("#result-title")).to_have_text(view["result"])


def test_a_chosen_language_is_remembered_and_can_be_changed_in_a_game(lan_server, visit):
    screen = visit(address(lan_server), locale="sv")
    html = screen.page.locator("html")
    screen.page.locator("#language").click()
    screen.check_accessibility()
    screen.in_dialog("English").click()
    expect(html).to_have_attribute("lang", "en")
    screen.page.goto(invitation(lan_server, lan_server.game("Ann"))["link"])
    screen.in_dialog("I am Ann").click()
    screen.menu("Language", "Français")
    expect(screen.page.locator("#paper")).to_contain_text("Carré")
    assert "Viererpasch" not in screen.page.content()


def test_a_swedish_browser_is_offered_yatzy_and_gets_what_it_chooses(own_server, visit):
    page = visit(f"{own_server.url}/new", locale="sv-SE").page
    page.locator("details:has(#rules) > summary").click()
    first = page.locator("#rules input").first
    expect(first).to_be_checked()
    assert first.input_value() == "yatzy"
    page.locator("#rules label:has(input[value=yahtzee])").click()
    page.locator("#name").fill("Åsa")
    page.locator("#start").click()
    expect(page.locator("#paper")).to_contain_text("Kåk")
    assert own_server.game_at(page.url).view["rules"] == "yahtzee"
