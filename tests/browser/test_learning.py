"""The guide, the guided game, the review, puzzles and printed cards."""

import os
import re
import shutil
from itertools import count

import pytest
from playwright.sync_api import expect

from fivedice import Cup
from fivedice.coach import review
from fivedice.solver.table_file import TABLE_FILE
from tests.support.cases import ORDINARY_CARD
from tests.support.chromium import LAPTOP, PHONE, SHORT_PHONE
from tests.support.games import played, played_on
from tests.support.server import Server

TABLE = {"Ann": "beginner", "Bo": "strong"}


@pytest.fixture(scope="module")
def finished(server, odds):
    server.when_ready("/api/v1/aims")
    return played_on(server, odds.solver, TABLE, seed=3)


def play_in_puzzle(frame, move):
    if hasattr(move, "box"):
        return frame.locator(f'button[data-box="{move.box}"]').click()
    for face in move.faces:
        frame.get_by_role("button", name=re.compile(f"Die .: {face}"), pressed=False).first.click()
    return frame.get_by_role("button", name=re.compile("^Roll")).click()


@pytest.mark.usefixtures("finished")
def test_the_guides_examples_are_live(server, visit):
    page = visit(f"{server.url}/guide").page

    def points(box):
        return page.locator(f'#boxes [data-box="{box}"] .task-points')

    expect(points("three_of_a_kind")).to_have_text("15")
    page.locator("#live-dice").get_by_label("Die 4: 4").click()
    expect(points("full_house")).to_have_text("25")
    points("large_straight").click()
    expect(points("small_straight")).to_have_text("30")

    answer = page.locator("#joker-answer")
    expect(answer.locator("li")).to_have_text(["Fours 20 + 100"])
    page.locator("#joker").get_by_role("button", name="Fours").click()
    page.get_by_label("Holds 0").check()
    expect(answer).to_contain_text("there is no bonus")
    expect(answer).to_contain_text("Large Straight 40")

    written = page.locator(".worked").first
    expect(written).to_be_visible()
    page.locator("#lessons summary").first.click()
    expect(written).to_be_hidden()
    lesson = page.locator("#lessons .puzzle").first
    expect(lesson).not_to_contain_text("Keep 2 2 2")
    lesson.get_by_role("button", name="Chance 15").click()
    expect(lesson).to_contain_text(re.compile("“Take 15 in Chance” gives away .*Keep 2 2 2: "))
    lesson.get_by_role("button", name="Next roll").click()
    expect(lesson).to_contain_text("Second roll.")


def test_a_guided_game_explains_each_step_once(server, visit):
    def five_alike(seed, round_):
        return len(set(Cup(seed).throw(0, round_, 1))) == 1

    seed = next(s for s in count() if any(five_alike(s, round_) for round_ in range(3, 12)))
    screen = visit(f"{server.url}/new?guided=true")
    page, tip = screen.page, screen.page.locator("#tip")
    page.get_by_label("Player’s name").fill("Ann")
    screen.button("Start game").click()
    expect(tip).to_contain_text("Tap Roll")
    expect(page.locator('[data-aim="chance"]')).to_have_text("Aim 20+")
    game = server.game_at(page.url)
    game.use_seed(seed)

    screen.roll()
    expect(tip).to_contain_text("Tap the dice that you like")
    screen.roll()
    expect(tip).to_contain_text("Each box is used only once")
    seen = []

    def move(kind, **fields):
        view = game.move(kind, **fields)
        expect(screen.sum(0, "total")).to_have_text(str(view["players"][0]["total"]))
        if view["turn"]["dice"]:
            expect(screen.dice.first).to_have_attribute("data-blank", "false")
            expect(page.locator("#rolls-left")).to_have_text(
                ["", "1 left", "2 left"][view["turn"]["rolls_left"]]
            )
        else:
            expect(screen.dice.first).to_have_attribute("data-blank", "true")
        if tip.is_visible():
            seen.append(tip.get_attribute("data-step"))
        return view["turn"]

    move("score", box="yahtzee")
    while not game.view["finished"]:
        turn = move("roll")
        while turn["rolls_left"] and not any(turn["choices"].values()):
            turn = move("roll")
        move("score", box=max(turn["choices"], key=turn["choices"].get))
    assert sorted(seen) == ["bonus", "joker", "zero"]


