"""The record book at 10,000 and 100,000 games, through a real server, with a game going on."""

import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

from benchmarks.playing import moves_while
from tests.support.server import Server
from tests.support.sheets import as_xlsx, big_sheet

PLAYER = "/stats?player=Ann"
PAGES = ["/history", "/history?player=Bo&page=200", "/stats", PLAYER, "/records"]
ROUNDS = 5


def import_while_playing(server: Server, form: str, sheet: bytes) -> None:
    with ThreadPoolExecutor(1) as pool:
        upload = pool.submit(server.client().post, "/api/v1/imports", content=sheet, timeout=600)
        moves = moves_while(server, upload)
    games, seconds = upload.result().json()["games"], upload.result().elapsed.total_seconds()
    print(f"Import of {games:,} games as {form}: {seconds:.1f} s. {moves}")


def milliseconds(server: Server, page: str) -> float:
    answers = [server.http.get(page).raise_for_status() for _ in range(ROUNDS)]
    seconds: list[float] = [answer.elapsed.total_seconds() for answer in answers]
    return 1000 * median(seconds)


def pretend_all_are_reviewed(server: Server) -> None:
    """Imported games have no dice to review, and so would leave a player's progress out."""
    server.sql("UPDATE seats SET luck = total - 230, lost = total % 60, unaided = total % 60")
    server.sql("INSERT INTO losses SELECT game, seat, json_object('keep', unaided) FROM seats")
    assert 'id="progress"' in server.http.get(PLAYER).text


def measure(form: str, sheet: bytes, pages: list[str]) -> None:
    with tempfile.TemporaryDirectory() as home, Server(Path(home)) as server:
        server.when_ready("/api/v1/aims")
        import_while_playing(server, form, sheet)
        for page in pages:
            print(f"  {page:<30}{milliseconds(server, page):6.0f} ms")
        if pages:
            pretend_all_are_reviewed(server)
            print(f"  {'Ann, with her progress':<30}{milliseconds(server, PLAYER):6.0f} ms")


if __name__ == "__main__":
    rows = [line.split(",") for line in big_sheet(10_000).decode().splitlines()]
    measure("XLSX", as_xlsx(Games=rows), [])
    for games in (10_000, 100_000):
        measure("CSV", big_sheet(games), PAGES)
