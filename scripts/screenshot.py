"""Take the README's picture: a laptop and a phone, each with a game under way.

Run it from the project's root: python -m scripts.screenshot
"""

import base64
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.chromium import LAPTOP, PHONE, launch
from tests.support.screen import Screen
from tests.support.server import Server

ROUNDS = [
    [("fours", "44426"), ("full_house", "22555"), ("sixes", "66661"), ("twos", "22245")],
    [("yahtzee", "33333"), ("fives", "55523"), ("small_straight", "23456"), ("chance", "34566")],
    [("large_straight", "12345"), ("threes", "33331"), ("ones", "11246"), ("fives", "55551")],
    [("sixes", "66666"), ("three_of_a_kind", "66645"), ("yahtzee", "12446"), ("fours", "44125")],
    [("twos", "22136"), ("small_straight", "12346"), ("threes", "33356"), ("full_house", "11444")],
    [("chance", "24556"), ("ones", "11135")],
]
STYLE = (
    "body{margin:0;padding:28px;display:flex;gap:28px;background:#fff}"
    "img{height:620px;border-radius:16px;box-shadow:0 0 0 5px #23211c}"
)


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as home,
        Server(Path(home)) as server,
        sync_playwright() as playwright,
    ):
        real = server.game("Ann", "Bo", "Grandma", "Zoë")
        for turns in ROUNDS:
            for seat, (box, dice) in enumerate(turns):
                real.enter(seat, box, dice)
        virtual = server.game(
            "Ann", {"name": "Casual bot", "bot": "casual"}, dice="virtual", seed=3
        )
        for _ in range(5):
            choices = virtual.move("roll")["turn"]["choices"]
            virtual.move("score", box=max(choices, key=choices.get))
            virtual.wait_for(lambda view: view["turn"]["seat"] == 0)

        server.when_ready("/api/v1/odds")
        browser = launch(playwright)
        laptop, phone = (
            browser.new_page(**size, reduced_motion="reduce") for size in (LAPTOP, PHONE)
        )
        laptop.goto(real.url)
        phone.goto(virtual.url)
        screen = Screen(phone)
        screen.roll()
        screen.button("Hint").tap()
        phone.locator(".costs").wait_for()

        shots = (base64.b64encode(page.screenshot()).decode() for page in (laptop, phone))
        both = browser.new_page(viewport={"width": 1474, "height": 676})
        images = "".join(f'<img src="data:image/png;base64,{shot}">' for shot in shots)
        both.set_content(f"<style>{STYLE}</style>{images}")
        both.screenshot(path="docs/screenshot.png")


if __name__ == "__main__":
    main()