def test_with_real_dice_each_tip_passes_with_its_turn(server, visit):
    game = server.game("Ann")
    screen = visit(game.url)
    screen.button("Help").click()
    screen.in_dialog("Explain each step as it comes").click()
    tip = screen.page.locator("#tip")
    for box, words in [("ones", "Get 63"), ("twos", "take a 0"), ("yahtzee", "no bonus")]:
        game.enter(0, box, 0)
        expect(tip).to_contain_text(words)
    game.enter(0, "threes", 0)
    expect(tip).to_be_hidden()


def test_a_card_that_does_not_fit_says_so(server, visit):
    screen = visit(server.game("Ann", dice="virtual").url, SHORT_PHONE)
    expect(screen.button("More boxes")).to_be_hidden()
    screen.page.set_viewport_size({"width": 360, "height": 480})
    screen.button("More boxes").click()
    screen.fits(screen.cell(0, "chance"))
    expect(screen.button("More boxes")).to_be_hidden()


def test_tips_can_be_skipped_and_a_box_explains_itself_in_any_view(server, visit):
    screen = visit(server.game("Ann", "Bo").url)
    tip = screen.page.locator("#tip")
    expect(tip).to_be_hidden()
    screen.button("Help").click()
    screen.in_dialog("Explain each step as it comes").click()
    expect(tip).to_contain_text("Roll your five dice")
    screen.button("Skip the tips").click()
    screen.page.reload()
    screen.enter(0, "ones", 3)
    expect(tip).to_be_hidden()

    screen.cell(1, "fours").click()
    screen.in_dialog("How Fours is scored").click()
    expect(screen.dialog).to_contain_text("Aim for 12 or more.")
    screen.in_dialog("Close").click()
    screen.button("Show all cards").click()
    screen.button("Full House").click()
    expect(screen.dialog).to_contain_text("Full House")


@pytest.mark.usefixtures("finished")
def test_the_guide_has_the_rules_at_once_and_the_tips_when_the_coach_is_ready(
    tmp_path, solver, monkeypatch, visit
):
    # A named pipe in the table's place holds the load up until the test lets it go on.
    table = TABLE_FILE.path(solver.rules)
    monkeypatch.setenv("FIVEDICE_CACHE", str(tmp_path))
    for figures in table.parent.glob("*.boxes"):
        shutil.copy(figures, tmp_path)
    os.mkfifo(TABLE_FILE.path(solver.rules))
    with Server(tmp_path) as cold:
        page = visit(f"{cold.url}/guide").page
        expect(page.locator("#waiting")).to_contain_text("warming up")
        expect(page.locator(".task-points").nth(1)).to_have_text("6")
        expect(page.locator("#bonuses")).to_contain_text("3 + 6 + 9 + 12 + 15 + 18 = 63")
        TABLE_FILE.path(solver.rules).write_bytes(table.read_bytes())
        expect(page.locator("#tips")).to_be_visible()


def test_a_review_and_its_puzzles(finished, odds, visit):
    ann, bo = review(odds.solver, played(odds.solver, TABLE, seed=3), odds)
    page = visit(finished.url).page
    page.get_by_role("link", name="Review").click()
    expect(page.locator(".splits tbody tr").first).to_contain_text(f"−{ann.lost:.1f}")
    expect(page.locator(".chart .line.chosen")).to_have_count(3)

    worst = ann.costliest(3)[0]
    page.locator(".mark.mistake").first.press("Enter")
    expect(page.locator("details[open]")).to_contain_text(f"Better: {worst.words_for(worst.best)}")
    puzzle = page.locator("#puzzle")
    second = ann.costliest(3)[1]  # The takeaway has just told the worst.
    play_in_puzzle(puzzle, second.best)
    expect(puzzle).to_contain_text("Right!")
    expect(puzzle).to_contain_text(f"lost {second.cost:.1f} points")

    page.get_by_role("link", name="Bo", exact=True).click()
    expect(page.locator("#round-13")).to_contain_text(f"Total {bo.total},")


