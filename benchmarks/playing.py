"""A live game, timed while a server does something long."""

import time
from concurrent.futures import Future
from statistics import quantiles
from typing import Any

from tests.support.server import Server, next_move


def moves_while(server: Server, work: Future[Any]) -> str:
    delays, view = [], {"finished": True}
    while not work.done():
        if view["finished"]:
            view = (game := server.game("Live")).view
        answer = game.post(**next_move(view), version=view["version"]).raise_for_status()
        view = answer.json()
        delays.append(1000 * answer.elapsed.total_seconds())
        time.sleep(0.05)
    work.result().raise_for_status()
    p99 = quantiles(delays, n=100, method="inclusive")[98]
    return f"Moves meanwhile: p99 {p99:.0f} ms, most {max(delays):.0f} ms"
