"""A stream ends up with the game as it stands, however it hears of the changes."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from fivedice import Game
from fivedice.app.application import App
from fivedice.app.background.runner import Runner
from fivedice.host.host import Host
from fivedice.rules.play.facts import Entered
from fivedice.store.database import Database
from fivedice.web.events import Streams
from tests.support.server import views

QUIET_SECONDS = 0.1


@pytest.mark.parametrize(
    "bursts", [[[2, 1]], [[2], [1]], [[None, 1]], [[1, None]], [[None], [1]], [[1], [2]]], ids=str
)
def test_news_that_comes_out_of_order_never_leaves_an_old_view(tmp_path, bursts):
    """A number is the news of that move, and None the news of any other change."""

    async def watch(app):
        host = app._host
        game_id = host.start(Game.start(["Ann", "Bo"], "real")).id
        stream = Streams(app.play).open(game_id, True, lambda: None).body_iterator
        frames = (json.loads(frame[5:])["version"] async for frame in stream)
        seen = [await anext(frames)]

        async def read():
            async for frame in frames:
                seen.append(frame)

        reading = asyncio.create_task(read())
        await asyncio.sleep(QUIET_SECONDS)
        unwatched = Host(host.database)
        moved = {n + 1: unwatched.move(game_id, Entered(n, "ones", 3), n) for n in range(2)}
        for burst in bursts:
            for news in burst:
                host.watchers.nudge(game_id, moved.get(news))
            await asyncio.sleep(QUIET_SECONDS)
        async with asyncio.timeout(10):
            while seen[-1] != 2:
                await asyncio.sleep(0.01)
        reading.cancel()
        return seen

    # In a thread, since Playwright may be running an event loop in this one.
    with closing(Database(tmp_path / "games")) as database, ThreadPoolExecutor(1) as apart:
        seen = apart.submit(asyncio.run, watch(App(database, Runner()))).result()
    assert seen == sorted(seen)


def test_a_renaming_and_a_deleted_rematch_reach_an_open_stream(server):
    game = server.game("Streamer")
    game.move("abandon")
    rematch = server.http.post(f"{game.path}/rematch").json()["id"]
    with server.http.stream("GET", f"{game.path}/events") as stream:
        seen = views(stream)
        assert next(seen)["rematch"] == rematch
        server.http.post("/api/v1/rename", json={"old": "Streamer", "new": "Renamed streamer"})
        assert next(seen)["players"][0]["name"] == "Renamed streamer"
        server.http.delete(f"/api/v1/games/{rematch}")
        assert next(seen)["rematch"] is None
