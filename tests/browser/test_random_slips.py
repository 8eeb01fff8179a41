"""Whatever is tapped on a bad network, the saved card ends as the screen promised."""

import random

import pytest
from playwright.sync_api import expect

from fivedice import Card
from tests.support.chromium import LAPTOP
from tests.support.network import address, drop, lose_the_answer, owner

NAMES = ["Ann", "Bob", "Cyd"]
# Or a run of lost moves would add up to a long wait.
QUICK_RETRIES = """{
    const wait = setTimeout;
    window.setTimeout = (act, delay) => wait(act, [1000, 2000, 3000].includes(delay) ? 100 : delay);
}"""


class Slips:
    """Makes random entries, undos and corrections, and notes what the screen promises."""

    def __init__(self, screen, chance, game):
        self.screen, self.page, self.chance, self.game = screen, screen.page, chance, game
        boxes = game.view["scorecard"]["boxes"]
        self.boxes = {box["name"]: box for box in boxes if box["id"] != "yahtzee"}
        self.promised, self.undone, self.jokers = {}, {}, set()
        self.is_cut_off = False

    def next_seat(self):
        if self.screen.button("Clear dice").is_visible():  # Those of an undone Joker.
            self.screen.button("Clear dice").click()
            expect(self.screen.button("Clear dice")).to_be_hidden()
        return int(self.page.locator('.cell[data-state="open"]').first.get_attribute("data-seat"))

    def enter(self):
        seat = self.next_seat()
        box = self.chance.choice(
            [box for box in self.boxes.values() if (seat, box["id"]) not in self.promised]
        )
        points = self.chance.choice([n for n in box["values"] if str(n) not in box["five_alike"]])
        self.write(seat, box["id"], points)

    def write(self, seat, box, points):
        self.screen.choose(seat, box, points)
        self.promised[seat, box] = points
        self.jokers.discard((seat, box))

    def yahtzees_all_round(self):
        while any((seat, "yahtzee") not in self.promised for seat in range(len(NAMES))):
            if ((seat := self.next_seat()), "yahtzee") in self.promised:
                self.enter()
            else:
                self.write(seat, "yahtzee", 50)

    def joker(self, barred=False):
        """Gives its seat."""
        seat = self.next_seat()
        card = Card(filled=[(box, n) for (who, box), n in self.promised.items() if who == seat])
        rolls = [(face, box.id) for face in "123456" for box in card.open_boxes]
        face, box = self.chance.choice(
            [(face, box) for face, box in rolls if (box not in card.choices(face * 5)) == barred]
        )
        self.is_cut_off = barred
        self.screen.cell(seat, box).click()
        self.screen.in_dialog("It was five alike").click()
        self.screen.in_dialog(face).click()
        allowed = card.choices(face * 5)
        if barred:
            self.enter_behind(seat)
            self.is_cut_off = False
            self.screen.button("Fix it").click()
            box = self.chance.choice(sorted(allowed))
            self.screen.in_dialog("Drop it").wait_for()
            if self.screen.in_dialog("Save this entry").is_visible():  # The ruling was lost.
                self.screen.dialog.get_by_role("combobox", name="Box").select_option(box)
                self.screen.in_dialog("Save this entry").click()
            else:
                self.screen.in_dialog(f"{allowed[box]} in {card.rules.box(box).name}").click()
        self.promised[seat, box] = allowed[box]
        self.jokers.add((seat, box))
        return seat

    def enter_behind(self, seat):
        """Someone else's turn, so that the refusal does not come as an answer to the tap."""
        if self.next_seat() == seat:
            self.screen.set_hidden(True)
        else:
            self.enter()

    def change_key(self):
        """An entry is on its way meanwhile."""
        self.is_cut_off = True
        self.enter()
        key = self.game.server.replace_key()
        self.is_cut_off = False
        expect(self.screen.notices).to_contain_text("The house key has changed")
        with self.page.context.new_page() as camera:
            camera.goto(f"{address(self.game.server)}/#key={key}")
            camera.get_by_role("link", name="New game").wait_for()
        self.reload()

    def undo(self):
        line = self.page.locator("#latest-text").text_content()
        if self.screen.button("Undo").is_visible() and "in Yahtzee" not in line:
            self.screen.button("Undo").click()
            self.undone[self.named_in(line)] = self.promised.pop(self.named_in(line))

    def put_back(self):
        if self.screen.button("Put back").is_visible():
            place = self.named_in(self.page.locator("#taken-back-text").text_content())
            self.screen.button("Put back").click()
            self.promised[place] = self.undone[place]

    def take(self, steps):
        for step in self.chance.sample(steps, len(steps)):
            step()
            shown = self.screen.cards()
            assert shown == {
                at: n if shown.get(at) is not None else None for at, n in self.promised.items()
            }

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


@pytest.mark.parametrize("seed", [1, 2])
def test_random_slips_on_a_bad_network_end_with_the_promised_card(own_lan_server, visit, seed):
    server = own_lan_server
    game = server.game(*NAMES)
    screen = owner(visit, server, LAPTOP, hurry=True)
    screen.page.add_init_script(QUICK_RETRIES)
    screen.page.goto(f"{address(server)}/games/{game.id}")
    screen.in_dialog("Run the game from here").click()
    screen.page.locator('.cell[data-state="open"]').first.wait_for()
    slips, network, mishaps = Slips(screen, random.Random(seed), game), random.Random(-seed), []

    def unreliably(route):
        mishaps.append(
            drop if slips.is_cut_off else network.choice([drop, lose_the_answer, None, None])
        )
        (mishaps[-1] or type(route).continue_)(route)

    screen.page.route("**/moves*", unreliably)
    if seed % 2:  # Then only a retry can tell the page that a move was saved.
        screen.page.route("**/events", drop)
    slips.reload()
    slips.take(
        [slips.enter] * 12 + [slips.undo, slips.correct] * 4 + [slips.put_back, slips.reload] * 2
    )
    slips.yahtzees_all_round()
    wanted = {(seat, barred) for seat in range(len(NAMES)) for barred in (False, True)}

    def joker():
        barred = (slips.next_seat(), True) in wanted
        wanted.discard((slips.joker(barred), barred))

    slips.take([joker] * 3 + [slips.undo, slips.put_back] * 2 + [slips.change_key])
    while wanted:
        slips.take([joker, joker, slips.undo, slips.put_back])
    screen.page.unroute_all(behavior="wait")
    expect(screen.page.locator('[data-state="pending"]')).to_have_count(0)
    expect(screen.page.locator("#saving")).to_be_empty()
    game.wait_for(lambda _: game.cards() == slips.promised)
    assert screen.cards() == slips.promised
    assert {drop, lose_the_answer} <= set(mishaps)
    players = game.view["players"]
    assert any(entry["was"] for player in players for entry in player["entries"])
    jokers = [seat for seat, _ in slips.jokers & slips.promised.keys()]
    assert [p["yahtzee_bonus"] for p in players] == [100 * jokers.count(n) for n in range(3)]
    expect(screen.notices).to_be_empty()