def test_a_points_only_review_says_what_is_missing(server, visit):
    game = server.game("Ann")
    for box, points in ORDINARY_CARD.items():
        game.enter(0, box, points)
    page = visit(f"{game.url}/review").page
    expect(page.locator("#missing")).to_contain_text("Only points were entered")
    expect(page.locator(".together")).to_have_text("+11.4")
    expect(page.locator(".mark, #puzzle")).to_have_count(0)


def test_practice_deals_one_puzzle_after_another(server, visit):
    screen = visit(f"{server.url}/practice")
    for tried in (1, 2):
        screen.page.locator('.small-card button:not([aria-disabled="true"])').first.click()
        expect(screen.page.locator("#set [data-right]")).to_have_count(tried)
        screen.button("Next puzzle").click()


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_each_card_prints_on_one_page_with_room_to_write(server, finished, visit, paper):
    page = visit(f"{finished.url}/print", LAPTOP, color_scheme="dark").page
    expect(page.locator(".total td")).to_have_text(
        [str(p["total"]) for p in finished.view["players"]]
    )
    names = ",".join(f"{'Wilhelmina ' * 3}{n}" for n in range(10))
    queries = [
        f"card={card}&{rest}"
        for card in ("classic", "beginner")
        for rest in ("count=5", "count=7&columns=games", f"names={names}")
    ]
    page.emulate_media(media="print")
    for address in (page.url, *(f"{server.url}/print?{query}" for query in queries)):
        page.goto(address)
        pdf = page.pdf(format=paper, prefer_css_page_size=True)
        assert len(re.findall(rb"/Type\s*/Page\b", pdf)) == 1, address
        table, footer = (
            page.locator(f".page > {part}").bounding_box() for part in ("table", "footer")
        )
        assert table["y"] + table["height"] <= footer["y"], address
        cell = page.locator(".page td").last.bounding_box()
        assert (cell["width"] * 25.4 / 96 > 14, cell["height"] * 25.4 / 96 > 7) == (True, True), (
            address
        )


def test_the_print_settings_redraw_the_card(server, visit):
    page = visit(f"{server.url}/print").page
    page.get_by_label("Names").fill("Ann, Bo")
    page.get_by_label("For one player").check()
    expect(page.locator(".blank bdi")).to_have_text(["Ann", "Bo"])
    expect(page.locator("#count-field")).to_contain_text("Games")


@pytest.mark.parametrize(
    ("device", "scheme"), [(PHONE, "light"), (LAPTOP, "dark")], ids=["phone", "laptop"]
)
def test_no_learning_screen_has_a_serious_axe_finding(server, finished, visit, device, scheme):
    screen = visit(f"{server.url}/guide", device, color_scheme=scheme)
    page = screen.page
    screen.check_each(
        [page.locator("#joker-answer li").wait_for],
        [lambda: page.goto(f"{finished.url}/review"), page.locator("#round-1 summary").click],
        [
            lambda: page.goto(f"{server.url}/practice"),
            page.locator(".small-card button").first.click,
            page.locator(".verdict").wait_for,
        ],
        [lambda: page.goto(f"{server.url}/print?card=beginner")],
        [lambda: page.goto(server.game("Ann", dice="virtual").url), screen.button("Help").click],
        [
            screen.in_dialog("Show the beginner’s card").click,
            screen.button("Help").click,
            screen.in_dialog("Explain each step as it comes").click,
        ],
        [screen.button("Help").click, screen.in_dialog("Chance").click],
    )
