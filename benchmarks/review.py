"""The review of a four-player game, over HTTP, with every decision's reason."""

import tempfile
from pathlib import Path
from statistics import median

from fivedice.solver import Odds
from tests.support.games import played_on
from tests.support.server import Server

GAMES = 5

if __name__ == "__main__":
    solver = Odds.load("yahtzee").solver
    table = dict.fromkeys("ABCD", "casual")
    with tempfile.TemporaryDirectory() as home, Server(Path(home)) as server:
        games = [played_on(server, solver, table, seed) for seed in range(2 * GAMES)]
        server.when_ready("/api/v1/odds")
        for name, paths in {
            "page": [f"{game.url}/review" for game in games[:GAMES]],
            "JSON": [f"{game.path}/review" for game in games[GAMES:]],
        }.items():
            answers = [server.http.get(path).raise_for_status() for path in paths]
            times = [answer.elapsed.total_seconds() for answer in answers]
            print(f"Review {name}  median {median(times):.2f} s, most {max(times):.2f} s")
