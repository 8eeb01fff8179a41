"""A real server on loopback: under load, and killed during play.

Run it with `make bench` on an otherwise idle Linux machine. The clients share its cores.
"""

import asyncio
import gc
import json
import os
import random
import re
import resource
import socket
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import quantiles

from benchmarks import bare_server
from tests.support.crashes import kill_during_play
from tests.support.server import Server, next_move

# Tables, and moves a second.
USUAL_LOAD, HEAVY_LOAD = (200, 100), (1000, 200)
STREAMS = 4
SECONDS = 30
STALLED_READERS = 20
KILLS = 100
MOVES_TO_STALL = 60  # Enough views to fill the buffers of a reader that never reads.


class Table:
    """Bare sockets, so that the clients take little of the time that is measured."""

    def __init__(self, server: Server) -> None:
        game = server.game(*"ABCD", dice="virtual")
        self.port, self.path, self.view = server.port, game.path, game.view
        self.headers = f"Host: localhost\r\nAuthorization: Bearer {game.creator_token}\r\n"
        self.watch_request = f"GET {self.path}/events HTTP/1.1\r\n{self.headers}\r\n".encode()
        self.seen = [-1] * STREAMS
        self.arrived = asyncio.Event()

    async def watch(self, stream: int) -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        writer.write(self.watch_request)
        with closing(writer):
            while line := await reader.readline():
                if version := re.match(rb'data: \{"id":"\w+","version":(\d+)', line):
                    self.seen[stream] = int(version[1])
                    self.arrived.set()

    async def all_have(self, version: int) -> None:
        while min(self.seen) < version:
            await self.arrived.wait()
            self.arrived.clear()

    async def move(self) -> None:
        move, version = next_move(self.view), self.view["version"]
        body = json.dumps({"type": move.pop("kind"), "id": str(version), "version": version} | move)
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        writer.write(
            f"POST {self.path}/moves HTTP/1.1\r\n{self.headers}Connection: close\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        self.view = json.loads((await reader.read()).partition(b"\r\n\r\n")[2])
        writer.close()

    async def play(self, moments: list[float]) -> list[float]:
        """Each delay counts from when the move was due, so a backlog cannot hide."""
        delays = []
        for moment in moments:
            await asyncio.sleep(moment - time.perf_counter())
            moving = asyncio.create_task(self.move())
            await self.all_have(self.view["version"] + 1)
            delays.append(time.perf_counter() - moment)
            await moving
        return delays


def stalled_reader(table: Table) -> socket.socket:
    reader = socket.socket()
    reader.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    reader.connect(("127.0.0.1", table.port))
    reader.sendall(table.watch_request)
    return reader


def processor_seconds(server: Server) -> float:
    fields = Path(f"/proc/{server.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


async def under_load(server: Server, table_count: int, moves_a_second: int) -> float:
    """Gives the server's processor time for a move, in milliseconds."""
    tables, streams = [Table(server) for _ in range(table_count)], []
    for table in tables:
        streams += [asyncio.create_task(table.watch(n)) for n in range(STREAMS)]
        await table.all_have(0)
    stalled = [stalled_reader(table) for table in tables[:STALLED_READERS]]
    for table in tables[:STALLED_READERS]:
        for _ in range(MOVES_TO_STALL):
            await table.move()
    for table in tables:
        await table.all_have(table.view["version"])

    chance, each = random.Random(1), moves_a_second * SECONDS // table_count
    gc.freeze()  # Or the clients' own collections would count as the server's delay.
    start, used = time.perf_counter() + 0.1, processor_seconds(server)
    moments = [sorted(start + chance.uniform(0, SECONDS) for _ in range(each)) for _ in tables]
    played = await asyncio.gather(*map(Table.play, tables, moments))
    delays = [1000 * delay for table in played for delay in table]
    cuts, per_move = (
        quantiles(delays, n=100),
        1000 * (processor_seconds(server) - used) / len(delays),
    )
    print(f"{len(delays)} moves, {len(streams)} streams and {len(stalled)} stalled readers")
    print(f"Processor time    {per_move:.1f} ms a move")
    print(f"Move to all four  median {cuts[49]:.0f} ms, p99 {cuts[98]:.0f}, most {max(delays):.0f}")
    print(f"Peak memory       {server.memory():.0f} MB")

    started = time.perf_counter()
    await asyncio.to_thread(server.stop)
    print(f"Ctrl-C            {time.perf_counter() - started:.2f} s")
    await asyncio.gather(*streams, return_exceptions=True)
    return per_move


def measure(load: tuple[int, int]) -> float:
    print(f"\n{load[0]} tables, {load[1]} moves a second")
    with tempfile.TemporaryDirectory() as home, Server(Path(home), flags=["--lan"]) as server:
        return asyncio.run(under_load(server, *load))


def measure_bare_server() -> float:
    print(f"\nA bare server: {USUAL_LOAD[0]} tables, {USUAL_LOAD[1]} moves a second")
    with tempfile.TemporaryDirectory() as home:
        with Server(Path(home)) as real:
            view = json.dumps(real.game(*"ABCD", dice="virtual").view)
        with Server(Path(home), (sys.executable, bare_server.__file__), VIEW=view) as server:
            return asyncio.run(under_load(server, *USUAL_LOAD))


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_NOFILE, (8192, 8192))
    ours, bare = measure(USUAL_LOAD), measure_bare_server()
    print(f"A move takes {ours / bare:.1f} times the bare server's processor time")
    measure(HEAVY_LOAD)
    with tempfile.TemporaryDirectory() as home, Server(Path(home)) as running:
        moves = kill_during_play(running, KILLS)
        print(f"{KILLS} kills         all {moves:,} answered moves are on disk, and all games open")
