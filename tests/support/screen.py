"""The game page, in the words a player would use."""

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

# Filtered in the page, since handing over axe's whole report takes longer than making it.
GRAVE_FINDINGS = """async () => (await axe.run({resultTypes: ["violations"]})).violations
    .filter(({impact}) => impact === "serious" || impact === "critical")
    .map(({id, nodes}) => [id, nodes.map(({html}) => html)])"""


class Screen:
    def __init__(self, page):
        self.page = page
        self.dialog = page.get_by_role("dialog")
        self.headline = page.locator("#headline")
        self.roll_button = page.locator("#roll")
        self.outcome = page.locator(".outcome")
        self.notices = page.locator("#notices")
        self.dice = page.locator("#dice .die")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def in_dialog(self, name):
        return self.dialog.get_by_role("button", name=name, exact=True)

    def cell(self, seat, box):
        return self.page.locator(f'.cell[data-seat="{seat}"][data-box="{box}"]')

    def sum(self, seat, name):
        return self.page.locator(f'[data-seat="{seat}"][data-sum="{name}"]')

    def offers(self):
        cells = self.page.locator('.cell[data-state="offer"], .cell[data-state="zero"]')
        pairs = cells.evaluate_all(
            """all => all.map((cell) => [cell.dataset.box,
                cell.querySelector(".cell-points").textContent])"""
        )
        return {box: int(points) for box, points in pairs}

    def faces(self):
        """As drawn, by the pips on the front of each cube."""
        fronts = self.dice.locator(".side-of-die:first-child use").all()
        return [int(front.get_attribute("href")[-1]) for front in fronts]

    def expect_filled(self, seat, box, points):
        expect(self.cell(seat, box)).to_have_attribute("data-state", "filled")
        expect(self.cell(seat, box).locator(".cell-points")).to_have_text(str(points))

    def expect_pending(self, seat, box, points):
        expect(self.cell(seat, box)).to_have_attribute("data-state", "pending")
        expect(self.cell(seat, box).locator(".cell-points")).to_have_text(str(points))

    def cards(self):
        """The points in each seat's boxes, saved or not. None stands for those not scored yet."""
        cells = self.page.locator('.cell[data-state="filled"], .cell[data-state="pending"]')
        written = cells.evaluate_all(
            """all => all.map((cell) => [cell.dataset.seat, cell.dataset.box,
                cell.querySelector(".cell-points").textContent])"""
        )
        return {(int(seat), box): None if n == "…" else int(n) for seat, box, n in written}

    def set_hidden(self, hidden):
        """As when a phone goes to sleep, and wakes."""
        self.page.evaluate(
            """(value) => {
                Object.defineProperty(document, "hidden", {value, configurable: true});
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    def correct(self, seat, box, **fields):
        """Opens the correction and fills it in, without saving."""
        self.cell(seat, box).click()
        self.in_dialog("Correct…").click()
        for label, choice in fields.items():
            self.dialog.get_by_role("combobox", name=label).select_option(label=choice)
        expect(self.outcome).to_have_attribute("aria-busy", "false")

    def choose(self, seat, box, points):
        """The two taps of a real-dice turn."""
        self.cell(seat, box).click()
        self.dialog.locator(f'button[value="{points}"]').click()

    def enter(self, seat, box, points):
        self.choose(seat, box, points)
        self.expect_filled(seat, box, points)

    def tap_in(self, dice):
        self.button("Tap in the dice").click()
        for face in dice:
            self.in_dialog(face).click()
        expect(self.button("Clear dice")).to_be_visible()

    def roll(self):
        expect(self.roll_button).to_be_enabled()
        before = self.roll_button.text_content()
        self.roll_button.click()
        expect(self.roll_button).not_to_have_text(before)
        self.wait_for_dice()

    def wait_for_dice(self):
        expect(self.dice.first).to_have_attribute("data-blank", "false")
        expect(self.page.locator("#table")).not_to_have_attribute("data-tumbling", "true")

    def menu(self, *choices):
        self.button("Game menu").click()
        for choice in choices:
            self.in_dialog(choice).click()

    def make_house_rules(self):
        """On the New game page. They are called "Gran's rules", and a Full House pays 30."""
        self.page.locator("summary", has_text="Rules").click()
        self.button("Make house rules").click()
        self.dialog.get_by_label("Name").fill("Gran's rules")
        self.in_dialog("Save these rules").click()
        expect(self.dialog).to_contain_text("Change at least one")
        self.dialog.get_by_label("Full House").fill("30")
        self.check_accessibility()
        self.in_dialog("Save these rules").click()
        expect(self.page.locator("summary", has_text="Gran's rules")).to_be_visible()

    def fits(self, locator):
        """Whether every match is wholly on the screen, and not cut off by a scrolling parent."""
        expect(locator.first).to_be_attached()
        for element in locator.all():
            expect(element).to_be_in_viewport(ratio=0.99)

    def check_each(self, *steps):
        """A step is a list of actions, after which the page must be accessible."""
        for actions in steps:
            for act in actions:
                act()
            self.check_accessibility()

    def check_accessibility(self):
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(f"() => {{ {AXE_SCRIPT}\n}}")
        assert self.page.evaluate(GRAVE_FINDINGS) == []
        overflow = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
        assert self.page.evaluate(overflow) == 0
