"""How long a move takes while eight clients without keys send the costliest requests we know.

Run it with `make bench` on an otherwise idle Linux machine. The clients share its cores.
"""

import asyncio
import multiprocessing
import socket
import tempfile
import time
from contextlib import suppress
from itertools import cycle
from pathlib import Path
from statistics import median, quantiles

from benchmarks.server import STREAMS, Table
from fivedice.solver import Odds
from fivedice.web.static_files import STATIC
from tests.support.server import Server

STRANGERS = 8
TABLES = 10
MOVES_A_SECOND = 40
SECONDS = 6
# The kinds of request take turns with a quiet spell, since the machine's own speed varies.
ROUNDS = 3

_LATE_CARD = "ones=3,twos=6,threes=9,fours=12,fives=15,sixes=18,3k=20,4k=20,fh=25,ss=30,ls=40"
_WRONG_CARD = "ones=3,twos=6,threes=9,fours=12,fives=15,sixes=18," + ",".join(["chance=99"] * 14)


def _get(address: str, headers: str = "") -> bytes:
    return (
        f"GET {address} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n{headers}\r\n".encode()
    )


def _post(head: str, body: str) -> bytes:
    start = "POST /api/v1/join HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n"
    return f"{start}Content-Type: application/json\r\n{head}\r\n\r\n{body}".encode()


COSTLY = {
    "Pages": [
        _get("/print?card=beginner&columns=games&count=10&names=" + ",".join("a" * 20)),
        _get(f"/advisor?card={_WRONG_CARD}" + f"&rival={_WRONG_CARD}" * 9),
        _get("/guide"),
    ],
    "Advice": [
        _get("/api/v1/puzzle?kind=zero"),
        _get("/api/v1/advice?dice=12346&rolls_left=2" + "&rival=ones=3" * 9),
        _get(f"/api/v1/advice?dice=12346&rolls_left=2&card={_LATE_CARD}&rival={_LATE_CARD}"),
        _get("/api/v1/odds?target=300" + "&card=ones=3" * 10),
        _get("/openapi.json"),
    ],
    "Misshapen requests": [
        _get("/advisor?card=" + "," * 60_000),
        _get("/advisor?card=" + "%2C" * 2_700),
        _get("/", "a:b\r\n" * 3_000),
        _get("/", "Cookie: " + "a=b;" * 3_900 + "\r\n"),
        _post("Transfer-Encoding: chunked", "1\r\n \r\n" * 40_000 + "0\r\n\r\n"),
        _post("Content-Length: 63003", "{" + ",".join(f'"{n:04}":0' for n in range(7000)) + "}  "),
    ],
    "Cheap requests": [
        *map(_get, ("/healthz", "/nothing", f"{STATIC}/js/shared/api.js")),
        b"nonsense\r\n\r\n",
    ],
}


def be_a_stranger(port: int, requests: list[bytes]) -> None:
    for request in cycle(requests):
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)) as link:
            link.sendall(request)
            while link.recv(1 << 16):
                pass


async def delays_of_moves(server: Server, strangers_send: list[bytes]) -> list[float]:
    """In milliseconds, from when a move is due until all of its table's streams have it."""
    tables = [Table(server) for _ in range(TABLES)]
    streams = [asyncio.create_task(table.watch(n)) for table in tables for n in range(STREAMS)]
    for table in tables:
        await table.all_have(0)
    strangers = [
        multiprocessing.Process(target=be_a_stranger, args=(server.port, requests), daemon=True)
        for n in range(STRANGERS if strangers_send else 0)
        for requests in [(strangers_send * STRANGERS)[n:]]
    ]
    for stranger in strangers:
        stranger.start()
    start = time.perf_counter()
    moments = [start + n / MOVES_A_SECOND for n in range(MOVES_A_SECOND * SECONDS)]
    played = await asyncio.gather(*(t.play(moments[n::TABLES]) for n, t in enumerate(tables)))
    for stranger in strangers:
        stranger.kill()
        stranger.join()
    for stream in streams:
        stream.cancel()
    server.client().get("/healthz")  # It is answered once the strangers' queue is empty.
    return [1000 * delay for table in played for delay in table]


async def measure(server: Server) -> None:
    for request in COSTLY["Pages"] + COSTLY["Advice"]:  # Each loads what it needs, and is taken.
        server.when_ready(request.split()[1].decode()).raise_for_status()
    loads = {"Quiet": [], **COSTLY}
    delays: dict[str, list[float]] = {name: [] for name in loads}
    for _ in range(ROUNDS):
        for name, requests in loads.items():
            delays[name] += await delays_of_moves(server, requests)
    p99 = {name: quantiles(each, n=100)[98] for name, each in delays.items()}
    for name, each in delays.items():
        ratio = p99[name] / p99["Quiet"]
        print(f"{name:<20}median {median(each):.1f} ms, p99 {p99[name]:.1f}, {ratio:.1f} times")
    print(f"Peak memory         {server.memory():.0f} MB")


if __name__ == "__main__":
    Odds.load("yahtzee")  # So that no table is built meanwhile.
    with tempfile.TemporaryDirectory() as home, Server(Path(home), flags=["--lan"]) as running:
        asyncio.run(measure(running))
