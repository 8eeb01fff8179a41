"""The card on the screen follows its rule set, also one that is made up for the tests."""

import pytest
from playwright.sync_api import expect

from fivedice import Card
from tests.support.chromium import SMALL_PHONE
from tests.support.made_up_pads import ALL_PADS, IN_ORDER, SIX_DICE


@pytest.mark.parametrize("rules", ALL_PADS.values(), ids=ALL_PADS)
def test_it_is_drawn_and_takes_real_dice(every_pad, visit, rules):
    game = every_pad.game("Ann", rules=rules.id)
    screen, card = visit(game.url), Card(rules)
    expect(screen.page.locator(".cell")).to_have_count(len(rules.boxes))
    box = card.boxes_in_turn[-1]
    screen.tap_in("".join(map(str, box.example)))
    assert screen.offers() == card.choices(box.example)
    screen.cell(0, box.id).click()
    screen.expect_filled(0, box.id, box.points(box.example))
    card = card.score(box, box.example)
    expect(screen.sum(0, "total")).to_have_text(str(card.total))
    bars = [str(column.upper) for column in card.tally.columns if rules.upper_bonus]
    expect(screen.sum(0, "pace").locator("b")).to_have_text(bars)
    assert screen.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize("rules", [SIX_DICE, IN_ORDER], ids=lambda rules: rules.id)
def test_its_virtual_dice_and_its_guide(every_pad, visit, rules):
    screen = visit(every_pad.game("Ann", "Bo", rules=rules.id, dice="virtual").url)
    screen.roll()
    expect(screen.dice).to_have_count(rules.dice)
    assert screen.offers() == Card(rules).choices(screen.faces())
    screen.check_accessibility()
    screen.page.goto(f"{every_pad.url}/rules/{rules.id}")
    expect(screen.page.locator("#live-dice .die")).to_have_count(rules.dice)
    expect(screen.page.locator(".task-points").nth(1)).to_have_text(str(2 * (rules.dice - 2)))


@pytest.mark.parametrize("rules", ["kniffel", "yatzy-forced", "maxi-yatzy", "triple-yahtzee"])
def test_it_is_played_to_its_end_on_a_small_phone_and_printed_on_one_page(server, visit, rules):
    game = server.game("Ann", dice="virtual", rules=rules)
    screen, card = visit(game.url, SMALL_PHONE, hurry=True), Card.parse("", rules)
    page = screen.page
    while not card.full:
        screen.roll()
        offers, dice = screen.offers(), screen.faces()
        assert offers == card.choices(dice)
        if not card.filled:
            screen.fits(page.locator(".cell, .die, #roll"))
        box = max(offers, key=offers.get)
        screen.cell(0, box).click()
        screen.expect_filled(0, box, offers[box])
        card = card.score(box, dice)
    expect(page.locator("#result-title")).to_have_text(f"Ann scored {card.total}!")
    for address in (f"{game.url}/print", f"{server.url}/print?rules={rules}&count=10"):
        page.goto(address)
        table, footer = (
            page.locator(f".page {each}").bounding_box() for each in ("table", "footer")
        )
        assert table["y"] + table["height"] <= footer["y"]
        assert page.pdf(format="A4", prefer_css_page_size=True).count(b"/Type /Page\n") == 1


def test_a_german_table_starts_with_kniffel_and_has_no_joker_after_a_zero(own_server, visit):
    screen = visit(f"{own_server.url}/new", locale="de")
    expect(screen.page.locator("#rules input").first).to_be_checked()
    expect(screen.page.locator("#rules input").first).to_have_value("kniffel")
    game = own_server.game("Ann", "Bo", rules="kniffel")
    game.enter(0, "yahtzee", 50)
    game.enter(1, "yahtzee", 0)
    screen.page.goto(game.url)
    expect(screen.page.locator("#another-yahtzee")).to_contain_text("Kniffel")
    game.enter(0, "fives", "44444")
    expect(screen.page.locator("#another-yahtzee")).to_be_hidden()


def test_the_bonus_without_a_joker_is_entered_with_real_dice(server, visit):
    game = server.game("Ann", rules="yahtzee-plain:yahtzee_bonus=100")
    game.enter(0, "yahtzee", 50)
    screen = visit(game.url)
    screen.button("Another Yahtzee!").click()
    screen.dialog.locator(".keypad button").nth(3).click()
    screen.cell(0, "chance").click()
    expect(screen.sum(0, "total")).to_have_text("170")
