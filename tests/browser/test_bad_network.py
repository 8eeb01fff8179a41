"""No tap is lost or overtaken, and whatever the screen says about the network is true."""

import random

import pytest
from playwright.sync_api import expect

from tests.support.chromium import LAPTOP
from tests.support.network import drop, lose_the_answer

MOVES = "**/moves"


def test_a_joker_made_offline_earns_its_bonus(server, visit):
    game = server.game("Ann")
    game.enter(0, "fours", 12)
    screen = visit(game.url)
    screen.page.context.set_offline(True)
    screen.choose(0, "yahtzee", 50)
    screen.button("Another Yahtzee!").click()
    expect(screen.dialog).to_contain_text("100 bonus")
    screen.in_dialog("4").click()
    screen.cell(0, "full_house").click()
    screen.expect_pending(0, "full_house", "…")
    screen.page.context.set_offline(False)
    expect(screen.sum(0, "total")).to_have_text("187")


def test_a_joker_put_in_the_wrong_box_offline_is_refused_by_name(server, visit):
    game = server.game("Ann")
    game.enter(0, "yahtzee", 50)
    screen = visit(game.url)
    screen.page.context.set_offline(True)
    screen.button("Another Yahtzee!").click()
    screen.in_dialog("4").click()
    screen.cell(0, "large_straight").click()
    screen.page.context.set_offline(False)
    expect(screen.page.get_by_text("in Large Straight was not saved").first).to_be_visible()
    assert screen.offers() == {"fours": 20}


def test_a_bot_says_that_it_waits_for_the_connection(server, visit):
    screen = visit(server.game("Ann", {"name": "Bo", "bot": "casual"}).url)
    screen.page.route(MOVES, drop)
    screen.choose(0, "ones", 3)
    expect(screen.page.locator("#goings-on")).to_contain_text("Bo will play as soon as")


def test_a_corrections_result_comes_by_itself_after_a_dropped_connection(server, visit):
    game = server.game("Ann")
    game.enter(0, "ones", 3)
    screen = visit(game.url)
    screen.page.context.set_offline(True)
    screen.correct(0, "ones", Points="4")
    expect(screen.outcome).to_contain_text("offline")
    screen.page.context.set_offline(False)
    expect(screen.outcome).to_contain_text("Total")


@pytest.mark.usefixtures("solver")
def test_a_move_that_the_tutor_held_up_is_not_dropped_in_silence(server, visit):
    game = server.game("Ann", dice="virtual", coach="tutor", seed=1)
    game.move("roll")
    game.hint()
    screen = visit(game.url)
    screen.cell(0, "yahtzee").click()
    expect(screen.in_dialog("Play it anyway")).to_be_visible()
    faces = game.move("roll")["turn"]["dice"]
    expect(screen.page.locator("#announcer")).to_contain_text(", ".join(map(str, faces)))
    screen.in_dialog("Play it anyway").click()
    expect(screen.page.locator("#toast")).to_contain_text("was not made")


def test_entries_made_offline_are_marked_and_saved_in_order(server, visit):
    game = server.game("Ann", "Bob")
    screen = visit(game.url)
    screen.page.context.set_offline(True)
    screen.choose(0, "fives", 15)
    screen.choose(1, "sixes", 18)
    screen.choose(0, "ones", 2)
    expect(screen.page.locator("#saving")).to_have_text("3 moves not saved yet")
    expect(screen.cell(1, "sixes")).to_have_accessible_name("Bob, Sixes: 18, not saved yet")
    screen.check_accessibility()
    screen.page.context.set_offline(False)
    screen.expect_filled(0, "ones", 2)
    assert game.cards() == {(0, "fives"): 15, (1, "sixes"): 18, (0, "ones"): 2}
    expect(screen.page.locator("#saving")).to_be_empty()


def test_waiting_moves_survive_a_reload_and_show_on_the_home_page(server, visit):
    game = server.game("Ann")
    screen = visit(game.url)
    screen.page.route(MOVES, drop)
    screen.choose(0, "fives", 15)
    screen.page.goto(server.url)
    expect(screen.page.locator(f'[data-game="{game.id}"]')).to_contain_text("waiting")
    screen.page.goto(game.url)
    screen.expect_pending(0, "fives", 15)
    screen.page.unroute(MOVES)
    screen.expect_filled(0, "fives", 15)


