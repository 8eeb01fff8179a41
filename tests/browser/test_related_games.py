"""Yatzy and the two Yachts, all through the app."""

import re

import pytest
from playwright.sync_api import expect

from fivedice.rules import RULE_SETS
from tests.support.chromium import LAPTOP


@pytest.mark.parametrize("rules", ["yatzy", "yacht", "yacht-classic"])
def test_a_game_from_its_rules_page_to_the_record_book(own_server, visit, rules):
    server, boxes = own_server, RULE_SETS[rules].boxes
    server.when_ready(f"/api/v1/aims?rules={rules}")
    screen = visit(f"{server.url}/rules/{rules}")
    page = screen.page
    expect(page.locator(".task-points")).to_have_count(len(boxes))
    expect(page.locator(".task-points").nth(1)).to_have_text("6")
    expect(page.locator("#boxes")).not_to_contain_text("Yahtzee")
    screen.check_accessibility()

    page.get_by_role("link", name="Learn by playing").first.click()
    page.get_by_label("Player’s name").fill("Ann")
    screen.button("Start game").click()
    screen.roll()
    expect(page.locator("#round")).to_have_text(f"Round 1 of {len(boxes)}")
    screen.button("Hint").click()
    expect(page.locator("#advice")).to_contain_text(re.compile("^(Keep|Take|Roll)"))
    game = server.game_at(page.url)
    total = game.play_out()["players"][0]["total"]
    page.get_by_role("link", name="Review").click()
    expect(page.locator(".splits b")).to_have_text(str(total))
    page.get_by_role("link", name="Print").click()
    page.wait_for_url("**/print*")
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="Letter"))) == 1

    page.goto(server.game("Ann", rules=rules).url)
    screen.enter(0, RULE_SETS[rules].yahtzee_box, 50)
    screen.enter(0, "full_house", 28)
    page.goto(f"{server.url}/stats?player=Ann")
    expect(page.locator(".headline-figures")).to_contain_text(RULE_SETS[rules].game)


def expect_no_bonus(page, ready):
    """Hidden text counts, since another layout may show it."""
    expect(page.locator(ready).first).to_be_visible()
    text = " ".join(page.locator("main").text_content().split()).replace("no bonus and", "")
    assert not re.findall(r"(?i).{0,30}(?:bonus|\bpace\b|race to|of 63|63 or more)", text), page.url


def test_no_page_of_a_game_without_a_bonus_speaks_of_one(own_server, visit):
    server, rules = own_server, "rules=yacht-classic"
    aims = server.when_ready(f"/api/v1/aims?{rules}").json()["aims"]
    assert aims["ones"] == 1  # From perfect play, where a bonus would ask for 3.
    game = server.game("Ann", rules="yacht-classic")
    screen = visit(game.url)
    page = screen.page
    screen.button("Help").click()
    screen.in_dialog("Explain each step as it comes").click()
    for face, box in enumerate(RULE_SETS["yacht-classic"].boxes[:6], 1):
        screen.enter(0, box.id, 4 * face)
        expect_no_bonus(page, ".scorecard")
    expect(screen.sum(0, "total")).to_have_text("84")
    expect(page.locator(".sum")).to_have_count(0)
    game.play_out()
    virtual = server.game("Bo", dice="virtual", rules="yacht-classic")
    virtual.play_out()

    page = visit(server.url, LAPTOP).page
    for path, ready in (
        (f"/games/{game.id}", ".scorecard"),
        (f"/games/{game.id}/tv", ".scorecard"),
        (f"/games/{game.id}/print", ".page"),
        (f"/games/{virtual.id}/review", ".splits"),
        ("/rules/yacht-classic", ".task-points"),
        (f"/print?{rules}&card=beginner", ".aim"),
        (f"/practice?{rules}", ".small-card"),
        (f"/advisor?{rules}&dice=66612&card=threes=15,fours=20,fives=20", ".reason"),
        (f"/history/{game.id}", ".past-card"),
        ("/stats?player=Ann", ".headline-figures"),
    ):
        page.goto(server.url + path)
        expect_no_bonus(page, ready)


@pytest.mark.parametrize(
    ("rules", "title"),
    [("yacht", "Modern Yacht"), ("yacht-classic", "Classic Yacht"), ("yahtzee-plain", "Yahtzee")],
)
def test_headings_tell_the_two_yachts_apart(server, visit, rules, title):
    page = visit(f"{server.url}/print?rules={rules}").page
    expect(page.locator(".page h2")).to_have_text(title)
    page.goto(f"{server.url}/rules/{rules}")
    expect(page).to_have_title(f"How to play {title} · fivedice")
    others = page.get_by_role("navigation", name="Other rules").get_by_text("Yacht")
    expect(others).to_have_text([n for n in ("Modern Yacht", "Classic Yacht") if n != title])
