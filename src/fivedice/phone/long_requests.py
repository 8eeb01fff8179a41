"""Requests that have paused between two steps. Whoever asked goes on at /work/ID, or gives up."""

import json
import secrets
import time
from contextlib import suppress
from functools import partial
from http import HTTPStatus

from fivedice.app.background.runner import Runner
from fivedice.phone.asgi import Answer, Asking

PREFIX = "/work/"
_FORGOTTEN_SECONDS = 120


class LongRequests:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._paused: dict[str, Asking] = {}

    def begin(self, asking: Asking) -> Answer:
        if answer := asking.go_on():
            return answer
        self._paused[address := PREFIX + secrets.token_hex(8)] = asking
        self._runner.later(_FORGOTTEN_SECONDS, partial(self._look_after, address))
        return _under_way(address, asking)

    def go_on(self, address: str) -> Answer | None:
        """None if it is gone, as after a restart of the worker."""
        if not (asking := self._paused.pop(address, None)):
            return None
        if answer := asking.go_on():
            return answer
        self._paused[address] = asking
        return _under_way(address, asking)

    def give_up(self, address: str) -> Answer | None:
        """Work that has already changed the record book goes on to its end."""
        if (asking := self._paused.get(address)) and asking.done < 1:
            self._paused.pop(address).give_up()
            return Answer(HTTPStatus.RESET_CONTENT.value, [], b"")
        return self.go_on(address)

    def drop_all(self) -> None:
        """For when the database is closed, so that they can no longer tidy up."""
        while self._paused:
            with suppress(Exception):
                self._paused.popitem()[1].give_up()

    def _look_after(self, address: str) -> None:
        if asking := self._paused.get(address):
            wait = asking.paused_at + _FORGOTTEN_SECONDS - time.monotonic()
            if wait <= 0:  # Its page has gone.
                self.give_up(address)
                asking.paused_at -= _FORGOTTEN_SECONDS
            self._runner.later(max(wait, 0), partial(self._look_after, address))


def _under_way(address: str, asking: Asking) -> Answer:
    news = json.dumps({"address": address, "done": asking.done})
    return Answer(HTTPStatus.ACCEPTED.value, [], news.encode())
