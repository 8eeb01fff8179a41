import pytest
from playwright.sync_api import expect

from tests.support.cases import seed_opening_with
from tests.support.chromium import LAPTOP

# Round 1 opens with four alike and the last die completes them. Round 2 opens with five alike.
TWO_YAHTZEES = 230961


@pytest.fixture(scope="module")
def seed_23344():
    return seed_opening_with((2, 3, 3, 4, 4))


@pytest.fixture
def game(server, seed_23344):
    return server.game("Ann", "Bo", dice="virtual", seed=seed_23344)


def test_a_whole_game(server, visit):
    game = server.game("Ann", dice="virtual", seed=TWO_YAHTZEES)
    screen = visit(game.url, reduced_motion="no-preference")
    screen.roll()
    for place in range(4):
        screen.dice.nth(place).click()
    screen.roll()
    yahtzee = screen.faces()
    screen.cell(0, "chance").click()
    screen.button("Undo").click()
    expect(screen.cell(0, "yahtzee")).to_have_text("50")
    assert screen.faces() == yahtzee
    screen.cell(0, "yahtzee").click()
    screen.expect_filled(0, "yahtzee", 50)

    screen.roll()
    screen.page.reload()
    expect(screen.page.locator("#prompt")).to_contain_text("must go there")
    ((box, points),) = screen.offers().items()
    assert points == sum(screen.faces())
    screen.cell(0, box).click()
    expect(screen.sum(0, "yahtzee_bonus")).to_have_text("100")

    for _ in range(11):
        screen.roll()
        box, points = max(screen.offers().items(), key=lambda offer: offer[1])
        screen.cell(0, box).click()
        screen.expect_filled(0, box, points)

    total = game.view["players"][0]["total"]
    expect(screen.page.locator("#result-title")).to_have_text(f"Ann scored {total}!")
    expect(screen.page.locator(".shower > *").last).to_be_attached()
    expect(screen.roll_button).to_be_hidden()
    expect(screen.button("Undo")).to_be_hidden()


def test_tapping_one_of_two_equal_dice_keeps_only_that_die(game, visit):
    screen = visit(game.url)
    screen.roll()
    screen.dice.nth(2).tap()
    expect(screen.dice.get_by_text("Kept").locator("visible=true")).to_have_count(1)
    kept, other = (screen.dice.nth(place).locator(".cube").bounding_box() for place in (2, 1))
    assert kept["y"] < other["y"]
    screen.roll()
    assert game.view["turn"]["held"] == [2]


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_a_double_click_uses_one_roll(game, visit, motion):
    screen = visit(game.url, LAPTOP, reduced_motion=motion)
    screen.roll_button.dblclick(delay=70)
    screen.wait_for_dice()
    assert game.view["turn"]["rolls_left"] == 2


@pytest.mark.parametrize(("motion", "moves"), [("reduce", False), ("no-preference", True)])
def test_dice_tumble_unless_motion_is_reduced(game, visit, motion, moves):
    screen = visit(game.url, reduced_motion=motion)
    screen.page.evaluate("""() => new MutationObserver(() => {
        window.moved ||= document.getAnimations().length > 0;
    }).observe(document.body, {subtree: true, attributes: true})""")
    screen.roll()
    assert screen.page.evaluate("window.moved") is moves


def test_rotating_reloading_and_waking_keep_the_card_the_dice_and_the_turn(game, visit):
    screen = visit(game.url)
    page = screen.page
    screen.roll()
    screen.dice.nth(3).tap()
    offers = screen.offers()
    for disturb in (
        lambda: page.set_viewport_size({"width": 844, "height": 390}),
        page.reload,
        lambda: page.evaluate("document.dispatchEvent(new Event('visibilitychange'))"),
    ):
        disturb()
        expect(screen.headline).to_have_text("Ann’s turn")
        expect(screen.dice.nth(3)).to_have_attribute("aria-pressed", "true")
        assert (screen.faces(), screen.offers()) == ([2, 3, 3, 4, 4], offers)
        screen.fits(screen.roll_button)


def test_a_zero_asks_once_while_other_boxes_would_pay(game, visit):
    screen = visit(game.url)
    screen.roll()
    screen.cell(0, "yahtzee").click()
    screen.in_dialog("Go back").click()
    assert game.view["players"][0]["boxes"] == {}
    screen.cell(0, "yahtzee").click()
    screen.in_dialog("Take 0").click()
    screen.expect_filled(0, "yahtzee", 0)
    expect(screen.button("Undo")).to_be_visible()
    screen.roll()
    expect(screen.button("Undo")).to_be_hidden()


def test_there_is_no_fourth_roll(game, visit):
    screen = visit(game.url)
    for _ in range(3):
        screen.roll()
    expect(screen.roll_button).to_have_text("Choose a box")
    expect(screen.roll_button).to_be_disabled()


def test_a_move_whose_answer_is_lost_counts_once(game, visit):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    screen = visit(game.url)
    screen.page.route("**/moves", lose_the_answer, times=1)
    screen.roll()
    assert game.view["version"] == 1
    expect(screen.page.locator("#toast")).to_be_empty()
