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


def test_the_advisor_takes_rivals_and_its_link_carries_them(server, visit):
    card = ",".join(f"{box}={points}" for box, points in ORDINARY_CARD.items() if box != "chance")
    screen = visit(f"{server.url}/advisor?dice=45566&rolls_left=1&card={card}")
    page = screen.page
    screen.button("Add a score").click()
    page.keyboard.type("271")
    reason = "Keep 5 5 6 6: Your chance of winning is 25.0"
    expect(page.locator("#answer")).to_contain_text(reason)
    screen.button("Add a card").click()
    page.locator("#rivals").get_by_label("Fours").click()
    screen.in_dialog("12").click()
    expect(page.locator("#rivals summary")).to_contain_text("1 box filled")
    screen.button("Add a card").click()
    assert page.url.endswith("&rival=271&rival=fours=12&rival=")
    screen.check_accessibility()

    friend = visit(page.url)
    expect(friend.page.locator("#rivals summary")).to_contain_text(["1 box", "0 boxes"])
    for _ in range(2):
        friend.button("Remove this rival").last.click()
    expect(friend.page.locator("#answer")).to_contain_text(reason)
    assert friend.page.url.endswith("&rival=271")


@pytest.mark.parametrize(
    ("rivals", "kept", "problem"),
    [
        ("&rival=200" * 12, 9, "Only the first 9"),
        ("&rival=9999&rival=200", 1, "1575 at most"),
        ("&rival=fours=13,ones=2", 1, "Fours cannot hold 13"),
        ("&rival=Bo", 0, "left blank"),
    ],
)
def test_the_advisor_names_a_rival_that_it_cannot_take(server, visit, rivals, kept, problem):
    screen = visit(f"{server.url}/advisor?dice=22245{rivals}")
    expect(screen.page.locator("#problem")).to_contain_text(problem)
    expect(screen.page.locator("#rivals > li")).to_have_count(kept)
    expect(screen.button("Add a score")).to_be_enabled(enabled=kept < 9)


def test_a_final_score_counts_as_a_full_card_with_that_total(server):
    card = ",".join(f"{box}={points}" for box, points in ORDINARY_CARD.items())
    by_card, by_score = (
        server.when_ready(f"/api/v1/advice?dice=22245&rolls_left=2&rival={rival}").json()
        for rival in (card, 266)
    )
    assert by_card == by_score
    assert 0 < by_score["options"][0]["chance"] < 1