def test_with_virtual_dice_the_first_box_tapped_is_the_one_saved(server, visit):
    game = server.game("Ann", dice="virtual")
    screen = visit(game.url)
    screen.roll()
    screen.page.context.set_offline(True)
    ones = screen.offers()["ones"]
    screen.cell(0, "ones").click()
    if not ones:
        screen.in_dialog("Take 0").click()
    screen.cell(0, "chance").click()
    expect(screen.page.locator("#toast")).to_contain_text(f"{ones} in Ones is waiting")
    screen.page.context.set_offline(False)
    screen.expect_filled(0, "ones", ones)
    assert game.cards() == {(0, "ones"): ones}


def test_a_lost_answer_troubles_nobody_when_the_card_shows_the_move(server, visit):
    game = server.game("Ann", "Bob")
    screen = visit(game.url)
    screen.page.route(MOVES, lose_the_answer)
    screen.choose(0, "fives", 15)
    screen.cell(1, "sixes").click()
    screen.expect_filled(0, "fives", 15)
    expect(screen.dialog.get_by_role("heading")).to_have_text("Sixes for Bob")
    screen.in_dialog("18").click()
    screen.expect_filled(1, "sixes", 18)
    for quiet in ("#saving", "#toast", "#notices"):
        expect(screen.page.locator(quiet)).to_be_empty()
    assert game.view["version"] == 2


def test_a_refused_move_is_named_until_it_is_read_and_the_next_is_saved(server, visit):
    game = server.game("Ann", "Bob", "Cy")
    screen = visit(game.url)
    screen.page.context.set_offline(True)
    screen.choose(0, "fives", 15)
    screen.choose(1, "sixes", 18)
    screen.cell(2, "ones").click()
    game.enter(0, "twos", 4)
    screen.page.context.set_offline(False)
    expect(screen.notices).to_contain_text("Ann’s 15 in Fives was not saved.")
    screen.expect_filled(1, "sixes", 18)
    expect(screen.dialog.get_by_role("heading")).to_have_text("Ones for Cy")
    screen.page.reload()
    screen.check_accessibility()
    screen.button("Dismiss").click()
    screen.page.reload()
    screen.expect_filled(0, "twos", 4)
    expect(screen.notices).to_be_empty()


def test_a_full_disk_keeps_the_move_and_says_why(server, visit):
    full = {"error": {"code": "not_saved", "message": "The disk is full."}}
    screen = visit(server.game("Ann").url)
    screen.page.route(MOVES, lambda route: route.fulfill(status=503, json=full))
    screen.choose(0, "fives", 15)
    expect(screen.notices).to_contain_text("Ann’s 15 in Fives was not saved. The disk is full.")
    screen.page.unroute(MOVES)
    screen.expect_filled(0, "fives", 15)
    expect(screen.notices).to_be_empty()


def test_two_tabs_send_a_waiting_move_once(server, visit):
    game = server.game("Ann")
    screen = visit(game.url)
    screen.page.context.route(MOVES, drop)
    screen.choose(0, "fives", 15)
    other = screen.page.context.new_page()
    other.goto(game.url)
    expect(other.locator("#saving")).to_have_text("1 move not saved yet")
    screen.page.context.unroute(MOVES)
    screen.expect_filled(0, "fives", 15)
    expect(other.locator("#saving")).to_be_empty()
    assert game.view["version"] == 1


@pytest.mark.usefixtures("odds")
def test_a_tv_drops_old_chances_and_fetches_new_ones_by_itself(server, visit):
    game = server.game("Ann", "Bob")
    tv = visit(f"{game.url}/tv", LAPTOP)
    bar, note = tv.page.locator("#chance-bar"), tv.page.locator("#chance-note")
    tv.button("Show win chances").click()
    expect(bar).to_contain_text("%")
    old = bar.text_content()
    tv.page.route("**/odds", drop)
    game.enter(0, "yahtzee", 50)
    expect(note).to_contain_text("Cannot reach fivedice")
    expect(bar).to_have_text("")
    tv.page.unroute("**/odds")
    expect(note).to_contain_text("Chance of winning")
    assert bar.text_content() != old


def test_hidden_chances_stop_asking(server, visit):
    waiting = {"error": {"code": "solver_not_ready", "message": "Warming up."}}
    tv = visit(f"{server.game('Ann', 'Bob').url}/tv", LAPTOP)
    asked = []
    tv.page.route("**/odds", lambda route: asked.append(route))
    with tv.page.expect_request("**/odds"):
        tv.button("Show win chances").click()
    tv.button("Show win chances").click()
    asked[0].fulfill(status=503, json=waiting)
    tv.page.wait_for_timeout(300)
    assert len(asked) == 1


