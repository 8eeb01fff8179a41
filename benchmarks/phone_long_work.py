"""What takes long in the phone app: a first visit, solving house rules, and a large restore."""

import json
import tempfile
import time
from pathlib import Path
from statistics import median

import httpx
from playwright.sync_api import Playwright, sync_playwright

from benchmarks.phone import BARE_START, attached, bare_host, cold_browser, large_backup
from tests.support.phone import Phone, StaticHost

VISITS = 3
GAMES_RESTORED = 20_000
# It makes a move twice a second until the restored games show, and then reports in its title.
KEEP_MOVING = """async ([api, count]) => {
    const post = async (path, body) => (await fetch(api + path, {
        method: "POST", headers: {"Content-Type": "application/json"}, body: JSON.stringify(body),
    })).json();
    const {id} = await post("/games", {players: [{name: "Cy"}], dice: "real"});
    const delays = [];
    (async () => {
        const games = async () => (await (await fetch(`${api}/games`)).json()).count;
        for (let version = 0; await games() < count; version++) {
            const move = version % 2 ? {type: "undo"} : {type: "enter", box: "ones", points: 3};
            const began = performance.now();
            await post(`/games/${id}/moves`, {...move, seat: 0, version, id: `m${version}`});
            delays.push(Math.round(performance.now() - began));
            await new Promise((again) => setTimeout(again, 500));
        }
        document.title = JSON.stringify(delays.sort((a, b) => b - a).filter(
            (_, at) => at < 5 || at === delays.length >> 1));
    })();
}"""


def first_visit(playwright: Playwright, profile: Path) -> tuple[float, float]:
    """Seconds until an entry is saved, and until the app is ready offline."""
    host = StaticHost()
    host.bits_a_second = 10e6
    phone, began = Phone(playwright, host, profile), time.monotonic()
    screen = phone.open()
    screen.page.get_by_label("who is playing").fill("Ann, Bo")
    screen.button("Start with real dice").click()
    screen.enter(0, "ones", 3)
    entered = time.monotonic() - began
    screen.page.wait_for_selector('html[data-offline="ready"]')
    ready = time.monotonic() - began
    phone.close()
    return entered, ready


def solving(playwright: Playwright, host: StaticHost, work: Path) -> None:
    phone, bare = Phone(playwright, host, work / "profile"), bare_host(work / "bare")
    phone.install()
    start = median(phone.open(f"{bare.url}/").page.evaluate(BARE_START) for _ in range(3)) / 1000
    phone.when_ready("/api/v1/puzzle")
    began = time.monotonic()
    while not phone.http.get("/api/v1/puzzle?rules=yahtzee:full_house=30").is_success:
        time.sleep(0.3)
    taken = time.monotonic() - began
    print(f"Solving house rules  {taken:.1f} s, {taken / start:.1f} times the bare start")
    phone.close()


def restoring(playwright: Playwright, host: StaticHost, work: Path) -> None:
    """No debugger is attached meanwhile, since one would keep the worker from being stopped."""
    (file := work / "backup.gz").write_bytes(large_backup(GAMES_RESTORED))
    with cold_browser(work / "profile") as debugger:
        with attached(playwright, debugger) as page:
            page.goto(f"{host.url}/")
            page.set_input_files("#backup-file", file)
            began = time.monotonic()
            page.wait_for_selector(".long-work", timeout=120_000)
            (other := page.context.new_page()).goto(f"{host.url}/licences.txt")
            other.evaluate(KEEP_MOVING, [f"{host.url}/api/v1", GAMES_RESTORED])

        def reported() -> list[str]:
            time.sleep(1)
            tabs = httpx.get(f"{debugger}/json", trust_env=False).json()
            return [tab["title"] for tab in tabs if tab["title"].startswith("[")]

        while not (titles := reported()):
            assert time.monotonic() - began < 1800, "The restore never ended."
    *slowest, usual = json.loads(titles[0])
    print(f"Restoring {GAMES_RESTORED:,} games  {time.monotonic() - began:.0f} s")
    print(f"A move meanwhile  median {usual} ms, and the slowest {slowest} ms")


if __name__ == "__main__":
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as temporary:
        work, host = Path(temporary), StaticHost()
        entered, ready = sorted(first_visit(playwright, work / f"{n}") for n in range(VISITS))[
            VISITS // 2
        ]
        print(
            f"First visit at 10 Mbit/s  an entry after {entered:.1f} s, ready after {ready:.1f} s"
        )
        solving(playwright, host, work)
        restoring(playwright, host, work)
