"""Killing a server while it plays. The tests run a few rounds, and the benchmark many."""

import random
import signal
import time
import uuid
from concurrent.futures import ThreadPoolExecutor

import httpx

from tests.support.server import next_move

TABLES = 4


class Table:
    """Plays game after game, and remembers every move that was answered."""

    def __init__(self, server, dice):
        self.server, self.dice = server, dice
        self.answered = {}
        self.game = self.view = self.unanswered = None

    def play_until_cut_off(self):
        try:
            while True:
                self.step()
        except (httpx.TransportError, RuntimeError):  # The latter once the client is closed.
            return

    def step(self):
        if self.view is None or self.view["finished"]:
            game = self.server.game("Ann", "Bo", dice=self.dice)
            self.game, self.view = game, game.view
        # A move that was cut off goes again under its id, whether or not it was saved.
        self.unanswered = self.unanswered or {
            "id": uuid.uuid4().hex,
            "version": self.view["version"],
            **next_move(self.view),
        }
        view = self.game.move(**self.unanswered)
        assert view["version"] == self.view["version"] + 1
        self.answered[self.game.id, self.unanswered["id"]] = view["version"]
        self.view, self.unanswered = view, None

    def check(self):
        if self.view:
            now = self.game.view
            assert now == self.view or (
                self.unanswered and now["version"] == self.view["version"] + 1
            )


def kill_during_play(server, times, seed=0):
    """Gives the number of answered moves, all of which it has found on disk."""
    chance = random.Random(seed)
    tables = [Table(server, ("virtual", "real")[n % 2]) for n in range(TABLES)]
    for _ in range(times):
        with ThreadPoolExecutor(TABLES) as pool:
            playing = [pool.submit(table.play_until_cut_off) for table in tables]
            time.sleep(chance.uniform(0.2, 0.7))
            server.stop(signal.SIGKILL)
            for table in playing:
                table.result()
        server.start()
        for table in tables:
            table.check()

    assert server.sql("PRAGMA integrity_check") == [("ok",)]
    stored = set(server.sql("SELECT game, move_id, version FROM facts"))
    answered = {(*move, version) for table in tables for move, version in table.answered.items()}
    assert answered <= stored
    for (game_id,) in server.sql("SELECT id FROM games"):
        assert server.http.get(f"/api/v1/games/{game_id}").status_code == 200
    return len(answered)
