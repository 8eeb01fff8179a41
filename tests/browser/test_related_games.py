"""Yatzy and Yacht, all through the app."""

import re

import pytest
from playwright.sync_api import expect

from fivedice.rules import RULE_SETS


@pytest.mark.parametrize("rules", ["yatzy", "yacht"])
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
    expect(page.locator(".reason")).to_contain_text(re.compile("^(Keep|Take|Roll)"))
    game = server.game_at(page.url)
    total = game.play_out()["players"][0]["total"]
    page.get_by_role("link", name="Review").click()
    expect(page.locator(".splits b")).to_have_text(str(total))
    page.get_by_role("link", name="Print").click()
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="Letter"))) == 1

    page.goto(server.game("Ann", rules=rules).url)
    screen.enter(0, rules, 50)
    screen.enter(0, "full_house", 28)
    page.goto(f"{server.url}/stats?player=Ann")
    expect(page.locator(".headline-figures")).to_contain_text(RULE_SETS[rules].game)