class Slips:
    """Makes random entries, undos and corrections, and notes what the screen promises."""

    def __init__(self, screen, chance, scorecard):
        self.screen, self.page, self.chance = screen, screen.page, chance
        self.boxes = {box["name"]: box for box in scorecard["boxes"]}
        self.promised = {}

    def enter(self):
        seat = int(self.page.locator('.cell[data-state="open"]').first.get_attribute("data-seat"))
        box = self.chance.choice(
            [box for box in self.boxes.values() if (seat, box["id"]) not in self.promised]
        )
        # A Joker may be refused, which is another test's business.
        points = self.chance.choice([n for n in box["values"] if str(n) not in box["five_alike"]])
        self.screen.choose(seat, box["id"], points)
        self.promised[seat, box["id"]] = points

    def undo(self):
        if self.screen.button("Undo").is_visible():
            line = self.page.locator("#latest-text").text_content()
            self.screen.button("Undo").click()
            del self.promised[self.named_in(line)]

    def put_back(self):
        if self.screen.button("Put back").is_visible():
            line = self.page.locator("#taken-back-text").text_content()
            self.screen.button("Put back").click()
            self.promised[self.named_in(line)] = int(line.split()[1])

    def correct(self):
        if not self.promised:
            return
        seat, box = self.chance.choice(sorted(self.promised))
        changes = {"Player": self.chance.choice(NAMES), "Box": self.chance.choice([*self.boxes])}
        if self.promised[seat, box] and self.chance.random() < 0.7:
            changes["Points"] = "Scratch (0)"
        self.screen.correct(seat, box, **changes)
        while self.screen.in_dialog("Try again").is_visible():
            self.screen.in_dialog("Try again").press("Enter")
            expect(self.screen.outcome).to_have_attribute("aria-busy", "false")
        tables = self.screen.outcome.locator("table").evaluate_all(
            """all => all.map(({rows}) =>
                [...rows].map(({cells}) => [...cells].map((cell) => cell.textContent)))"""
        )
        self.screen.in_dialog("Save correction" if tables else "Cancel").click()
        for (player, _, _), *rows in tables:
            for name, _, after in (row for row in rows if row[0] in self.boxes):
                place = (NAMES.index(player), self.boxes[name]["id"])
                self.promised.pop(place, None)
                if after != "open":
                    self.promised[place] = int(after)

    def reload(self):
        self.page.reload()
        expect(self.page.locator("#round")).to_contain_text("Round")

    def named_in(self, line):
        box = max((name for name in self.boxes if name in line), key=len)
        return NAMES.index(line[:3]), self.boxes[box]["id"]


NAMES = ["Ann", "Bob", "Cyd"]


@pytest.mark.parametrize("seed", [1, 2])
def test_random_slips_on_a_bad_network_end_with_the_promised_card(server, visit, seed):
    game = server.game(*NAMES)
    screen = visit(game.url, LAPTOP, hurry=True)
    network, mishaps = random.Random(-seed), []

    def unreliably(route):
        mishaps.append(network.choice([drop, lose_the_answer, None, None]))
        (mishaps[-1] or type(route).continue_)(route)

    screen.page.route("**/moves*", unreliably)
    if seed % 2:  # Then only a retry can tell the page that a move was saved.
        screen.page.route("**/events", drop)
    slips = Slips(screen, random.Random(seed), game.view["scorecard"])
    slips.reload()
    steps = (
        [slips.enter] * 20 + [slips.undo, slips.correct] * 6 + [slips.put_back, slips.reload] * 3
    )
    slips.chance.shuffle(steps)
    for step in steps:
        step()
        assert screen.cards() == slips.promised
    screen.page.unroute_all(behavior="wait")
    expect(screen.page.locator('[data-state="pending"]')).to_have_count(0)
    expect(screen.page.locator("#saving")).to_be_empty()
    game.wait_for(lambda _: game.cards() == slips.promised)
    assert screen.cards() == slips.promised
    assert {drop, lose_the_answer} <= set(mishaps)
    assert any(entry["was"] for player in game.view["players"] for entry in player["entries"])
    expect(screen.notices).to_be_empty()
