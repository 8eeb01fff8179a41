"""The phone app's budgets, in Chromium. Each cold start has a browser of its own."""

import gzip
import io
import os
import shutil
import signal
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import Page, Playwright, sync_playwright

from benchmarks.archive import write_book
from scripts.ensure_chromium import on_path
from scripts.phone_app.__main__ import first_download
from tests.support.chromium import FLAGS, PHONE
from tests.support.phone import BUILT, Phone, StaticHost

STARTS = 5
GAMES_STORED = 2000
IDLE_SECONDS = 120
ENTRIES = {"ones": 3, "twos": 6, "threes": 9, "fours": 12, "fives": 15, "sixes": 18}

BARE_WORKER = """
const began = performance.now();
const { loadPyodide } = await import("./pyodide.mjs");
await loadPyodide();
postMessage(performance.now() - began);
"""
BARE_START = """() => new Promise((started) => {
    new Worker("worker.js", {type: "module"}).onmessage = ({data}) => started(data);
})"""
# Gives the page's clock when the card showed, at the tap, and when the entry showed as saved.
ENTER = """async ([box, points]) => {
    const frame = () => new Promise(requestAnimationFrame);
    const find = async (selector) => {
        while (!document.querySelector(selector)) await frame();
        return document.querySelector(selector);
    };
    const cell = `.cell[data-seat="0"][data-box="${box}"]`;
    await find(cell);
    await frame();
    const shown = performance.now();
    (await find(cell)).click();
    const choice = await find(`dialog[open] button[value="${points}"]`);
    const tapped = performance.now();
    choice.click();
    await find(`${cell}[data-state="filled"]`);
    await frame();
    return {shown, tapped, saved: performance.now()};
}"""
HINT = """async () => {
    const tapped = performance.now();
    document.getElementById("hint").click();
    while (!document.querySelector("#advice:not([hidden]) .reason"))
        await new Promise(requestAnimationFrame);
    return performance.now() - tapped;
}"""


@contextmanager
def cold_browser(profile: Path) -> Iterator[str]:
    """Gives the address of its debugger, to which nothing is attached."""
    port_file = profile / "DevToolsActivePort"
    port_file.unlink(missing_ok=True)
    flags = ["--headless", "--no-sandbox", "--no-first-run", "--disable-background-networking"]
    command = [on_path() or "chromium", *flags, *FLAGS, "--remote-debugging-port=0"]
    quiet = subprocess.DEVNULL
    with subprocess.Popen(
        [*command, f"--user-data-dir={profile}", "about:blank"],
        stdout=quiet,
        stderr=quiet,
        process_group=0,
    ) as browser:
        try:
            while not (port_file.exists() and port_file.read_text()):
                time.sleep(0.05)
            time.sleep(3)  # The browser's own start would otherwise share the processor.
            yield f"http://127.0.0.1:{port_file.read_text().split()[0]}"
        finally:
            os.killpg(browser.pid, signal.SIGTERM)  # The command may be a launcher script.
            time.sleep(1)


@contextmanager
def attached(playwright: Playwright, debugger: str) -> Iterator[Page]:
    browser = playwright.chromium.connect_over_cdp(debugger)
    page = browser.contexts[0].pages[0]
    page.set_viewport_size(PHONE["viewport"])
    yield page
    browser.close()  # This only detaches.


def bare_host(folder: Path) -> Any:  # noqa: ANN401
    """Pyodide alone, with the same precompiled standard library as the app's."""
    shutil.copytree(BUILT.parents[1] / "node_modules" / "pyodide", folder)
    shutil.copyfile(BUILT.parents[1] / ".phone_cache" / "stdlib.zip", folder / "python_stdlib.zip")
    (folder / "worker.js").write_text(BARE_WORKER)
    (folder / "index.html").write_text("<!doctype html>")
    return StaticHost(folder)


def large_backup(games: int = GAMES_STORED) -> bytes:
    write_book(book := io.BytesIO(), games)
    return gzip.compress(book.getvalue(), 1)


