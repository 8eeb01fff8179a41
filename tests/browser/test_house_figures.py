"""The guide, the Advisor, practice and printed cards state a house's own figures."""

import pytest
from playwright.sync_api import expect

from fivedice.rules import rule_set

RULES = "yahtzee:full_house=30,upper_bonus=50,yahtzee_bonus=0"
CHANGES = "Official rules, with Upper bonus 50, Full House 30 and Yahtzee bonus 0."


@pytest.fixture(scope="module", autouse=True)
def solved(server):
    server.game("Ann", rules=RULES)
    assert server.when_ready(f"/api/v1/aims?rules={RULES}").is_success


def test_the_guide(server, visit):
    page = visit(f"{server.url}/rules/{RULES}").page
    expect(page.locator("h1")).to_have_text("House rules")
    expect(page.locator("main > .felt")).to_contain_text(CHANGES)
    expect(page.locator("#bonuses")).to_contain_text("Upper bonus: 50 points")
    expect(page.locator("#bonuses")).not_to_contain_text("Yahtzee")
    expect(page.locator("#joker-answer")).to_contain_text("These rules have no Yahtzee bonus.")
    page.locator("#joker").get_by_role("button", name="Fours").click()
    expect(page.locator("#joker-answer")).to_contain_text("Full House 30")


def test_another_joker_is_still_explained_and_keeps_the_houses_bonus(server, visit):
    page = visit(f"{server.url}/rules/yahtzee-free-joker:yahtzee_bonus=50").page
    expect(page.locator("#joker")).to_contain_text(rule_set("yahtzee-free-joker").summary)
    expect(page.locator("#joker-answer")).to_contain_text("Fours 20 + 50")


def test_the_advisor_and_practice(server, visit):
    page = visit(f"{server.url}/advisor?dice=44444&card=fours=8,yahtzee=50&rules={RULES}").page
    expect(page.locator("#others")).to_contain_text("30 in Full House")
    expect(page.get_by_label("Yahtzee bonus", exact=True)).to_have_count(0)
    assert page.url.endswith(RULES)
    with page.expect_response(lambda answer: "/api/v1/puzzle" in answer.url) as dealt:
        page.goto(f"{server.url}/practice?rules={RULES}")
    expect(page.locator(".small-card")).to_be_visible()
    assert server.http.get(dealt.value.url).json()["rules"] == RULES


def test_a_printed_card(server, visit):
    page = visit(f"{server.url}/print?rules={RULES}").page
    page.get_by_label("For one player").check()
    expect(page.locator(".page thead")).to_contain_text("Game 1")
    for words in ("Full House 30 points", "50 for 63 or more", f"House rules. {CHANGES}", "Joker"):
        expect(page.locator(".page")).to_contain_text(words)
    expect(page.locator(".page .yahtzee_bonus")).to_have_count(0)
