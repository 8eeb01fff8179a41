"""The scripts need only a catalogue to speak another language."""

import json
import re

import pytest
from playwright.sync_api import expect

from fivedice.web.static_files import STATIC
from scripts.messages import PACKAGE, extract
from tests.support.cases import ORDINARY_CARD
from tests.support.network import drop

CALL = r"(?<!function )\b(?:n?gettext|gettextWithNodes)\("


@pytest.fixture(scope="module")
def catalogue():
    return extract()


def forms_of(message):
    return message.id if message.pluralizable else (message.id,)


def translate(page, wordings, lang="de"):
    """From now on each page comes with these wordings, as if the server had them."""

    def serve(route):
        html = re.sub(r'lang="\w+"', f'lang="{lang}"', route.fetch().text(), count=1)
        html = re.sub(r'(id="messages".*?>)[^<]*', lambda tag: tag[1] + json.dumps(wordings), html)
        route.fulfill(body=html, content_type="text/html")

    page.route(lambda url: not re.search("/(api|static)/", url), serve)


def test_every_call_has_a_literal_key_that_is_extracted(catalogue):
    """Babel's lexer can miss a call. The type checker sees to the parameters, if any are given."""
    for path in PACKAGE.rglob("*.js"):
        source, name = path.read_text(), path.relative_to(PACKAGE).as_posix()
        calls = re.findall(CALL + r'\s*"([^"]+)"\s*(,?\s*\))?', source)
        extracted = {forms_of(each)[0] for each in catalogue if (name, 0) in each.locations}
        assert len(calls) == len(re.findall(CALL, source)), name
        assert {key for key, _ in calls} == extracted, name
        assert [key for key, ends_here in calls if ends_here and "%" in key] == [], name


def test_every_note_for_translators_is_extracted(catalogue):
    """Babel drops one if the call's arguments have a bracket on a later line."""
    extracted = {note for message in catalogue for note in message.auto_comments}
    for path in PACKAGE.rglob("*.js"):
        assert {*re.findall("// (Translators: .*)", path.read_text())} <= extracted, path.name


def test_a_waiting_entry_is_worded_with_the_servers_key(catalogue):
    locations = catalogue["%(name)s scored %(points)s in %(box)s."].locations
    assert {name.rpartition(".")[2] for name, _ in locations} == {"js", "py"}


@pytest.mark.parametrize(
    ("lang", "forms"),
    [("de", "bab"), ("fr", "aab"), ("pl", "cab"), ("ja", "aaa")],
)
def test_plurals_follow_the_language(server, visit, lang, forms):
    page = visit("about:blank").page
    translate(page, {"die": sorted(set(forms))}, lang)
    page.goto(server.url)
    chosen = page.evaluate(
        f"""async () => {{
            const {{ngettext}} = await import("{STATIC}/js/shared/messages.js");
            return [0, 1, 2].map((count) => ngettext("die", "dice", count)).join("");
        }}"""
    )
    assert chosen == forms


@pytest.mark.parametrize(
    ("lang", "locale", "written"),
    [
        ("en", "en-US", "1267.3|16.7 %|A, B and C|2, 3, 3|2:05 PM|4 Mar 2025"),
        ("en", "en-GB", "1267.3|16.7 %|A, B and C|2, 3, 3|14:05|4 Mar 2025"),
        ("de", "en-US", "1267,3|16,7 %|A, B und C|2, 3 und 3|14:05|4 Mar 2025"),
    ],
)
def test_figures_and_lists_follow_the_language_and_dates_the_catalogue(
    server, visit, lang, locale, written
):
    page = visit("about:blank", locale=locale).page
    translate(page, {}, lang)
    page.goto(server.url)
    parts = page.evaluate(
        f"""async () => {{
            const f = await import("{STATIC}/js/shared/formats.js");
            const day = "2025-03-04";
            return [f.decimal(1267.31), f.percent(16.7, 1), f.andList([..."ABC"]),
                f.commaList([2, 3, 3]), f.timeOfDay(day + "T14:05"), f.dayInWords(day)];
        }}"""
    )
    assert re.sub(r"\s", " ", "|".join(parts)) == written


@pytest.mark.usefixtures("odds")
def test_a_hint_does_not_depend_on_the_servers_english(server, visit):
    game = server.game("Ann", "Bo")
    for box, points in {**ORDINARY_CARD, "chance": 27}.items():
        game.enter(1, box, points)
        if box != "chance":
            game.enter(0, box, points)
    game.move("show", seat=0, dice="45566", rolls_left=1)
    server.when_ready(f"{game.path}/odds")
    answer = game.hint().json()
    answer["hint"]["options"][0]["words"] = "26 in Chance"
    answer["hint"] |= {"why": "Am besten.", "to_win": "Für den Sieg: 5 5 6 6."}
    screen = visit(game.url)
    screen.page.route("**/hints", lambda route: route.fulfill(json=answer))
    screen.button("Hint").click()
    screen.in_dialog("The second: one roll left").click()
    expect(screen.page.locator(".reason")).to_have_text("For the average: 26 in Chance: Am besten.")
    expect(screen.page.locator(".reason b")).to_have_text("26 in Chance")


def test_an_entry_is_worded_while_it_waits_and_by_the_server_afterwards(server, visit):
    screen = visit(server.game("Ann").url)
    screen.page.route("**/moves", drop)
    screen.choose(0, "ones", 0)
    line = screen.page.locator("#latest-text")
    expect(line).to_have_text("Ann scored 0 in Ones. Not saved yet.")
    screen.page.unroute("**/moves")
    expect(line).to_have_text("Ann scratched Ones.")


def test_an_old_browser_is_told_so_in_its_language(catalogue, server, visit):
    page = visit("about:blank").page
    translate(page, {each.id: ["Zu alt."] for each in catalogue if "is too old for" in each.id})
    page.add_init_script("delete HTMLDialogElement.prototype.showModal")
    page.goto(server.url)
    expect(page.locator("#browser-problem")).to_have_text("Zu alt.")


@pytest.mark.parametrize(
    ("noted", "when"),
    [("3", "in round 3"), ("in round 3", "in round 3"), ("before the first roll",) * 2],
)
def test_the_note_of_a_hash_is_read_in_its_present_and_its_former_form(server, visit, noted, when):
    game = server.game("Ann", dice="virtual")
    seed_hash = game.move("abandon")["seed_hash"]
    screen = visit(game.url)
    screen.page.evaluate(f"localStorage.setItem('seal/{game.id}', '{seed_hash}/{noted}')")
    screen.menu("Check the dice")
    expect(screen.dialog).to_contain_text(f"has the hash that this device noted {when}.")
