"""A real `fivedice serve` process, and a small client for its API."""

import asyncio
import json
import os
import re
import signal
import socket
import sqlite3
import subprocess
import sys
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.cookiejar import CookieJar, DefaultCookiePolicy
from itertools import takewhile
from pathlib import Path

import httpx

from fivedice import Cup
from tests.support.forked import ForkedCommand

FIVEDICE = (sys.executable, "-m", "fivedice")
# In place of a command: quicker to start, but its errors and its imports are not its own.
FORKED = object()
# Goes before a command. Root could otherwise write to read-only files.
BOUND_BY_PERMISSIONS = ("setpriv", "--bounding-set=-dac_override") * (os.geteuid() == 0)


def with_limits(**limits):
    """The command, with limits that a test can reach soon, such as `queues__MOST_WAITING=2`."""
    steps = ["import pkgutil", "from fivedice.cli import main"]
    for name, value in limits.items():
        module, constant = name.split("__")
        steps.append(f"pkgutil.resolve_name('fivedice.web.{module}').{constant} = {value}")
    return (sys.executable, "-c", "; ".join([*steps, "main()"]))


def in_a_loop(work):
    """In a thread, since Playwright may be running an event loop in this one."""
    with ThreadPoolExecutor(1) as apart:
        return apart.submit(asyncio.run, work).result()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Games:
    """What tests ask of anything that has an `http` client for the app."""

    def when_ready(self, path):
        """Asks until the solver has what this needs. Each refusal takes it a moment."""
        for _ in range(400):
            if (answer := self.http.get(path)).status_code != 503:
                break
        return answer

    def game_at(self, url):
        return RemoteGame(self, url.rpartition("/")[2])

    def game(self, *players, dice="real", seed=None, **settings):
        seats = [{"name": player} if isinstance(player, str) else player for player in players]
        answer = self.http.post("/api/v1/games", json={"players": seats, "dice": dice, **settings})
        assert answer.status_code == 201, answer.text
        game = RemoteGame(self, answer.json()["id"])
        game.creator_token = answer.headers.get("Fivedice-Token")
        if seed is not None:
            game.use_seed(seed)
        return game


