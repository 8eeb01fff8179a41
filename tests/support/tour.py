"""A walk through every page, and the dialogs of each, that works in any language."""

from pathlib import Path

from tests.support.games import played_on
from tests.support.network import address, invitation

MISFITS = (Path(__file__).parent / "misfits.js").read_text()
# In Cyrillic, so that they cannot be taken for English.
ANN, BO, BOT = "Аня", "Борис", "Робот"


class Tour:
    """It needs a `--lan` server. `screens` yields a name while the page shows that screen."""

    def __init__(self, server, solver):
        self.server = server
        server.when_ready("/api/v1/aims")
        self.over = played_on(server, solver, {ANN: "beginner", BO: "casual"}, seed=3)
        self.over.http.post(f"{self.over.path}/rematch").raise_for_status()
        server.when_ready(f"{self.over.path}/odds")
        server.member(BO)
        for day in ("2026-01-05", "2026-01-06"):
            body = {"players": [{"name": ANN}], "daily": day}
            self.daily = server.game_at(server.http.post("/api/v1/games", json=body).json()["id"])
            self.daily.play_out()

    def screens(self, page):
        self._page = page
        for part in (
            self._as_a_guest,
            self._reading,
            self._importing,
            self._playing,
            self._result,
            self._friends,
        ):
            for name in part():
                page.wait_for_function("() => !document.querySelector('[aria-busy=true]')")
                yield name

    def _go(self, path, drawn="main"):
        self._page.goto(address(self.server) + path)
        self._page.locator(drawn).first.wait_for()

    def _run(self, game):
        self._page.evaluate("path => fetch(path, {method: 'POST'})", f"{game.path}/creator")

    def _tap(self, *selectors):
        for selector in selectors:
            self._page.locator(f"{selector} >> visible=true").first.click()

    def _dialog(self, name, *selectors):
        self._tap(*selectors)
        self._page.locator("dialog[open]").wait_for()
        yield name
        self._page.keyboard.press("Escape")

    def _as_a_guest(self):
        for path in ("/", "/new", "/nothing"):
            self._go(path)
            yield f"{path} for a stranger"
        self._page.goto(invitation(self.server, self.server.game(ANN, BO))["link"])
        yield from self._dialog("choosing a seat")
        yield "watching"
        self._go("/")
        yield "/ for a guest"
        self._go(f"/#key={self.server.key}", "#daily")

    def _reading(self):
        over = f"/games/{self.over.id}"
        for path, drawn in {
            "/": "#daily",
            "/new": "#start",
            "/house": "#members li",
            "/daily?day=2026-01-05": "#attempts td",
            f"/games/{self.daily.id}": "main",
            f"/games/{self.daily.id}?seen=true": ".daily-marks",
            "/rules/yahtzee": "#joker-answer li",
            "/advisor?dice=22245&rival=250&rival=ones=3": ".costs",
            "/practice?rules=yahtzee": ".small-card",
            f"{over}/review": ".chart svg",
            f"{over}/series": "table",
            f"{over}/print": ".page",
            "/print?card=beginner&rules=yahtzee": ".page",
            "/stats": ".figures",
            f"/stats?player={ANN}": ".figures",
            "/history": ".game",
            f"/history/{self.over.id}": "table",
            "/records": ".house-records",
            "/add": ".past-totals input",
        }.items():
            self._go(path, drawn)
            self._page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
            yield path
        self._go("/new")
        self._tap("#add-bot", "dialog .option", "details:has(#rules) > summary")
        yield from self._dialog("house rules", "#new-house-rules")
        self._go(f"/practice?rules=yahtzee&player={BO}", ".small-card")
        self._tap(".puzzle-answer button, #puzzle [data-box]:enabled")
        self._page.locator(".verdict").wait_for()
        yield "a puzzle's answer"

    def _importing(self):
        self._go("/import")
        yield "/import"
        log = f"Date,{ANN},{BO},7\n01/02/2025,261,x,200\n03/02/2025,9999,180,190\n"
        for name, content, drawn in (
            ("1.csv", f"Date,{ANN},{BO}\n2025-03-14,261,250\n", "#go"),
            ("2.csv", log, ".question"),
        ):
            self._go("/import")
            file = {"name": name, "mimeType": "text/csv", "buffer": content.encode()}
            self._page.set_input_files("#file", file)
            self._page.locator(drawn).first.wait_for()
            yield f"importing {name}"

    def _playing(self):
        game = self.server.game(ANN, BO)
        for seat in (0, 1):
            game.enter(seat, "yahtzee", 50)
        self._go(f"/games/{game.id}")
        yield from self._dialog("the owner's choice of seat")
        self._run(game)
        self._go(f"/games/{game.id}", ".cell")
        yield "real dice"
        for box in ("ones", "chance", "full_house", "yahtzee"):
            yield from self._dialog(box, f'.cell[data-seat="0"][data-box="{box}"]')
        for opener in ("#menu", "#invite", "#tap-in", ".help"):
            yield from self._dialog(opener, opener)
        yield from self._dialog("a box explained", ".help", ".box-chip")
        for icon in ("pencil", "leave", "flag", "bin"):
            yield from self._dialog(icon, "#menu", f'.menu button:has([href$="-{icon}"])')
        self._go(f"/games/{game.id}/tv", ".cell")
        yield "TV"

        game = self.server.game(ANN, {"name": BOT, "bot": "casual"}, dice="virtual", seed=1)
        self._run(game)
        self._go(f"/games/{game.id}", ".cell")
        self._tap("#roll", "#hint")
        self._page.locator(".reason").wait_for()
        yield "a hint"
        yield from self._dialog("checking the dice", "#menu", '.menu button:has([href$="-shield"])')
        self._tap(".help", '.menu button:has([href$="-flag"])')
        yield "the guided game"

    def _result(self):
        game = self.server.game(ANN, BO)
        game.play_out()
        self._run(game)
        self._go(f"/games/{game.id}", "#rematch")
        yield "the result"
        for opener in ("#share", "#change-players"):
            yield from self._dialog(opener, opener)

    def _friends(self):
        (sent := self.server.game(ANN, dice="virtual")).play_out()
        for game, drawn in ((self.over, "#link table"), (sent, "main")):
            link = game.http.get(f"{game.path}/link").json()["link"]
            game.http.delete(game.path).raise_for_status()
            self._go("/link#" + link.partition("#")[2], drawn)
            self._page.locator("main .button.primary").first.wait_for()
            self._page.evaluate("scrollTo(0, document.body.scrollHeight)")
            yield f"a link to {drawn}"
            self._go("/")
        yield from self._dialog("pasting a link", "#paste")
