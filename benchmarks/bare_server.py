"""The least that a move can cost with FastAPI and SQLite, to set beside `fivedice serve`.

It knows no rules and no players. A move commits one row, and sends the same ready-made view, with
a higher version, to the mover and to the game's streams.
"""

import asyncio
import json
import os
import socket
import sqlite3
from collections import Counter, defaultdict
from collections.abc import AsyncIterator
from contextlib import suppress
from itertools import count

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.responses import StreamingResponse


def bare_app(view: dict[str, object]) -> FastAPI:
    app, numbers = FastAPI(), count()
    versions: Counter[int] = Counter()
    readers: defaultdict[int, list[asyncio.Queue[bytes]]] = defaultdict(list)
    rest = {name: value for name, value in view.items() if name not in ("id", "version")}
    ready_made = json.dumps(rest, separators=(",", ":")).encode().removeprefix(b"{")
    database = sqlite3.connect("moves.db", isolation_level=None)
    database.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE moves (game, move)"
    )

    def view_of(game: int) -> bytes:
        return b'{"id":"%d","version":%d,%s' % (game, versions[game], ready_made)

    @app.post("/api/v1/games")
    async def create() -> Response:
        return Response(view_of(next(numbers)), 201)

    @app.get("/api/v1/games/{game}")
    async def read(game: int) -> Response:
        return Response(view_of(game))

    @app.post("/api/v1/games/{game}/moves")
    async def move(game: int, request: Request) -> Response:
        database.execute("INSERT INTO moves VALUES (?, ?)", (game, await request.body()))
        versions[game] += 1
        for reader in readers[game]:
            reader.put_nowait(view_of(game))
        return Response(view_of(game))

    @app.get("/api/v1/games/{game}/events")
    async def events(game: int) -> Response:
        readers[game].append(news := asyncio.Queue[bytes]())
        news.put_nowait(view_of(game))

        async def frames() -> AsyncIterator[bytes]:
            while True:
                yield b"data: %s\r\n\r\n" % await news.get()

        return StreamingResponse(frames(), media_type="text/event-stream")

    return app


if __name__ == "__main__":
    listener = socket.create_server(("127.0.0.1", 0))
    bare = bare_app(json.loads(os.environ["VIEW"]))
    config = uvicorn.Config(bare, http="h11", log_level="critical", timeout_graceful_shutdown=1)
    print(f"http://127.0.0.1:{listener.getsockname()[1]} Ctrl-C to stop", flush=True)
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])