def prepare(playwright: Playwright, host: Any, profile: Path, backup: bytes | None) -> None:  # noqa: ANN401
    phone = Phone(playwright, host, profile)
    page = phone.install().page
    if backup:
        began = time.monotonic()
        phone.http.post("/api/v1/imports", content=backup).raise_for_status()
        print(f"Restoring {GAMES_STORED:,} games: {time.monotonic() - began:.0f} s")
        while phone.http.get("/api/v1/stats").json()["players"][0]["reviewed"] < GAMES_STORED:
            time.sleep(2)
        print(f"Until all are reviewed: {time.monotonic() - began:.0f} s")
    page.goto(phone.game("Ann").url)
    page.wait_for_timeout(3000)
    phone.close()


def cold_starts(playwright: Playwright, host: Any, bare: Any, profile: Path) -> None:  # noqa: ANN401
    bare_starts, entries = [], []
    for entry in [*ENTRIES.items()][:STARTS]:
        with cold_browser(profile) as debugger, attached(playwright, debugger) as page:
            page.goto(f"{bare.url}/")
            bare_starts.append(page.evaluate(BARE_START))
        with cold_browser(profile) as debugger, attached(playwright, debugger) as page:
            page.goto(f"{host.url}/?open", wait_until="commit")
            entries.append(page.evaluate(ENTER, entry))
            page.wait_for_timeout(3000)
    start = median(bare_starts)
    print(f"  Bare Pyodide start  {start:5.0f} ms")
    for name, moment in (("Card on screen", "shown"), ("First entry saved", "saved")):
        taken = median(entry[moment] for entry in entries)
        print(f"  {name:<19} {taken:5.0f} ms, {taken / start:.2f} times the bare start")


def warm_play(playwright: Playwright, host: Any, profile: Path) -> None:  # noqa: ANN401
    def enter(page: Page, entry: tuple[str, int]) -> float:
        page.wait_for_timeout(1000)
        moments = page.evaluate(ENTER, entry)
        return float(moments["saved"] - moments["tapped"])

    def start(page: Page, dice: str) -> None:
        page.goto(f"{host.url}/new")
        page.get_by_label("Player’s name").fill("Cy")
        page.get_by_text(dice).click()
        page.get_by_role("button", name="Start game").click()
        page.wait_for_selector(".cell")

    with cold_browser(profile) as debugger:
        with attached(playwright, debugger) as page:
            start(page, "Real dice")
            times = [enter(page, entry) for entry in ENTRIES.items()]
            print(f"  An entry            {median(times):5.0f} ms, at most {max(times):.0f}")
        time.sleep(IDLE_SECONDS)  # Detached, since a debugger would keep the worker alive.
        with attached(playwright, debugger) as page:
            print(f"  One after {IDLE_SECONDS} s idle {enter(page, ('chance', 20)):4.0f} ms")
            start(page, "Virtual dice")
            times = []
            for _ in range(3):
                page.locator("#roll").click()
                page.wait_for_timeout(1500)
                times.append(page.evaluate(HINT))
            print(f"  A hint              {max(times[1:]):5.0f} ms, and the first {times[0]:.0f}")


def sizes() -> None:
    first = first_download(BUILT)
    whole = sum(file.stat().st_size for file in BUILT.rglob("*") if file.is_file())
    print(
        f"Download before keeping score {first / 1e6:.1f} MB, of a folder of {whole / 1e6:.1f} MB"
    )


if __name__ == "__main__":
    sizes()
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as temporary:
        work = Path(temporary)
        host, bare = StaticHost(), bare_host(work / "bare")
        for stored in (None, large_backup()):
            profile = work / ("full" if stored else "empty")
            prepare(playwright, host, profile, stored)
            host.stop()
            print(f"With {GAMES_STORED if stored else 0:,} other games stored")
            cold_starts(playwright, host, bare, profile)
            if stored:
                warm_play(playwright, host, profile)
            host.start()
