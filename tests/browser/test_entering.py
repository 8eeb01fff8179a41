"""A turn with real dice needs no arithmetic, and what it wrote can be seen."""

import pytest
from playwright.sync_api import expect

from tests.support.cases import ORDINARY_CARD
from tests.support.chromium import SHORT_PHONE
from tests.support.network import drop

# The moment after an entry lasts until the test ends it.
LONG_MOMENT = """() => {
    const wait = setTimeout;
    window.endMoment = null;
    window.setTimeout = (act, delay) => delay === 1300 ? void (endMoment = act) : wait(act, delay);
}"""
# With each die at its largest: how many there are, and the words that any of them touches.
COVERED = """() => {
    for (const fall of document.getAnimations()) {
        if (!fall.effect.target.closest(".shower")) continue;
        fall.pause();
        fall.currentTime = fall.effect.getTiming().delay + 650;
    }
    const dice = [...document.querySelectorAll(".shower > *")]
        .map((die) => die.getBoundingClientRect());
    const touches = (a) => dice.some(
        (b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom);
    const covered = [...document.querySelectorAll("body *")].flatMap((e) => [...e.childNodes])
        .filter((node) => {
            const range = new Range();
            range.selectNode(node);
            return node.nodeType === Node.TEXT_NODE && [...range.getClientRects()].some(touches);
        });
    return [dice.length, covered.map((node) => node.textContent)];
}"""


def add_up(screen, box, dice):
    screen.cell(0, box).click()
    for face in dice:
        screen.in_dialog(f"Add a {face}").click()


def test_five_tapped_dice_are_added_up_beside_the_points(server, visit):
    game = server.game("Ann")
    screen = visit(game.url, SHORT_PHONE)
    screen.cell(0, "chance").click()
    screen.fits(screen.dialog.locator("button:visible"))
    place = screen.in_dialog("Add a 6").bounding_box()
    for face in "6651":
        screen.in_dialog(f"Add a {face}").click()
    expect(screen.dialog).to_contain_text("6 + 6 + 5 + 1 = 18")
    screen.in_dialog("Take back the last die").click()
    screen.page.keyboard.type("324")  # The sixth die is one too many.
    expect(screen.dialog).to_contain_text("6 + 6 + 5 + 3 + 2 = 22")
    assert screen.in_dialog("Add a 6").bounding_box() == place
    screen.check_accessibility()
    screen.in_dialog("Score 22").click()
    screen.expect_filled(0, "chance", 22)
    assert sorted(game.view["players"][0]["entries"][0]["dice"]) == [2, 3, 5, 6, 6]


@pytest.mark.parametrize(
    ("rules", "box", "dice", "says", "button", "points"),
    [
        ("yahtzee", "four_of_a_kind", "55521", "do not make Four of a Kind", "Take 0", 0),
        ("yatzy", "two_pairs", "66551", "Score 22", "Score 22", 22),
        ("yatzy", "full_house", "66555", "= 27", "Score 27", 27),
    ],
)
def test_the_rules_say_what_tapped_dice_pay(server, visit, rules, box, dice, says, button, points):
    screen = visit(server.game("Ann", rules=rules).url)
    add_up(screen, box, dice)
    expect(screen.dialog).to_contain_text(says)
    expect(screen.dialog).not_to_contain_text("= 23")  # Only four dice count in Two Pairs.
    screen.in_dialog(button).click()
    screen.expect_filled(0, box, points)


def test_tapped_dice_are_added_up_without_a_connection(server, visit):
    screen = visit(server.game("Ann").url)
    screen.page.route("**/moves*", drop)
    add_up(screen, "chance", "66532")
    expect(screen.dialog).to_contain_text("= 22")
    screen.in_dialog("Score these dice").click()
    screen.expect_pending(0, "chance", "…")
    screen.page.unroute("**/moves*")
    screen.expect_filled(0, "chance", 22)


def test_a_tapped_joker_is_sent_where_it_belongs(server, visit):
    game = server.game("Ann")
    game.enter(0, "yahtzee", 50)
    screen = visit(game.url)
    add_up(screen, "chance", "44444")
    screen.in_dialog("Choose a box").click()
    expect(screen.page.locator("#prompt")).to_contain_text("five 4s must go there")
    expect(screen.notices).to_be_empty()


@pytest.mark.parametrize(
    ("rules", "box", "offers"), [("yahtzee", "yahtzee", 1), ("yatzy", "yatzy", 0)]
)
def test_the_filled_yahtzee_box_offers_another_where_there_is_a_joker(
    server, visit, rules, box, offers
):
    game = server.game("Ann", rules=rules)
    game.enter(0, box, 50)
    screen = visit(game.url)
    screen.cell(0, box).click()
    expect(screen.in_dialog("Undo")).to_be_visible()
    expect(screen.in_dialog("Another Yahtzee!")).to_have_count(offers)
    if offers:
        screen.in_dialog("Another Yahtzee!").click()
        screen.in_dialog("4").click()
        expect(screen.page.locator("#prompt")).to_contain_text("100 bonus!")


def test_an_entry_stays_in_sight_and_the_next_tap_is_the_next_players(server, visit):
    screen = visit(server.game("Ann", "Bo").url)
    page = screen.page
    page.evaluate(LONG_MOMENT)
    screen.enter(0, "fours", 12)
    expect(screen.cell(0, "fours")).to_be_visible()
    expect(screen.sum(1, "total")).to_have_css("opacity", "0")
    expect(screen.headline).to_have_text("Bo’s turn")

    spot = screen.cell(0, "ones").bounding_box()
    page.touchscreen.tap(spot["x"] + 10, spot["y"] + 10)
    expect(screen.dialog).to_contain_text("Ones for Bo")
    expect(screen.cell(0, "fours")).to_be_hidden()
    screen.in_dialog("3").click()
    expect(screen.cell(1, "ones")).to_be_visible()
    page.evaluate("endMoment()")
    expect(screen.cell(1, "ones")).to_be_hidden()
    expect(screen.sum(0, "total")).to_have_css("opacity", "1")


def test_a_roll_or_an_undo_ends_the_moment(server, visit):
    game = server.game("Ann", "Bo", dice="virtual")
    game.move("roll")
    screen = visit(game.url)
    screen.page.evaluate(LONG_MOMENT)
    for ending in ({"kind": "undo", "seat": 0, "box": "chance"}, {"kind": "roll"}):
        screen.cell(0, "chance").click()
        expect(screen.page.locator("#paper")).to_have_attribute("data-lingering", "true")
        game.move(**ending)
        expect(screen.page.locator("#paper")).to_have_attribute("data-lingering", "false")


def test_confetti_covers_no_score_and_no_message(server, visit):
    game = server.game("Ann", "Bo")
    *earlier, last = ORDINARY_CARD.items()
    for box, points in earlier:
        game.enter(0, box, points)
        game.enter(1, box, 0)
    game.enter(1, last[0], 0)
    page = visit(game.url, reduced_motion="no-preference").page
    game.enter(0, *last)
    page.wait_for_function("() => document.querySelector('.shower > *')")
    dice, covered = page.evaluate(COVERED)
    assert (dice > 10, covered) == (True, [])
    page.evaluate("document.getElementById('result-title').append(' Well done!'.repeat(9))")
    assert page.evaluate(COVERED)[1] == []