class Server(Games):
    """Tests only ever reach it through loopback, whatever link it prints."""

    def __init__(self, home, command=FIVEDICE, flags=(), loopback="127.0.0.1", **environment):
        self.flags = flags
        self.loopback = loopback
        self.environment = {**os.environ, "FIVEDICE_HOME": str(home), **environment}
        self.home = home
        self.command = command
        self.port = 0
        self.start()

    def start(self):
        """Start, or start again on the same port."""
        if not self.port and "--public-url" in self.flags:  # Its printed link has no port.
            self.port = free_port()
        arguments = ["serve", "--no-browser", "--port", str(self.port), *self.flags]
        if self.command is FORKED:
            self.process = ForkedCommand(arguments, self.environment, self.home)
        else:
            self.process = subprocess.Popen(
                [*self.command, *arguments],
                env=self.environment,
                cwd=self.home,
                stdout=subprocess.PIPE,
                text=True,
            )
        self.printed = ""
        while "Ctrl-C to stop" not in self.printed:
            line = self.process.stdout.readline()
            assert line, f"The server did not start: {self.printed}"
            self.printed += line
        printed_port = re.search(r"http://\S+:(\d+)", self.printed)
        self.port = self.port or int(printed_port[1])
        self.url = f"http://{self.loopback}:{self.port}"
        self.key = next(iter(re.findall(r"#key=(\S+)", self.printed)), None)
        self.http = self.client(self.key)

    def client(self, credential=None):
        """Like a script: it shows one bearer value, and keeps no cookies."""
        return httpx.Client(
            base_url=self.url,
            headers={"Authorization": f"Bearer {credential}"} if credential else {},
            cookies=CookieJar(DefaultCookiePolicy(allowed_domains=[])),
            verify=False,  # Loading certificates is slow, and this is plain HTTP.
            trust_env=False,
            timeout=30,
        )

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(how)
        self.process.communicate(timeout=20)
        self.http.close()
        return self.process.returncode

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process.returncode is None:
            self.stop()

    def memory(self):
        """The most that it has had so far, in MB."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6

    def connect(self, sending=b""):
        """A bare connection, for what no HTTP client would do."""
        link = socket.create_connection(("127.0.0.1", self.port), timeout=20)
        link.sendall(sending)
        return link

    def member(self, name):
        """The key of a new member of the house."""
        added = self.http.post("/api/v1/members", json={"name": name}).json()
        return self.http.get(f"/api/v1/members/{added['id']}").json()["link"].partition("=")[2]

    def replace_key(self):
        self.key = self.http.post("/api/v1/house").json()["link"].partition("=")[2]
        self.http = self.client(self.key)
        return self.key

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.home / "fivedice.sqlite3")) as sql, sql:
            return sql.execute(statement, values).fetchall()

    def set_seed(self, game_id, seed, seed_hash):
        """No route chooses the dice, so known dice are put straight into the database."""
        self.sql("UPDATE games SET seed = ?, seed_hash = ? WHERE id = ?", seed, seed_hash, game_id)


class RemoteGame:
    def __init__(self, server, game_id, http=None):
        self.server = server
        self._http = http
        self.id = game_id
        self.path = f"/api/v1/games/{game_id}"
        self.url = f"{server.url}/games/{game_id}"

    @property
    def http(self):
        return self._http or self.server.http

    def seen_by(self, credential):
        return RemoteGame(self.server, self.id, self.server.client(credential))

    def guest(self, seat=None):
        """The game as a new device sees it after following the link, and taking a seat if given."""
        link = self.http.get(f"{self.path}/invitation").json()["link"]
        answer = self.server.client().post("/api/v1/join", json={"invite": link.partition("=")[2]})
        joined = self.seen_by(answer.headers["Fivedice-Token"])
        if seat is not None:
            joined.http.post(f"{self.path}/seats/{seat}").raise_for_status()
        return joined

    @property
    def view(self):
        return self.http.get(self.path).json()

    def use_seed(self, seed):
        self.server.set_seed(self.id, str(seed), Cup(seed).seed_hash)

    def post(self, kind, **fields):
        version = fields["version"] if "version" in fields else self.view["version"]
        move = {"id": uuid.uuid4().hex, "version": version, "type": kind, **fields}
        # Encoded here, because httpx would refuse some of the bad text that tests send.
        headers = {"Content-Type": "application/json"}
        return self.http.post(f"{self.path}/moves", content=json.dumps(move), headers=headers)

    def move(self, kind, **fields):
        answer = self.post(kind, **fields)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def enter(self, seat, box, value):
        """`value` is the points, or the dice as text."""
        claim = {"dice": [*map(int, value)]} if isinstance(value, str) else {"points": value}
        return self.move("enter", seat=seat, box=box, **claim)

    def cards(self):
        players = enumerate(self.view["players"])
        return {(seat, box): n for seat, player in players for box, n in player["boxes"].items()}

    def play_out(self):
        """One roll a turn and the first box on offer, to the end."""
        view = self.view
        while not view["finished"]:
            view = self.move(**next_move(view), version=view["version"])
        return view

    def hint(self, seat=0, **fields):
        """Asks until the solver is ready."""
        body = {"seat": seat, "version": self.view["version"], **fields}
        for _ in range(200):
            answer = self.http.post(f"{self.path}/hints", json=body)
            if "solver_not_ready" not in answer.text:
                break
        return answer

    def wait_for(self, condition):
        deadline = time.monotonic() + 90
        while not condition(view := self.view):
            assert time.monotonic() < deadline, view
            time.sleep(0.05)
        return view


def next_move(view):
    """Any legal move that brings the end nearer, with `kind` for its type."""
    turn = view["turn"]
    if turn["dice"]:
        return {"kind": "score", "box": next(iter(turn["choices"]))}
    if view["dice"] == "virtual":
        return {"kind": "roll"}
    filled = view["players"][turn["seat"]]["boxes"]
    box = next(box["id"] for box in view["scorecard"]["boxes"] if box["id"] not in filled)
    return {"kind": "enter", "seat": turn["seat"], "box": box, "points": 0}


def views(stream):
    """Those in a stream of events. Heartbeats would otherwise let a test wait for ever."""
    deadline = time.monotonic() + 60
    lines = takewhile(lambda _: time.monotonic() < deadline, stream.iter_lines())
    return (json.loads(line[5:]) for line in lines if line.startswith('data: {"id"'))


def refusal(answer):
    """The status and code of an answer that has the one error shape."""
    (error,) = answer.json().values()
    assert set(error) == {"code", "message"}
    assert error["message"].endswith(".")
    return answer.status_code, error["code"]
