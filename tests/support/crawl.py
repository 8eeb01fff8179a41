"""Following every link and button that the pages offer, to find those that cannot work."""

import re
from collections import deque
from contextlib import suppress
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import Error

HOUSE_RULES = "yahtzee:full_house=30"
# A form that is sent empty is told what it lacks, and a table on its way is asked for again.
_EXPECTED = re.compile("solver_not_ready|Change at least one|needs a name|players, not 0")
# Buttons that look alike and do alike, such as the cells of a card, have one signature.
_BUTTONS = """(within) => [...document.querySelectorAll(`${within} button`)].map((button) => {
    const isOffered = button.checkVisibility() && !button.matches(":disabled, .danger");
    const words = button.matches(".cell, .pick, .die, .box-chip, [data-box], [data-repeatable] *")
        ? button.dataset.state : (button.ariaLabel ?? button.innerText).replace(/\\d/g, "");
    return isOffered ? [button.id, button.className, words].join() : null;
})"""
_DIALOG = "dialog[open]"
_LINKS = """() => [...document.querySelectorAll("a[href]")]
    .filter((link) => link.checkVisibility())
    .map((link) => new URL(link.getAttribute("href"), location).href)"""
_WATCH_REQUESTS = """{
    const ask = fetch;
    window.asking = 0;
    window.print = () => {};
    window.fetch = async (address, ...rest) => {
        if (String(address).includes("/events")) return ask(address, ...rest);
        window.asking += 1;
        try {
            const answer = await ask(address, ...rest);
            if (!answer.ok) console.info(`Refused: ${address} ${await answer.clone().text()}`);
            return answer;
        } finally {
            window.asking -= 1;
        }
    };
}"""
_QUIET = """async () => {
    do await new Promise((again) => setTimeout(again, 10));
    while (document.readyState !== "complete" || window.asking);
    document.querySelectorAll("details").forEach((each) => each.open = true);
}"""


def games_to_crawl(server):
    """Finished and unfinished ones, under the official rules and under house rules."""
    games = []
    for rules in ("yahtzee", HOUSE_RULES):
        over = server.game("Ann", "Bo", dice="virtual", rules=rules)
        over.play_out()
        rolled = server.game("Ann", "Bo", dice="virtual", rules=rules)
        rolled.move("roll")
        games += [over, rolled]
    (real := server.game("Ann", "Bo", rules=HOUSE_RULES)).enter(0, "ones", 3)
    return [*games, real]


class Crawl:
    """`faults` says what failed, and `followed` and `pressed` what was tried."""

    def __init__(self, page, root, games):
        self.faults, self.followed, self.pressed = [], set(), set()
        self._page, self._root, self._step = page, root, ""
        self._games = {game.id for game in games}
        self._waiting, self._visited = deque(), set()
        page.add_init_script(_WATCH_REQUESTS)
        page.on("console", self._note_refusal)
        page.on("response", self._note_error_page)
        page.on("filechooser", lambda _: None)

    def start_at(self, *addresses):
        self._add(addresses)
        pages = []
        # All links come first, since the buttons change the games.
        while self._waiting:
            pages.append(address := self._waiting.popleft())
            self._follow(address)
        for address in pages:
            self._press_all(address)
        while self._waiting:  # These were in dialogs.
            self._follow(self._waiting.popleft())
        return self

    def _kind(self, address):
        """Of the pages that differ only in a name, a number or a later game, one will do."""
        parts = urlsplit(address)
        path = re.sub(r"(?<=/games/)\w+", lambda m: m[0] * (m[0] in self._games), parts.path)
        path = re.sub(r"/rules/(?!yahtzee$|yahtzee[:%]).*", "/rules/other", path)
        fields = parse_qsl(parts.query)
        return path, frozenset((name, value == HOUSE_RULES) for name, value in fields)

    def _add(self, addresses):
        for address in addresses:
            if address.startswith(self._root) and self._kind(address) not in self.followed:
                self.followed.add(self._kind(address))
                self._waiting.append(address.partition("#")[0])

    def _follow(self, address):
        self._step = address
        if _is_file(address):
            if not self._page.evaluate("async (file) => (await fetch(file)).ok", address):
                self.faults.append(f"{address} cannot be downloaded")
        else:
            self._page.goto(address)
            self._settle()

    def _note_refusal(self, line):
        if line.text.startswith("Refused: ") and not _EXPECTED.search(line.text):
            self.faults.append(f"{self._step}: {line.text}")

    def _note_error_page(self, answer):
        if answer.status >= 400 and answer.request.resource_type != "fetch":
            self.faults.append(f"{self._step}: {answer.status} from {answer.url}")

    def _settle(self):
        for _ in range(5):
            with suppress(Error):  # The page went on to another.
                self._page.evaluate(_QUIET)
                return self._add(self._page.evaluate(_LINKS))
        raise AssertionError(f"{self._step} never comes to rest")

    def _offered(self, within):
        with suppress(Error):
            return self._page.evaluate(_BUTTONS, within)
        return []

    def _press_all(self, address):
        """Then those in any dialog that a button opens."""
        path, fields = self._kind(address)
        where = path, any(is_house_rules for _, is_house_rules in fields)
        if _is_file(address) or where in self._visited:
            return
        self._visited.add(where)
        self._follow(address)
        self._reached = self._page.url
        while opener := self._press_next(address, where, "body"):
            # Dialogs are alike on every page, but for what they offer.
            while self._press_next(address, opener, _DIALOG):
                if not self._offered(_DIALOG):
                    self._press(address, "body", opener)

    def _press_next(self, address, where, within):
        if within == "body":
            self._come_back(address)
        for button in filter(None, self._offered(within)):
            if (where, button) not in self.pressed:
                self.pressed.add((where, button))
                self._press(address, within, button)
                return button
        return None

    def _come_back(self, address):
        if self._page.url != self._reached:
            self._follow(address)
        with suppress(Error):
            self._page.evaluate(f"document.querySelector('{_DIALOG}')?.close()")

    def _press(self, address, within, button):
        if within == "body":
            self._come_back(address)
        self._step = f"{address} {button}"
        if button in (offered := self._offered(within)):
            with suppress(Error):
                click = "([all, at]) => document.querySelectorAll(all)[at].click()"
                self._page.evaluate(click, [f"{within} button", offered.index(button)])
            self._settle()


def _is_file(address):
    return "/api/" in address or address.endswith((".txt", ".zip"))
