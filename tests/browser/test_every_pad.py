"""The card on the screen follows its rule set, also one that is made up for the tests."""

import pytest
from playwright.sync_api import expect

from fivedice import Card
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
