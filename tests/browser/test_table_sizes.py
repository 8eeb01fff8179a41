"""The game page on a narrow phone, with large text, on a laptop and on a TV."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.chromium import LAPTOP, SHORT_PHONE, SMALL_PHONE
from tests.support.waiting import wait_until

TV = {"viewport": {"width": 1024, "height": 768}}
TEN = ["Alexandra", "Alexander", "Grandma Josephine", "Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus"]
ARABIC = "عبد الرحمن بن محمد بن عبد الله الطويل"
OVERFLOWING = "all => all.filter((e) => e.scrollWidth > e.clientWidth).map((e) => e.textContent)"
FIRST_LETTER_SHOWS = """(name) => {
    const range = new Range();
    range.setStart(name.firstChild, 0);
    range.setEnd(name.firstChild, 1);
    const [letter, frame] = [range, name].map((each) => each.getBoundingClientRect());
    return letter.left >= frame.left - 1 && letter.right <= Math.min(frame.right + 1, innerWidth);
}"""


@pytest.mark.parametrize("card", ["classic", "beginner"])
def test_with_text_at_200_percent_no_name_runs_into_its_box(server, visit, card):
    screen = visit(server.game("Ann", "Bo").url, SHORT_PHONE)
    page = screen.page
    page.evaluate(f"localStorage.card = '{card}'")
    page.reload()
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    expect(page.locator("body")).to_have_attribute("data-large-text", "true")
    assert page.locator(".box th, .label-words, .tray .button").evaluate_all(OVERFLOWING) == []
    screen.check_accessibility()
    for box in ("fours", "chance"):
        screen.cell(0, box).click()
        assert page.locator(".dialog-inner, .dialog button").evaluate_all(OVERFLOWING) == []
        screen.in_dialog("Close").click()
    screen.enter(0, "chance", 30)


def test_more_boxes_leaves_the_totals_in_sight(server, visit):
    screen = visit(server.game("Ann", "Bo", "Cy").url, SHORT_PHONE)
    screen.button("Show all cards").click()
    expect(screen.button("More boxes")).to_be_visible()
    total, more = screen.sum(0, "total").bounding_box(), screen.button("More boxes").bounding_box()
    assert total["y"] + total["height"] <= more["y"] + 1


@pytest.mark.parametrize(
    "names",
    [
        ["Maria-Alexandrina", "Maria-Alexandrino", "Ann", "Bo", "Cy"],
        ["Alexandra Montgomery", "Alexander Montgomery", "Alexandra", "Bo", "Cy"],
        [f"{first} {last}" for first in TEN[:2] for last in ("Montgomery", "Montague", "Smith")]
        + TEN[:4],
    ],
    ids=len,
)
def test_names_that_start_alike_can_be_told_apart(server, visit, names):
    screen = visit(server.game(*names).url, SMALL_PHONE)
    for selector in (".player bdi", ".column-head bdi"):
        alike = screen.page.locator(selector).filter(has_text=re.compile(f"^{names[0][0]}"))
        wait_until(lambda alike=alike: alike.evaluate_all(OVERFLOWING) == [])
        expect(alike.first).to_contain_text("…")
        shown = alike.all_text_contents()
        assert len(set(shown)) == len(shown) == sum(name[0] == names[0][0] for name in names)
        screen.button("Show all cards").click()


def test_a_score_on_the_evenings_pad_stays_whole_when_the_screen_narrows(server, visit):
    game = server.game("Alexandra Montgomery", "Bo")
    for _ in range(7):
        game.enter(0, "yahtzee", 50)
        (last := game).play_out()
        game = server.game_at(server.http.post(f"{last.path}/rematch").json()["id"])
    page = visit(last.url, {"viewport": {"width": 680, "height": 740}}).page
    expect(page.locator("#pad thead th")).to_have_count(1 + 7 + 2)
    page.set_viewport_size(SMALL_PHONE["viewport"])
    page.wait_for_function("() => pad.scrollWidth <= pad.clientWidth")
    expect(page.locator("#pad thead th").nth(-3)).to_have_text("7")
    page.set_viewport_size({"width": 680, "height": 740})
    expect(page.locator("#pad thead th")).to_have_count(1 + 7 + 2)


def test_a_long_name_keeps_its_start_and_the_words_beside_it(server, visit):
    game = server.game(ARABIC, "Bo")
    screen = visit(game.url, SMALL_PHONE)
    page = screen.page
    assert page.locator("#headline").evaluate_all(OVERFLOWING) == []
    for place in ("#headline", ".player", ".column-head"):
        assert page.locator(f"{place} bdi").first.evaluate(FIRST_LETTER_SHOWS), place
    game.move("leave", seat=0)
    game.move("abandon")
    screen.fits(page.locator("#ranking").get_by_text("left", exact=True))
    assert page.locator("#ranking bdi").last.evaluate(FIRST_LETTER_SHOWS)


def test_a_solo_game_fills_a_laptop_with_large_dice(server, visit):
    screen = visit(server.game("Ann", dice="virtual").url, LAPTOP)
    screen.roll()
    screen.fits(screen.page.locator(".cell, .die, #roll"))
    assert screen.page.locator(".cube").first.bounding_box()["width"] >= 80
    assert screen.page.locator("#table").bounding_box()["width"] >= 1300


@pytest.mark.usefixtures("odds")
def test_a_tv_ranks_ten_players_and_fits_their_cards_and_chances(server, visit):
    game = server.game(*TEN)
    screen = visit(f"{game.url}/tv", TV)
    page = screen.page
    expect(page.locator("[data-place]")).to_have_text(["–"] * 10)
    for seat, points in enumerate([20, 28, 20, *range(10, 17)]):
        game.enter(seat, "chance", points)
    game.move("leave", seat=3)
    expect(page.locator("[data-place]")).to_have_text(["2", "1", "2", "left", *"987654"])
    expect(page.locator('[data-place="1"]').get_by_role("img", name="In the lead")).to_be_visible()
    expect(page.locator('th[data-leads="true"]')).to_have_text("Alexander")
    screen.button("Show win chances").click()
    expect(page.locator(".win-chances td").last).to_contain_text("%")
    screen.fits(page.locator("tr:visible, #tray"))
    assert page.evaluate("paper.scrollHeight - paper.clientHeight") == 0
    assert page.locator("#paper, .column-head bdi").evaluate_all(OVERFLOWING) == []
    screen.check_accessibility()
