"""A real `fivedice serve` process, and a small client for its API."""

import json
import os
import re
import signal
import sqlite3
import subprocess
import sys
import time
import uuid
from contextlib import closing

import httpx

FIVEDICE = (sys.executable, "-m", "fivedice")


class Server:
    def __init__(self, home, command=FIVEDICE, **environment):
        self.environment = {**os.environ, "FIVEDICE_HOME": str(home), **environment}
        self.home = home
        self.command = command
        self.port = 0
        self.start()

    def start(self):
        """Start, or start again on the same port."""
        self.process = subprocess.Popen(
            [*self.command, "serve", "--no-browser", "--port", str(self.port)],
            env=self.environment,
            cwd=self.home,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.url = re.search(r"http://[\d.:]+", self.process.stdout.readline())[0]
        self.port = int(self.url.rpartition(":")[2])
        self.http = httpx.Client(base_url=self.url, trust_env=False, timeout=30)

    def stop(self, how=signal.SIGINT):
        self.http.close()
        self.process.send_signal(how)
        self.process.communicate(timeout=20)
        return self.process.returncode

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process.returncode is None:
            self.stop()

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.home / "fivedice.sqlite3")) as sql, sql:
            return sql.execute(statement, values).fetchall()

    def game(self, *players, dice="real", seed=None, **settings):
        seats = [{"name": player} if isinstance(player, str) else player for player in players]
        answer = self.http.post("/api/v1/games", json={"players": seats, "dice": dice, **settings})
        assert answer.status_code == 201, answer.text
        game = RemoteGame(self, answer.json()["id"])
        if seed is not None:
            game.use_seed(seed)
        return game


class RemoteGame:
    def __init__(self, server, game_id):
        self.server = server
        self.id = game_id
        self.path = f"/api/v1/games/{game_id}"
        self.url = f"{server.url}/games/{game_id}"

    @property
    def view(self):
        return self.server.http.get(self.path).json()

    def use_seed(self, seed):
        """No route chooses the dice, so known dice are put straight into the database."""
        self.server.sql("UPDATE games SET seed = ? WHERE id = ?", str(seed), self.id)

    def post(self, kind, **fields):
        move = {"id": uuid.uuid4().hex, "version": self.view["version"], "type": kind, **fields}
        # Encoded here, because httpx would refuse some of the bad text that tests send.
        headers = {"Content-Type": "application/json"}
        return self.server.http.post(
            f"{self.path}/moves", content=json.dumps(move), headers=headers
        )

    def move(self, kind, **fields):
        answer = self.post(kind, **fields)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def enter(self, seat, box, value):
        """`value` is the points, or the dice as text."""
        claim = {"dice": [*map(int, value)]} if isinstance(value, str) else {"points": value}
        return self.move("enter", seat=seat, box=box, **claim)

    def hint(self, seat=0, **fields):
        """Asks until the solver is ready."""
        body = {"seat": seat, "version": self.view["version"], **fields}
        for _ in range(200):
            answer = self.server.http.post(f"{self.path}/hints", json=body)
            if "solver_not_ready" not in answer.text:
                break
        return answer

    def wait_for(self, condition):
        deadline = time.monotonic() + 90
        while not condition(view := self.view):
            assert time.monotonic() < deadline, view
            time.sleep(0.05)
        return view


def refusal(answer):
    """The status and code of an answer that has the one error shape."""
    (error,) = answer.json().values()
    assert set(error) == {"code", "message"}
    assert error["message"].endswith(".")
    return answer.status_code, error["code"]
