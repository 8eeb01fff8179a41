"""The win bar, and a coach who watches the other cards."""

import pytest
from playwright.sync_api import expect

from tests.support.cases import ORDINARY_CARD

pytestmark = pytest.mark.usefixtures("odds")


def last_round(server, **settings):
    """Ann has 244 and Chance to go. Bo has finished on 266, with 22 in Chance."""
    game = server.game("Ann", "Bo", **settings)
    for box, points in ORDINARY_CARD.items():
        game.enter(1, box, points)
        if box != "chance":
            game.enter(0, box, points)
    return game


def test_the_bar_and_the_hint_follow_the_rivals_score(server, visit):
    game = last_round(server)
    screen = visit(game.url)
    page, bar = screen.page, screen.page.locator("#chance-bar")
    expect(bar).to_be_hidden()
    screen.menu("Show win chances")
    expect(bar).to_have_accessible_name(
        "Chances of winning: Ann 68 %, Bo 32 %".replace(" %", "\xa0%")
    )
    expect(page.locator("#chance-note")).to_contain_text("if everyone plays well")

    def hint():
        game.move("show", seat=0, dice="45566", rolls_left=1)
        screen.button("Hint").click()
        screen.in_dialog("The second: one roll left").click()
        expect(page.locator(".reason")).to_contain_text("Take 26 in Chance")
        return page.locator(".to-win")

    expect(hint()).to_have_count(0)
    screen.button("Hint").click()
    game.move("correct", seat=1, box="chance", points=27)
    expect(bar).to_contain_text("Bo88")
    expect(hint()).to_contain_text("To win: Keep 5 5 6 6. That wins 25.0")
    screen.check_accessibility()

    page.goto(f"{game.url}/tv")
    expect(bar).to_be_visible()
    screen.button("Show win chances").click()
    expect(bar).to_be_hidden()


def test_the_advisor_charts_the_outlook_and_plays_for_a_target(server, visit):
    card = ",".join(f"{box}={points}" for box, points in ORDINARY_CARD.items() if box != "chance")
    screen = visit(f"{server.url}/advisor?dice=45566&rolls_left=1&card={card}")
    page = screen.page
    page.get_by_text("How will this card end?").click()
    expect(page.locator("#outlook-words")).to_contain_text("ends on 267.3")
    page.get_by_label("Target").fill("272")
    expect(page.locator("#answer")).to_contain_text(
        "Keep 5 5 6 6: Your chance of reaching 272 is 16.7"
    )
    expect(page.locator(".bar-shape:not(.short)")).to_have_count(3)
    screen.check_accessibility()
