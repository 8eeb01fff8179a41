"""The record book at 10,000 and 100,000 games, through a real server, with a game going on."""

import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median, quantiles

from tests.support.server import Server, next_move
from tests.support.sheets import as_xlsx, big_sheet

PAGES = ["/history", "/history?player=Bo&page=200", "/stats", "/stats?player=Ann", "/records"]
ROUNDS = 5


def import_while_playing(server: Server, form: str, sheet: bytes) -> None:
    delays, view = [], {"finished": True}
    with ThreadPoolExecutor(1) as pool:
        upload = pool.submit(server.client().post, "/api/v1/imports", content=sheet, timeout=600)
        while not upload.done():
            if view["finished"]:
                view = (game := server.game("Live")).view
            answer = game.post(**next_move(view), version=view["version"]).raise_for_status()
            view = answer.json()
            delays.append(1000 * answer.elapsed.total_seconds())
            time.sleep(0.05)
    games, seconds = upload.result().json()["games"], upload.result().elapsed.total_seconds()
    print(
        f"Import of {games:,} games as {form}: {seconds:.1f} s. "
        f"Moves meanwhile: p99 {quantiles(delays, n=100, method='inclusive')[98]:.0f} ms, "
        f"most {max(delays):.0f} ms"
    )


def measure(form: str, sheet: bytes, pages: list[str]) -> None:
    with tempfile.TemporaryDirectory() as home, Server(Path(home)) as server:
        server.when_ready("/guide")
        import_while_playing(server, form, sheet)
        for page in pages:
            answers = [server.http.get(page).raise_for_status() for _ in range(ROUNDS)]
            print(
                f"  {page:<30}{1000 * median(a.elapsed.total_seconds() for a in answers):6.0f} ms"
            )


if __name__ == "__main__":
    rows = [line.split(",") for line in big_sheet(10_000).decode().splitlines()]
    measure("XLSX", as_xlsx(Games=rows), [])
    for games in (10_000, 100_000):
        measure("CSV", big_sheet(games), PAGES)
