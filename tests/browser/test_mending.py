"""Undo takes the entry that it names, and a correction shows its result before it is saved."""

import pytest
from playwright.sync_api import expect

from tests.support.chromium import LAPTOP


def rows_of(screen):
    return screen.outcome.locator("tbody tr").evaluate_all(
        "rows => rows.map((row) => [...row.children].map((cell) => cell.textContent).join(' '))"
    )


@pytest.mark.parametrize("ended", [False, True])
def test_undo_after_a_trade_takes_the_named_entry_and_it_can_be_put_back(server, visit, ended):
    game = server.game("Ann", "Bob")
    anns = {"ones": 3, "twos": 6, "threes": 9}
    bobs = {"chance": 17, "large_straight": 40, "yahtzee": 50}
    boxes = [box["id"] for box in game.view["scorecard"]["boxes"]] * ended
    anns |= {box: 0 for box in boxes if box not in (*anns, "chance")}
    bobs |= {box: 0 for box in boxes if box not in bobs}
    for round_, bobs_entry in enumerate(bobs.items()):
        game.enter(1, *bobs_entry)
        if round_ < len(anns):
            game.enter(0, *list(anns.items())[round_])
    screen = visit(game.url, LAPTOP)
    screen.enter(0, "chance", 25)
    screen.correct(0, "chance", Player="Bob")
    screen.in_dialog("Save correction").click()
    screen.expect_filled(1, "chance", 25)
    before = game.cards()
    assert game.view["finished"] == ended

    line = screen.page.locator("#latest-text")
    expect(line).to_have_text("Bob scored 25 in Chance.")
    screen.button("Undo").click()
    expect(line).not_to_contain_text("25 in Chance")
    expect(screen.page.locator("#taken-back")).to_contain_text("Bob’s 25 in Chance was taken back.")
    game.wait_for(lambda view: "chance" not in view["players"][1]["boxes"])
    assert game.cards() | {(1, "chance"): 25} == before
    screen.button("Put back").click()
    screen.expect_filled(1, "chance", 25)
    assert game.cards() == before


@pytest.mark.usefixtures("solver")
def test_undo_from_a_filled_box_works_after_a_bot_has_moved(server, visit):
    game = server.game("Ann", {"name": "Bot", "bot": "casual"}, dice="virtual")
    screen = visit(game.url, LAPTOP)
    screen.roll()
    points = screen.offers()["chance"]
    screen.cell(0, "chance").click()
    screen.expect_filled(0, "chance", points)
    screen.cell(0, "chance").press("Enter")
    game.wait_for(lambda view: view["round"] == 2)
    expect(screen.button("Undo Ann’s")).to_have_accessible_description(f"{points} in Chance")
    screen.in_dialog("Undo").click()
    expect(screen.cell(0, "chance")).to_have_attribute("data-state", "offer")
    assert game.cards() == {}
    screen.button("Put back").click()
    screen.expect_filled(0, "chance", points)


def test_dice_that_pay_nothing_in_their_new_box_say_so_first(server, visit):
    game = server.game("Ann")
    game.enter(0, "chance", "66542")
    screen = visit(game.url)
    screen.correct(0, "chance", Box="Three of a Kind")
    assert rows_of(screen) == ["Three of a Kind open 0", "Chance 23 open", "Total 23 0"]
    assert game.view["version"] == 1
    screen.check_accessibility()


def test_a_trade_that_earns_a_bonus_says_so_first(server, visit):
    game = server.game("Ann")
    for box, points in (("yahtzee", 50), ("fives", 15), ("threes", 9)):
        game.enter(0, box, points)
    screen = visit(game.url)
    screen.correct(0, "threes", Box="Fives", Points="10")
    assert rows_of(screen) == ["Threes 9 15", "Fives 15 10", "Yahtzee bonus 0 100", "Total 74 175"]
    screen.in_dialog("Save correction").click()
    expect(screen.sum(0, "total")).to_have_text("175")


def test_a_refused_correction_says_why_and_cannot_be_saved(server, visit):
    game = server.game("Ann")
    game.enter(0, "chance", 23)
    screen = visit(game.url)
    screen.correct(0, "chance", Box="Ones")
    expect(screen.outcome).to_contain_text("23")
    screen.in_dialog("Save correction").click()
    expect(screen.dialog.get_by_role("alert")).to_have_text(screen.outcome.text_content())
    assert game.view["version"] == 1


@pytest.mark.parametrize(
    ("seat", "box", "player", "offered"),
    [
        (0, "ones", "Ann", 0),
        (0, "yahtzee", "Ann", 0),
        (0, "twos", "Ann", 6),
        (1, "fours", "Ann", 0),
        (1, "sixes", "Ann", 6),
        (0, "twos", "Bob", 0),
    ],
)
def test_another_yahtzee_is_offered_only_after_the_first(server, visit, seat, box, player, offered):
    game = server.game("Ann", "Bob")
    for anns, bobs in (("ones", "fours"), ("yahtzee", "fives"), ("twos", "sixes")):
        game.enter(0, anns, 50 if anns == "yahtzee" else 0)
        game.enter(1, bobs, 0)
    screen = visit(game.url, LAPTOP)
    screen.correct(seat, box, Player=player)
    expect(screen.dialog.locator("option", has_text="Another Yahtzee")).to_have_count(offered)


def test_after_a_correction_the_table_returns_to_whose_turn_it_is(server, visit):
    game = server.game("Ann", "Bob")
    game.enter(0, "ones", 3)
    game.enter(1, "twos", 4)
    screen = visit(game.url)
    screen.button("Bob 4 points").click()
    screen.correct(1, "twos", Points="6")
    screen.in_dialog("Save correction").click()
    expect(screen.button("Bob 6 points")).to_have_attribute("aria-pressed", "false")
    expect(screen.headline).to_have_text("Ann’s turn")
    expect(screen.cell(0, "fours")).to_be_visible()
